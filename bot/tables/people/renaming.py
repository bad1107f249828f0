"""Keeps stored names equal to those that people go by now."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from cachetools import LRUCache

from bot.model.venue import Caller
from bot.store import names
from bot.store.database import Database
from bot.tables.background import BackgroundTasks

NAME_CACHE_SIZE = 50_000  # people


class Renamer:
    """Notices when a caller's name differs from the stored one, and changes it in the background."""

    def __init__(
        self, db: Database, tasks: BackgroundTasks, rename_in_memory: Callable[[Caller], Awaitable[None]]
    ) -> None:
        """`rename_in_memory` gives the caller their new name in every table and tournament that is loaded."""
        self._db = db
        self._tasks = tasks
        self._rename_in_memory = rename_in_memory
        # Both keys and values are hashes, so that there is nothing here to erase.
        self._last_seen: LRUCache[int, int] = LRUCache(NAME_CACHE_SIZE)
        self._lock = asyncio.Lock()  # keeps two changes in order, and a crowd to one connection

    def notice(self, caller: Caller) -> None:
        """Starts bringing the caller's name up to date, unless this process last saw them under the same name."""
        key, name_hash = _cache_key(caller), hash(caller.name)
        if self._last_seen.get(key) != name_hash:
            self._last_seen[key] = name_hash
            self._tasks.start(partial(self._rename, caller))

    async def _rename(self, caller: Caller) -> None:
        leaderboard_id = caller.venue.leaderboard_id
        try:
            async with self._lock:
                # First, or a rematch could store the old name again. And even if the store has the new name already,
                # since taking a seat stores it without telling their other tables.
                await self._rename_in_memory(caller)
                if await names.is_stale(self._db, leaderboard_id, caller.user_id, caller.name):
                    await names.rename(self._db, leaderboard_id, caller.user_id, caller.name)
                    await self._rename_in_memory(caller)  # for whatever has read the old name meanwhile
        except Exception:
            self._last_seen.pop(_cache_key(caller), None)  # their next tap tries again
            raise


def _cache_key(caller: Caller) -> int:
    return hash((caller.venue.leaderboard_id, caller.user_id))
