"""Decides whether the bot may open a DM channel. Bots that open many in a burst are reported to be quarantined."""

import logging
import time

from bot.delivery.api.budget import Budget

log = logging.getLogger(__name__)

PAUSE_AFTER_WARNING = 60 * 60  # seconds
ADVICE = {
    40003: "Discord says that the bot opens DMs too fast. If this keeps happening, check that no other program uses "
    "its token.",
    20026: "Discord has quarantined the bot, so it can neither DM new people nor join servers. Appeal through "
    "Discord's developer support.",
}


class DmNotOpened(Exception):
    """The bot chose not to open a DM channel. That player gets their hand in the table's channel."""


class DmOpenings:
    def __init__(self, a_minute: int) -> None:
        self._budget = Budget(a_minute, 60)
        self._paused_until = 0.0

    def spend(self) -> None:
        """Counts one opening, or raises `DmNotOpened`. Nobody waits for the budget."""
        if time.monotonic() < self._paused_until or self._budget.wait():
            raise DmNotOpened
        self._budget.spend()

    def note_error(self, code: int) -> None:
        """Stops all openings for a while, if that error code is one of Discord's warnings about DMs."""
        if code in ADVICE and time.monotonic() >= self._paused_until:
            self._paused_until = time.monotonic() + PAUSE_AFTER_WARNING
            log.warning(
                "%s For the next hour the bot opens no DMs, and new players get their hands in the channel.",
                ADVICE[code],
            )
