"""The result of a daily deal. What is shared names no card or suit, since others have yet to play it."""

from dataclasses import replace

from bot.engine.view import View
from bot.model.daily import DailyResult
from bot.model.origin import DAILY_SEAT
from bot.model.table import TableState
from bot.screens.buttons import review_button
from bot.screens.controls import Verb, control
from bot.screens.screen import Button, ButtonStyle, Screen, plain, rows, screen
from bot.screens.table import lines
from bot.screens.table.result import result_picture
from bot.text.formatter import Formatter
from bot.text.markup import escaped, moment, small
from bot.text.names import ERASED_NAME, escaped_names, name_of

RANKS_LISTED = 10


def daily_result(t: Formatter, view: View, state: TableState, result: DailyResult) -> Screen:
    t, earlier = t.at_table(state.players, DAILY_SEAT), result.to_review
    share = None if result.shared else Button(t("Share"), control(Verb.SHARE, state.id), ButtonStyle.MAIN)
    if result.day_over:
        notes = [t("That day is over. `/sergeant daily` has today's deal.")]
    else:
        notes = [t("Review shows your deal of {day}.", day=t.day(earlier.day))] if earlier else []
        notes.append(t("From {time}: this deal's review, and a new deal.", time=_end_of_day(state)))
    return screen(
        "### " + t("Daily deal, {day}", day=t.day(result.day)),
        replace(result_picture(t, view, state, 1), instead="") if t.pictures else None,
        t.plural(
            "You took **{count} trick**. From your seat, the hard computer took **{par}**.",
            "You took **{count} tricks**. From your seat, the hard computer took **{par}**.",
            result.tricks,
            par=result.par,
        ),
        small(lines.last_trick(t, view) or ""),
        t.plural("Streak: {count} day", "Streak: {count} days", result.streak),
        None if result.in_time else t("You finished after the day ended, so this is unranked."),
        *_ranks(t, state, result),
        small(" ".join(notes)),
        *rows([share, review_button(t, earlier.game_id, 1) if earlier else None]),
    )


def share_line(t: Formatter, state: TableState, result: DailyResult) -> Screen:
    gap, tricks = result.tricks - result.par, t.plural("{count} trick", "{count} tricks", result.tricks)
    facts = {"name": escaped(name_of(t, state.players, DAILY_SEAT)), "tricks": tricks, "gap": abs(gap)}
    if gap > 0:
        line = t("{name} took {tricks}, {gap} more than the hard computer.", **facts)
    elif gap:
        line = t("{name} took {tricks}, {gap} fewer than the hard computer.", **facts)
    else:
        line = t("{name} took {tricks}, level with the hard computer.", **facts)
    streak = [t.plural("Streak: {count} day.", "Streak: {count} days.", result.streak)] if result.streak > 1 else []
    title = t("**Sergeant Major daily, {day}:**", day=t.day(result.day))
    late = [] if result.in_time else [t("It was finished after the day ended, and is unranked.")]
    if result.day_over:
        invitation = t("That day is over. `/sergeant daily` has today's deal.")
    else:
        invitation = t("Play the same cards with `/sergeant daily` until {time}.", time=_end_of_day(state))
    return plain(" ".join([title, line, *streak, *late]), small(invitation))


def _ranks(t: Formatter, state: TableState, result: DailyResult) -> list[str]:
    people = {each.user_id: each.name for _, each in result.ranking if each.user_id}
    names = escaped_names(t, people | {p.user_id: p.name for p in state.players if p.user_id})
    return [
        f"**{rank}.** "
        + t.plural(
            "{name}: {count} trick",
            "{name}: {count} tricks",
            each.tricks or 0,
            name=names[each.user_id] if each.user_id else t(ERASED_NAME),
        )
        for place, (rank, each) in enumerate(result.ranking)
        if place < RANKS_LISTED or each.game_id == state.id
    ]


def _end_of_day(state: TableState) -> str:
    """A date and a time, which stay true on a message that is read later."""
    return moment(state.origin.face_down_until, "f")
