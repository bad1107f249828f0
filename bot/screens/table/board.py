"""The public board. It is made from a spectator's view, so it cannot show a hidden card."""

from functools import partial

from bot.engine.view import View
from bot.model.scores import ScoreSheet
from bot.model.table import Status, TableState
from bot.screens.buttons import back_button, hand_button, more_button, review_button, rules_button
from bot.screens.controls import Verb, control
from bot.screens.screen import Button, Screen, plain, rows
from bot.screens.table import lines, seats
from bot.screens.table.pauses import why_paused
from bot.screens.table.result import deal_result
from bot.screens.table.scenes import table_picture
from bot.screens.table.trades import trade_lines
from bot.text.formatter import Formatter
from bot.text.markup import small
from bot.text.options import house_rules_of, rule_set_phrase


def board(t: Formatter, view: View, state: TableState) -> Screen:
    """Returns the board of the deal in play."""
    t = t.at_table(state.players)
    playing = state.status is Status.PLAYING
    in_text = partial(_instead_of_picture, t, view, state)
    footer = [
        lines.deal_in_footer(t, view, state),
        rule_set_phrase(t, view.rules.id),
        *house_rules_of(t, view.rules, view.deal_limit),
    ]
    return plain(
        lines.heading(t, view, state),
        table_picture(t, view, state, in_text) if t.pictures else in_text(),
        _players_line(t, view),
        small(t("Played: {trick}", trick=t.trick(view.trick, brief=True))) if view.trick.cards else None,
        *map(small, lines.contracts_left(t, view)),
        lines.how_bidding_ended(t, view),
        *lines.attendance(t, state),
        f"**{lines.waiting_for(t, view)}**" if playing else why_paused(t, state),
        *map(small, seats.changes_of_seat(t, state, view.deal_number)),
        small(t.join(footer)),
        *rows(_buttons(t, view, state)),
    )


def old_board(t: Formatter, view: View, state: TableState, number: int, sheet: ScoreSheet | None) -> Screen:
    """Returns a past deal's board, which shows its result. `sheet` is given once the game is over."""
    was_finished = number <= len(view.results)
    review = (review_button(t, state.id, number),) if was_finished else None
    state = state.as_dealt(number)
    return plain(*deal_result(t.at_table(state.players), view, state, number, sheet), review)


def _instead_of_picture(t: Formatter, view: View, state: TableState) -> str:
    """Returns in text what only the picture shows: the totals, the exchange and the last trick."""
    totals = state.carried.plus(view.totals)
    shown: list[str | None] = [
        t.join(f"{t.brief(seat)} {lines.total(t, view.rules, totals[seat])}" for seat in t.seats)
    ]
    if not view.tricks:
        shown += trade_lines(t, view)
    shown.append(lines.last_trick(t, view))
    return small("\n".join(filter(None, shown)))


def _players_line(t: Formatter, view: View) -> str:
    """Names each player, with their tricks and target or, until targets are known, their call."""
    calls = {made.seat: lines.call(t, made) for made in view.calls}
    players = []
    for seat in t.seats:
        fact = lines.tricks_of(t, view, seat) or calls.get(seat)
        players.append(f"{t.marked(seat)}\u00a0{fact}" if fact else t.marked(seat))
    return t.join(players)


def _buttons(t: Formatter, view: View, state: TableState) -> list[Button]:
    anyone_away = state.on_break or any(player.away and player.is_person for player in state.players)
    paused_in_group = state.status is Status.PAUSED and state.venue.in_group  # where no notice may have been sent
    buttons = [hand_button(t, state)]
    if (state.status is Status.PLAYING and anyone_away) or paused_in_group:
        buttons.append(back_button(t, state))
    buttons.append(more_button(t, state) or rules_button(t, state))
    if state.seats_on_offer(view.deal_number):
        # Translators: a button: take over the seat of a player who has left.
        buttons.append(Button(t("Take a seat"), control(Verb.TAKE_SEAT, state.id)))
    return buttons
