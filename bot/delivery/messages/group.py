"""Keeps a group's board within reach of a token, and pauses its game when there is none."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING

from bot.delivery.messages.keys import SlotKey, SlotKind
from bot.model.table import PauseReason, Status
from bot.tables.use_cases import reports

if TYPE_CHECKING:
    from bot.delivery.messages.display import TableDisplay

MARGIN = 20  # seconds of a token's life, in which to replace its board or draw the pause on it


class TokenWatch:
    def __init__(self, display: "TableDisplay") -> None:
        self._display = display
        self._timer: asyncio.Handle | None = None

    def update(self) -> None:
        """Called whenever the table changes, or one of its messages has been written."""
        if self._timer:
            self._timer.cancel()
        wait = self._act()
        self._timer = None if wait is None else asyncio.get_running_loop().call_later(wait + 1, self.update)

    def _act(self) -> float | None:
        """Gives the seconds until it must look again, unless something else will make it."""
        display, table = self._display, self._display.table.snapshot
        if not (table.state.venue.in_group and table.state.status is Status.PLAYING):
            return None
        key = SlotKey(SlotKind.BOARD, table.deal_number)
        if not (board := display.existing(key)) or board.task:
            return None
        if (own := board.message and board.message.live_token) and own.seconds_left > MARGIN:
            return own.seconds_left - MARGIN
        if (newest := display.token_for(key)) and newest.seconds_left > 2 * MARGIN:
            board.send_afresh()
            return newest.seconds_left - 2 * MARGIN
        if not (display.replies_here() or table.state.on_break):  # a break keeps its channel to the end
            display.tasks.start(partial(reports.pause, display.table, PauseReason.UNREACHABLE, table.state.revision))
        return None
