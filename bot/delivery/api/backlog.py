"""Measures how far behind the bot is, and decides what it gives up in order to keep pace.

It counts what is waiting, and never how long a thing takes, so a slow host with one table loses nothing.
"""

from enum import Enum, auto

from bot.delivery.api.rate_limiter import RateLimiter

# The CPU's backlog, in jobs. One table alone can have nine, at the end of a deal.
CPU_BUSY, CPU_SWAMPED = 10, 16
# The backlog for Discord's global rate limit, in seconds' worth of requests.
QUOTA_BUSY, QUOTA_SWAMPED = 0.75, 15


class OptionalWork(Enum):
    EXTRAS = auto()  # pictures from which nobody makes a move, and prompt redraws for players who are waiting
    PICTURES = auto()  # any picture, that of the player to act included


class Backlog:
    def __init__(self, limiter: RateLimiter) -> None:
        self.jobs: set[object] = set()  # interactions whose answer is not ready, and pictures yet to be drawn
        self._limiter = limiter

    def allows(self, work: OptionalWork) -> bool:
        """Whether the bot can afford that work now."""
        jobs, seconds = len(self.jobs), self._limiter.seconds_queued
        if work is OptionalWork.EXTRAS:
            return jobs < CPU_BUSY and seconds <= QUOTA_BUSY
        # With that many requests queued, the event loop has no slack in which to work off a burst.
        return jobs < (CPU_BUSY if seconds >= QUOTA_SWAMPED else CPU_SWAMPED)
