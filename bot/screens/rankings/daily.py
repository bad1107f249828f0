"""The result of a daily deal. What is shared names no card or suit, since others have yet to play it."""

from dataclasses import replace

from bot.engine.view import View
from bot.model.daily import DailyResult
from bot.model.origin import DAILY_SEAT
from bot.model.table import TableState
from bot.screens.buttons import review_button
from bot.screens.controls import Verb, control
from bot.screens.screen import Button, ButtonStyle, Screen, plain, rows, screen
from bot.screens.table.result import result_picture
from bot.text.formatter import Formatter
from bot.text.markup import escaped, moment, small
from bot.text.names import ERASED_NAME, escaped_names, name_of

RANKS_LISTED = 10


def daily_result(t: Formatter, view: View, state: TableState, result: DailyResult) -> Screen:
    """Returns what a player sees after their daily deal: their tricks, their streak and the ranking."""
    t = t.at_table(state.players, DAILY_SEAT)
    earlier = result.to_review
    # Translators: a button: post my result in the channel.
    share = None if result.shared else Button(t("Share"), control(Verb.SHARE, state.id), ButtonStyle.MAIN)
    if result.day_over:
        notes = [t("That day is over. Use `/sergeant daily` to play today's deal.")]
    else:
        notes = (
            [t("`Review` opens the daily deal that you played on {day}.", day=t.day(earlier.day))] if earlier else []
        )
        # Translators: {time} is a date and a time.
        notes.append(t("You can review this deal, and play a new one, from {time}.", time=_end_of_day(state)))
    return screen(
        "### " + t("Daily deal, {day}", day=t.day(result.day)),
        replace(result_picture(t, view, state, 1), instead=lambda: "") if t.pictures else None,
        t.plural(
            "You took **{count} trick**. With the same cards, the computer on its hardest level took **{par}**.",
            "You took **{count} tricks**. With the same cards, the computer on its hardest level took **{par}**.",
            result.tricks,
            par=result.par,
        ),
        small(t("Last trick: {trick}", trick=t.trick(view.results[-1].last_trick))),
        # Translators: how many days in a row the player has played the daily deal.
        t("Days played in a row: {count}", count=result.streak),
        None if result.in_time else t("You finished after the day ended, so you are not in its ranking."),
        *_ranking_lines(t, state, result),
        small(" ".join(notes)),
        *rows([share, review_button(t, earlier.game_id, 1) if earlier else None]),
    )


def share_line(t: Formatter, state: TableState, result: DailyResult) -> Screen:
    """Returns the public message in which a player shares their result."""
    gap = result.tricks - result.par
    tricks = t.plural("{count} trick", "{count} tricks", result.tricks)
    facts = {"name": escaped(name_of(t, state.players, DAILY_SEAT)), "tricks": tricks, "gap": abs(gap)}
    if gap > 0:
        # Translators: {tricks} is such as "9 tricks", and {gap} is a number.
        line = t("{name} took {tricks}, {gap} more than the computer on its hardest level.", **facts)
    elif gap:
        # Translators: {tricks} is such as "9 tricks", and {gap} is a number.
        line = t("{name} took {tricks}, {gap} fewer than the computer on its hardest level.", **facts)
    else:
        # Translators: {tricks} is such as "9 tricks".
        line = t("{name} took {tricks}, the same as the computer on its hardest level.", **facts)
    # Translators: how many days in a row the player has played the daily deal.
    streak = [t("Days played in a row: {count}.", count=result.streak)] if result.streak > 1 else []
    title = t("**Sergeant Major daily deal, {day}:**", day=t.day(result.day))
    # Translators: "they" is one player.
    late = [] if result.in_time else [t("They finished after the day ended, so they are not in its ranking.")]
    if result.day_over:
        invitation = t("That day is over. Use `/sergeant daily` to play today's deal.")
    else:
        invitation = t("Play the same cards with `/sergeant daily` until {time}.", time=_end_of_day(state))
    return plain(" ".join([title, line, *streak, *late]), small(invitation))


def _ranking_lines(t: Formatter, state: TableState, result: DailyResult) -> list[str]:
    """Returns a line for each of the day's best few, and for the reader wherever they stand."""
    people = {attempt.user_id: attempt.name for _, attempt in result.ranking if attempt.user_id}
    people |= {player.user_id: player.name for player in state.players if player.user_id}
    names = escaped_names(t, people)
    ranking = []
    for place, (rank, attempt) in enumerate(result.ranking):
        if place < RANKS_LISTED or attempt.game_id == state.id:
            name = names[attempt.user_id] if attempt.user_id else t(ERASED_NAME)
            line = t.plural("{name}: {count} trick", "{name}: {count} tricks", attempt.tricks or 0, name=name)
            ranking.append(f"**{rank}.** {line}")
    # Translators: a heading above the players who have played this daily deal, best first.
    return [t("**The day's ranking**"), *ranking] if ranking else []


def _end_of_day(state: TableState) -> str:
    """Returns when the deal's day ends, as a date and a time, which stay true on a message that is read later."""
    return moment(state.origin.face_down_until, "f")
