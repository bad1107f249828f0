"""Which messages a table should have now. Pure functions of its snapshot, and of how each seat can be reached."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.delivery.api.rate_limiter import Priority
from bot.delivery.messages.keys import PANELS, SlotKey, SlotKind, has_changed_hands, key_for
from bot.delivery.messages.news import news_of
from bot.engine.deal import Seat
from bot.model.options import Pace
from bot.model.origin import Sequel
from bot.model.preferences import AlertSetting, PanelPlace
from bot.model.snapshot import Snapshot
from bot.model.table import OVER, UNDER_WAY, Occupant, PauseReason, Status

ATTENTION_SPAN = 60  # seconds


@dataclass(frozen=True, slots=True)
class SeatReach:
    dms_closed: bool = False
    dm_failing: bool = False
    plays_in_channel: bool = False  # that is where they last moved, or asked for their hand
    channel_panel_works: bool = True  # it is current, or there is a token to draw it with


def wanted_messages(table: Snapshot, reach: Sequence[SeatReach]) -> list[SlotKey]:
    """Public ones first."""
    state, deal = table.state, table.deal_number
    if not state.venue.can_post:  # its panel appears only when asked for
        return []
    if state.status is Status.LOBBY:
        return [SlotKey(SlotKind.LOBBY)]
    if state.status in (Status.CANCELLED, *OVER):
        keys = [SlotKey(SlotKind.GAME_OVER)] if state.status in OVER else []
        return [*keys, SlotKey(SlotKind.NEWS, state.revision)] if news_of(table) else keys
    if state.status not in UNDER_WAY or not deal:
        return []
    keys = [SlotKey(SlotKind.BOARD, deal)] if state.venue.has_onlookers else []
    if state.status is Status.PAUSED and not state.shut_out and state.pause is not PauseReason.UNREACHABLE:
        keys.append(SlotKey(SlotKind.PAUSE_NOTICE))
    if state.origin.sequel is Sequel.NEXT_ROUND and deal == 1 and not state.played_out:
        keys.append(SlotKey(SlotKind.SEATING))
    for seat in state.seats_of(Occupant.PERSON):
        keys += [key_for(state, kind, deal, seat) for kind in panel_kinds(table, seat, reach[seat])]
    if table.to_act is not None and _needs_alert(table, table.to_act, reach[table.to_act]):
        keys.append(key_for(state, SlotKind.ALERT, table.game.move_count, table.to_act))
    return keys


def panel_kinds(table: Snapshot, seat: Seat, reach: SeatReach) -> list[SlotKind]:
    prefers_dm = table.preferences_of(seat).panel is PanelPlace.DM or table.state.venue.private
    if not prefers_dm or reach.dms_closed or table.state.venue.in_group:
        return [SlotKind.CHANNEL_PANEL]
    return list(PANELS) if reach.plays_in_channel or reach.dm_failing else [SlotKind.DM_PANEL]


def is_past(table: Snapshot, key: SlotKey) -> bool:
    """Whether a board or a panel shows a deal that is over."""
    return key.page != table.deal_number or table.state.status not in UNDER_WAY


def is_final(table: Snapshot, key: SlotKey, wanted: Sequence[SlotKey]) -> bool:
    """Whether a message, once up to date, will never change again."""
    if key.kind is SlotKind.LOBBY and table.state.status in UNDER_WAY:  # it names the players, who may be erased
        return False
    if key.kind is SlotKind.INVITATION:
        return table.state.status is not Status.LOBBY
    if key.kind not in (*PANELS, SlotKind.BOARD):
        return key not in wanted
    return (is_past(table, key) and not table.awaits_ranking) or has_changed_hands(table.state, key)


def shows_the_turn(table: Snapshot, key: SlotKey) -> bool:
    """Whether this message, when current, tells the player to act that it is their turn."""
    current = key.page == (table.game.move_count if key.kind is SlotKind.ALERT else table.deal_number)
    return current and key.seat is not None and key.seat == table.to_act and not has_changed_hands(table.state, key)


def priority_of(table: Snapshot, key: SlotKey, *, new: bool, plays_in_channel: bool) -> Priority:
    if key.seat is None:
        return Priority.TURN if new else Priority.BOARD  # panels wait for a new board
    if key.kind is not SlotKind.ALERT and shows_the_turn(table, key) and not plays_in_channel:
        return Priority.TURN
    return Priority.ALERT if key.kind is SlotKind.ALERT else Priority.BOARD


def is_waiting(table: Snapshot, key: SlotKey) -> bool:
    """Whether this is the live panel of a player whose turn it is not."""
    return key.kind in PANELS and table.to_act not in (None, key.seat) and not is_final(table, key, ())


def is_for_onlookers(table: Snapshot, key: SlotKey) -> bool:
    """Whether its picture ranks with a board's: nobody makes a move from it."""
    return key.kind is SlotKind.BOARD or (key.kind in PANELS and key.page != table.deal_number)


def _needs_alert(table: Snapshot, seat: Seat, reach: SeatReach) -> bool:
    state, wish = table.state, table.preferences_of(seat).alerts
    if not state.players[seat].present or table.plays_itself:
        return False
    kinds = panel_kinds(table, seat, reach)
    by_dm = SlotKind.DM_PANEL in kinds and not reach.dm_failing
    if not (by_dm or reach.channel_panel_works):  # so they are sent a button, whatever they wish
        return True
    if state.on_break:
        return False
    # Someone who has waited long for the game to begin, or for their seat, is probably not looking.
    first_turn = all(author.seat != seat for author in table.authors[table.seated_at(seat) :])
    long_wait = state.changed_at - state.opened_at > ATTENTION_SPAN and first_turn
    waited_for = long_wait or table.nudged or state.options.pace is Pace.RELAXED
    return not state.solo and (wish is AlertSetting.ALWAYS or (wish is AlertSetting.SLOW and waited_for))
