"""Limits of the form "so many in so many seconds", which the bot sets itself. They start afresh at a restart."""

import time
from collections.abc import Hashable

from cachetools import TTLCache

MOST_OWNERS = 100_000


class Budget:
    """Each `owner`, such as a server or a person, has an allowance of its own."""

    def __init__(self, allowance: int, seconds: float) -> None:
        self.allowance, self._seconds = allowance, seconds
        self._spent_at: TTLCache[Hashable, list[float]] = TTLCache(MOST_OWNERS, seconds, lambda: time.monotonic())

    def wait(self, owner: Hashable = None, *, keep_back: int = 0) -> float:
        """Seconds until one more may be spent while leaving `keep_back` unspent, or 0 if it may be now."""
        recent, usable = self._recent(owner), self.allowance - keep_back
        return recent[-usable] + self._seconds - time.monotonic() if len(recent) >= usable else 0

    def spend(self, owner: Hashable = None) -> None:
        self._spent_at[owner] = [*self._recent(owner), time.monotonic()]

    def refund(self, owner: Hashable = None) -> None:
        """Takes back the last that was spent."""
        self._spent_at[owner] = self._recent(owner)[:-1]

    def _recent(self, owner: Hashable) -> list[float]:
        since = time.monotonic() - self._seconds
        return [spent for spent in self._spent_at.get(owner, []) if spent > since]
