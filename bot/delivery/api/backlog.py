"""How far behind the bot is, and what it gives up in order to keep pace.

It counts what is waiting, and never how long a thing takes, so a slow host with one table loses nothing.
"""

from enum import Enum
from math import inf

from bot.delivery.api.rate_limiter import RateLimiter

# With requests queued for so many seconds, the loop has no slack to work off a burst, so pictures go at fewer jobs.
CROWDED, JOBS_WHEN_CROWDED = 15, 9


class OptionalWork(Enum):
    """In the order that they are given up: at so many jobs waiting, or at so many seconds' worth of requests.

    Boards' freshness goes before the last, since their edits are at the back of the queue for permits.
    """

    WAITING_PICTURE = 10, 0.5  # one table alone can have nine jobs, at the end of a deal
    WAITING_REDRAW = 11, 0.75
    BOARD_PICTURE = 12, 1  # a second's worth takes some 200 busy tables
    ANY_PICTURE = 16, inf

    def __init__(self, jobs: int, seconds: float) -> None:
        self.jobs, self.seconds = jobs, seconds


class Backlog:
    def __init__(self, limiter: RateLimiter) -> None:
        self.jobs: set[object] = set()  # interactions whose answer is not ready, and pictures yet to be drawn
        self._limiter = limiter

    def allows(self, work: OptionalWork) -> bool:
        seconds = self._limiter.seconds_queued
        return seconds <= work.seconds and len(self.jobs) < (work.jobs if seconds < CROWDED else JOBS_WHEN_CROWDED)
