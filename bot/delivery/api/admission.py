"""Limits how many interactions are worked on at once, and knows when the bot has more than it can serve.

With hundreds in progress, each turn of the event loop takes so long that none is acknowledged within Discord's three
seconds. Those that queue here cost nothing, and their deferrals leave on time.
"""

import asyncio
import logging
import time
from math import inf

log = logging.getLogger(__name__)

MOST_IN_PROGRESS = 32  # more than the coach's queue, whose jobs each hold a place
# In seconds.
LONG_QUEUE = 1
NO_NEW_GAMES_FOR = 5  # after the last long wait
NO_TIMEOUTS_FOR = 30  # likewise, so that a player whose tap failed has time for another


class Admission:
    def __init__(self) -> None:
        self._places = asyncio.Semaphore(MOST_IN_PROGRESS)
        self._overloaded_at = -inf

    @property
    def overloaded(self) -> bool:
        """Whether the bot is keeping people waiting, and so should take on no new game."""
        return time.monotonic() - self._overloaded_at < NO_NEW_GAMES_FOR

    @property
    def lately_overloaded(self) -> bool:
        """Whether a player who has not moved may have been held up by the bot, and so must not be timed out."""
        return time.monotonic() - self._overloaded_at < NO_TIMEOUTS_FOR

    async def enter(self) -> None:
        """Waits for a place, in the order of arrival. The caller must `leave` it."""
        arrived_at = time.monotonic()
        await self._places.acquire()
        if time.monotonic() - arrived_at > LONG_QUEUE:
            if not self.lately_overloaded:
                log.warning("The bot cannot keep up. Until it does, it refuses new games and times nobody out")
            self._overloaded_at = time.monotonic()

    def leave(self) -> None:
        self._places.release()
