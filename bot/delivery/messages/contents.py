"""What each of a table's messages should show. This is where a game becomes one seat's view."""

from dataclasses import replace

from bot.delivery.messages.keys import PANELS, SlotKey, SlotKind, has_changed_hands
from bot.delivery.messages.news import news_of
from bot.delivery.messages.wanted import is_past
from bot.engine.deal import Seat
from bot.engine.view import view_of
from bot.model.panel import PanelExtras
from bot.model.preferences import TIP_TIMES, AlertSetting, CardStyle
from bot.model.refusals import Refusal, Why
from bot.model.snapshot import Snapshot
from bot.screens.rankings.daily import daily_result
from bot.screens.screen import Screen, plain
from bot.screens.table.alerts import turn_alert
from bot.screens.table.board import board, old_board
from bot.screens.table.lobby import invitation, lobby
from bot.screens.table.panel import old_panel, panel
from bot.screens.table.pauses import pause_notice
from bot.screens.table.score_sheet import game_over
from bot.screens.tournament.sign_ups import seating_notice
from bot.text.formatter import Formatter, speaking
from bot.text.refusals import why_not


def screen_for(
    table: Snapshot,
    key: SlotKey,
    extras: PanelExtras,
    *,
    by_dm: bool = False,
    as_text: bool = False,
    private: Formatter | None = None,
) -> Screen | None:
    """None if the message should not be there. `private` is the reader of a private copy of a public message."""
    state, seat = table.state, key.seat
    if has_changed_hands(state, key):
        language = table.former_languages.get(state.everyone[key.newcomer or seat or 0].user_id or 0, table.language)
        return plain(why_not(speaking(language), Refusal(Why.SEAT_LOST))) if key.kind in PANELS else None
    if seat is not None and not state.players[seat].is_person:
        return None
    t = (private or speaking(table.language)) if seat is None else Formatter(table.preferences_of(seat))
    if as_text and t.pictures:
        t = Formatter(replace(t.reader, style=CardStyle.TEXT))
    match key.kind:
        case SlotKind.LOBBY:
            return lobby(t, state)
        case SlotKind.INVITATION:
            return invitation(t, state)
        case SlotKind.SEATING:
            pings = [each for each in state.user_ids if table.preferences[each].alerts is not AlertSetting.NEVER]
            return seating_notice(t, state, pings)
        case SlotKind.GAME_OVER if table.score_sheet:
            return game_over(t, table.score_sheet)
        case SlotKind.PAUSE_NOTICE:
            return pause_notice(t, state)
        case SlotKind.ALERT if table.game.turn:
            ping = t.reader.alerts is not AlertSetting.NEVER
            return turn_alert(t, state, table.game.turn, table.due, by_dm=by_dm, ping=ping)
        case SlotKind.NEWS:
            return news_of(table)
        case SlotKind.BOARD:
            view = view_of(table.game, None)
            return (
                old_board(t, view, state, key.page, table.score_sheet) if is_past(table, key) else board(t, view, state)
            )
        case kind if kind in PANELS and seat is not None:
            view = view_of(table.game, seat)
            if table.daily_result:
                return daily_result(t, view, state, table.daily_result)
            if is_past(table, key):
                return old_panel(t, view, state, key.page, extras, table.score_sheet)
            return panel(t, view, state, extras, tip=_needs_tip(table, seat), in_channel=kind is SlotKind.CHANNEL_PANEL)
    return None


def _needs_tip(table: Snapshot, seat: Seat) -> bool:
    turn = table.game.turn
    return turn is not None and turn.seat == seat and table.decisions_by(seat, turn.kind) < TIP_TIMES
