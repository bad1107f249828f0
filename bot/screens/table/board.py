"""The public board. It is made from a spectator's view, so it cannot show a hidden card."""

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
from bot.text.options import house_rules_of, rules_name


def board(t: Formatter, view: View, state: TableState) -> Screen:
    t, playing = t.at_table(state.players), state.status is Status.PLAYING
    anyone_away = state.on_break or any(player.away and player.is_person for player in state.players)
    paused_in_group = state.status is Status.PAUSED and state.venue.in_group  # where no notice may have been sent
    buttons = [
        hand_button(t, state),
        back_button(t, state) if (playing and anyone_away) or paused_in_group else None,
        more_button(t, state) or rules_button(t, state),
        Button(t("Take a seat"), control(Verb.TAKE_SEAT, state.id)) if state.seats_on_offer(view.deal_number) else None,
    ]
    totals = state.carried.plus(view.totals)
    without_picture = [
        t.join(f"{t.brief(seat)} {lines.total(t, view.rules, totals[seat])}" for seat in t.seats),
        *([] if view.tricks else trade_lines(t, view)),
        lines.last_trick(t, view),
    ]
    calls = {made.seat: lines.call(t, made) for made in view.calls}
    facts = {seat: lines.tricks_of(t, view, seat) or calls.get(seat) for seat in t.seats}
    about = [
        lines.deal_in_footer(t, view, state),
        t("Rules: {rules}", rules=rules_name(t, view.rules.id)),
        *house_rules_of(t, view.rules, view.deal_limit),
    ]
    return plain(
        lines.heading(t, view, state),
        table_picture(t, view, state, small("\n".join(filter(None, without_picture)))),
        t.join("\u00a0".join(filter(None, [t.marked(seat), fact])) for seat, fact in facts.items()),
        small(t("Played: {trick}", trick=t.trick(view.trick, brief=True))) if view.trick.cards else None,
        *map(small, lines.contracts_left(t, view)),
        lines.how_bidding_ended(t, view),
        *lines.attendance(t, state),
        f"**{lines.waiting_for(t, view)}**" if playing else why_paused(t, state),
        *map(small, seats.changes_of_seat(t, state, view.deal_number)),
        small(t.join(about)),
        *rows(buttons),
    )


def old_board(t: Formatter, view: View, state: TableState, number: int, sheet: ScoreSheet | None) -> Screen:
    review = (review_button(t, state.id, number),) if number <= len(view.results) else None
    state = state.as_dealt(number)
    return plain(*deal_result(t.at_table(state.players), view, state, number, sheet), review)
