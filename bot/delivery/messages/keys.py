"""The messages that a table can have. A key names a place, such as the board of deal 3, whichever message fills it."""

from enum import StrEnum
from typing import NamedTuple

from bot.engine.deal import Seat
from bot.model.table import TableState


class SlotKind(StrEnum):
    """These values are stored."""

    LOBBY = "lobby"
    BOARD = "board"
    PAUSE_NOTICE = "notice"
    GAME_OVER = "game over"
    DM_PANEL = "dm"
    CHANNEL_PANEL = "here"  # seen by its player alone, and reached only through a token
    ALERT = "alert"
    NEWS = "news"
    SEATING = "seating"  # tells a tournament's players where they sit
    INVITATION = "invitation"  # where the table was asked for, which may be above its thread


PANELS = (SlotKind.DM_PANEL, SlotKind.CHANNEL_PANEL)
LONG_LIVED = (*PANELS, SlotKind.BOARD, SlotKind.LOBBY)


class SlotKey(NamedTuple):
    kind: SlotKind
    page: int = 0  # the deal; for an alert, the move; for news, the revision
    seat: Seat | None = None  # None for a message that is everyone's
    newcomer: int = 0  # tells a seat's players apart, so that none inherits another's message


def key_for(state: TableState, kind: SlotKind, page: int, seat: Seat) -> SlotKey:
    """For whoever has that seat now."""
    return SlotKey(kind, page, seat, state.players[seat].newcomer)


def has_changed_hands(state: TableState, key: SlotKey) -> bool:
    return key.seat is not None and key != key_for(state, key.kind, key.page, key.seat)
