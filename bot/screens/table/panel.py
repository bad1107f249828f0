"""A player's private panel: everything needed to play."""

from collections.abc import Sequence

from bot.engine.cards import Cards
from bot.engine.moves import Kind
from bot.engine.view import View
from bot.model.options import Pace
from bot.model.origin import Daily
from bot.model.panel import PanelExtras
from bot.model.scores import ScoreSheet
from bot.model.table import ENDINGS, PauseReason, Status, TableState
from bot.screens.buttons import back_button, hand_button, review_button, rules_button
from bot.screens.coach.hints import hint, hint_warning
from bot.screens.controls import Verb, control
from bot.screens.screen import Button, ButtonStyle, Part, Screen, plain, rows
from bot.screens.table import lines
from bot.screens.table.pauses import as_of, why_paused
from bot.screens.table.prompts import Prompt, prompt_for
from bot.screens.table.result import deal_result
from bot.screens.table.scenes import table_picture
from bot.screens.table.score_sheet import verdict
from bot.screens.table.trades import trade_line, trade_lines
from bot.text.formatter import Formatter
from bot.text.markup import channel_link, moment, small
from bot.text.options import goal_of
from bot.text.refusals import why_not


def panel(
    t: Formatter, view: View, state: TableState, extras: PanelExtras, *, tip: bool = False, in_channel: bool = False
) -> Screen:
    """The bot may be unable to edit a panel `in_channel` by the time that a pause ends."""
    assert view.seat is not None
    t, me = t.at_table(state.players, view.seat), state.players[view.seat]
    unasked = view.move_is_automatic or me.away or state.played_out or state.pause is PauseReason.NO_CHANNEL
    asked = view.my_turn and not unasked
    prompt = prompt_for(t, view, state.id, extras.picked) if asked else None
    status = lines.attendance(t, state)
    if me.misses and not me.away:
        status.append(t("Your time ran out, so the computer made your last move."))
    if state.status is not Status.PLAYING:
        status.insert(0, as_of(t, state) if in_channel else why_paused(t, state))
    ask = prompt.ask if prompt else lines.waiting_for(t, view) if state.status is Status.PLAYING else status.pop(0)
    where = small(_whereabouts(t, view, state, linked=state.venue.has_onlookers and not in_channel))
    return plain(  # a frame would leave a phone too little width for four cards in a row
        *table_parts(t, view, state, extras.picked, prompt, ask, _note(t, view, state, extras), where, status),
        small(prompt.tip) if prompt and tip else None,
        *(prompt.controls if prompt else ()),
        *rows(_other_buttons(t, view, state, extras, prompt)),
    )


def table_parts(
    t: Formatter,
    view: View,
    state: TableState,
    picked: Cards,
    prompt: Prompt | None,
    ask: str,
    note: str | None,
    where: str = "",
    status: Sequence[str] = (),
) -> list[Part | None]:
    """All of a panel that stands above its controls."""
    heading = lines.heading(t, view, state)
    news = list(filter(None, [lines.how_bidding_ended(t, view), *([] if view.tricks else trade_lines(t, view))]))
    details = "\n".join(filter(None, [*lines.seats(t, view, state), *_own_cards(t, view)]))
    before_play = [*map(small, lines.contracts_left(t, view)), *(prompt.facts if prompt else ())]
    if not t.pictures:
        return [where, *news, details, *status, f"\n{heading}", lines.on_the_table(t, view), ask, *before_play, note]
    picture = table_picture(t, view, state, details, asked=bool(prompt), picked=picked)
    # Four lines at most, so the last is whichever matters most.
    last = note or " ".join(status) or small(" ".join(news)) or where
    fresh = _new_from_kitty(t, view) if prompt and view.turn and view.turn.kind is Kind.DISCARD else None
    return [heading, picture, ask, small(lines.on_the_table(t, view) or fresh or ""), *before_play, last]


def old_panel(
    t: Formatter, view: View, state: TableState, number: int, extras: PanelExtras, sheet: ScoreSheet | None
) -> Screen:
    """A past deal's panel has no buttons. `sheet` is given once the game is over."""
    state = state.as_dealt(number)
    t, ending = t.at_table(state.players, view.seat), []
    if sheet and number == view.deal_number:
        ending.append(f"**{verdict(t, sheet)}**")
        if state.venue.server_id and state.venue.has_onlookers:
            ending.append(t("The score sheet is in {channel}.", channel=channel_link(state.venue.channel_id)))
    return plain(*deal_result(t, view, state, number, sheet), *ending, _note(t, view, state, extras))


def _note(t: Formatter, view: View, state: TableState, extras: PanelExtras) -> str | None:
    if extras.hint_offered:
        return f"> {hint_warning(t)}"
    if extras.advice:
        return f"> {hint(t, extras.advice, view)}"
    return f"> {why_not(t, extras.refusal)}" if extras.refusal else None


def _whereabouts(t: Formatter, view: View, state: TableState, *, linked: bool) -> str:
    if isinstance(state.origin, Daily):
        return t("Take all the tricks you can. The day ends {when}.", when=moment(state.origin.face_down_until))
    relaxed = state.options.pace is Pace.RELAXED and view.my_turn and not state.solo
    return t.join(
        [
            lines.deal_in_footer(t, view, state),
            channel_link(state.venue.channel_id) if linked else None,
            t("Goal: {goal}", goal=goal_of(t, view.rules))
            if state.options.goal_matters and not (view.results or view.trump)
            else None,
            t("24 hours a move") if relaxed else None,
            t("discarded {cards}", cards=t.cards(view.discards))
            if view.discards and view.tricks and t.pictures
            else None,
        ]
    )


def _new_from_kitty(t: Formatter, view: View) -> str | None:
    return t("New from the kitty: {cards}", cards=t.cards(view.kitty)) if view.kitty and not view.tricks else None


def _own_cards(t: Formatter, view: View) -> list[str | None]:
    traded = [trade_line(t, each) for each in view.trades if each.gave] if view.tricks else []
    return [
        *map(small, traded),
        _new_from_kitty(t, view),
        small(t("Your discards: {cards}", cards=t.cards(view.discards))) if view.discards else None,
        small(lines.last_trick(t, view) or ""),
        t("Your hand:") if t.words else None,
        t.hand(view.hand),
    ]


def _other_buttons(
    t: Formatter, view: View, state: TableState, extras: PanelExtras, prompt: Prompt | None
) -> list[Button]:
    assert view.seat is not None
    me, buttons = state.players[view.seat], []
    can_resume_here = state.status is Status.PAUSED and state.pause is not PauseReason.NO_CHANNEL
    if can_resume_here or ((me.away or me.on_break) and state.status is Status.PLAYING):
        buttons.append(back_button(t, state))
    if not (state.venue.can_post or prompt):  # after a restart, nothing else can bring this panel up to date
        buttons.append(hand_button(t, state))
    if prompt and extras.hint_offered:
        buttons.append(Button(t("Show hint"), control(Verb.SHOW_HINT, state.id, view.move_count), ButtonStyle.MAIN))
    elif prompt and state.allows_hints:
        buttons.append(Button(t("Hint"), control(Verb.HINT, state.id, view.move_count)))
    if view.results and not view.tricks:
        buttons.append(review_button(t, state.id, len(view.results)))
    if not t.reader.played_a_game and not view.trump:
        buttons.append(rules_button(t, state))
    if me.vote not in ENDINGS and any(player.vote in ENDINGS for player in state.players):
        buttons.append(Button(t("End game"), control(Verb.ASK_END, state.id), ButtonStyle.DANGER))
    return buttons
