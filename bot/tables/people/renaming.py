"""Keeps stored names equal to those that people go by now."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING

from bot.model.venue import Caller
from bot.store import names

if TYPE_CHECKING:
    from bot.tables.registry import Tables

MOST_KNOWN = 50_000  # people, after which each is checked afresh


class Renamer:
    def __init__(self, tables: "Tables") -> None:
        self._tables = tables
        self._known: dict[int, int] = {}  # hashes, so that there is nothing here to erase
        self._one_at_a_time = asyncio.Lock()  # keeps two changes in order, and a crowd to one connection

    def notice(self, caller: Caller) -> None:
        """Returns at once. The store is asked only about a name that is new to this process."""
        if self._known.get(_key(caller)) != hash(caller.name):
            if len(self._known) >= MOST_KNOWN:
                self._known.clear()
            self._known[_key(caller)] = hash(caller.name)
            self._tables.tasks.start(partial(self._refresh, caller))

    async def _refresh(self, caller: Caller) -> None:
        db, who = self._tables.db, (caller.venue.leaderboard_id, caller.user_id, caller.name)
        try:
            async with self._one_at_a_time:
                if await names.is_stale(db, *who):
                    await self._rename_in_memory(caller)  # or a table could write the old name back
                    await names.rename(db, *who)
                    await self._rename_in_memory(caller)  # a table may have been loaded meanwhile
                    await self._tables.tournaments.refresh_for(caller.user_id)
        except Exception:
            self._known.pop(_key(caller), None)  # their next tap tries again
            raise

    async def _rename_in_memory(self, caller: Caller) -> None:
        for table in self._tables.loaded:
            if table.state.knows(caller.user_id) and table.state.venue.leaderboard_id == caller.venue.leaderboard_id:
                await table.rename(caller.user_id, caller.name)


def _key(caller: Caller) -> int:
    return hash((caller.venue.leaderboard_id, caller.user_id))
