"""Stops every clock while nobody can move, and repays that time afterwards.

An outage is a lost connection to Discord, a failing database, or the time between two runs of the bot.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from math import inf

from bot.errors import StoreDown
from bot.store import uptime
from bot.store.database import Database
from bot.tables.background import BackgroundTasks
from bot.tables.rules.clock import Outage

PROBE_EVERY = 2  # seconds, while the database is down


class Uptime:
    """Tells the time, and whether the clocks are running."""

    def __init__(
        self,
        db: Database,
        tasks: BackgroundTasks,
        now: Callable[[], float],
        can_hear_players: Callable[[], Awaitable[bool]],
        on_repaid: Callable[[Outage], None],
    ) -> None:
        """`on_repaid` is called at the end of each outage, once the stored deadlines have been moved on."""
        self.now = now
        self.up_since = 0.0
        self.seconds_between_runs = inf  # from the previous run's last mark to this run's start
        self.down_since: float | None = None  # clocks stand still while this is set
        self.database_failed = False  # in this outage, so a write may have been committed without our knowing
        self._db = db
        self._tasks = tasks
        self._can_hear_players = can_hear_players
        self._on_repaid = on_repaid
        self._lost_connections: set[Hashable] = set()
        self._probe: asyncio.Handle | None = None
        db.on_failure.append(self._note_database_failure)

    @property
    def is_down(self) -> bool:
        return self.down_since is not None

    @property
    def has_lost_a_connection(self) -> bool:
        return bool(self._lost_connections)

    def clock_time(self) -> float:
        """Returns the time to compare a deadline with: now, or else the start of an outage that is yet to be repaid."""
        return self.now() if self.down_since is None else self.down_since

    async def timers_may_expire(self) -> bool:
        """Checks that a player's move would have reached the bot, since no timer may run out otherwise."""
        return await self._can_hear_players() and not self.is_down

    async def start(self) -> None:
        """Repays the time since the previous run was last marked alive."""
        self.up_since = self.now()
        last_alive = await uptime.last_alive(self._db)
        self.seconds_between_runs = self.up_since - last_alive
        await uptime.extend_deadlines(self._db, last_alive, self.up_since)

    async def mark_alive(self) -> None:
        """Stores that the bot is working now. After a crash, the outage is counted from the last such mark."""
        if not self.is_down:
            await uptime.mark_alive(self._db, self.now())

    def keep_marking_alive(self, every: float) -> None:
        async def mark() -> None:
            self._tasks.later(every, mark)  # first, so that neither a slow write nor a failed one delays the next
            await self.mark_alive()

        self._tasks.later(every, mark)

    def connection_lost(self, connection: Hashable, seconds_ago: float = 0) -> None:
        """Stops the clocks until `connection_made` is called with the same key, such as a shard's number."""
        self._lost_connections.add(connection)
        self._stop_clocks(seconds_ago)

    def connection_made(self, connection: Hashable) -> None:
        self._lost_connections.discard(connection)
        self._probe_in(0)

    def _note_database_failure(self, seconds_ago: float) -> None:
        self.database_failed = True
        self._stop_clocks(seconds_ago)
        self._probe_in(PROBE_EVERY)

    def _stop_clocks(self, seconds_ago: float) -> None:
        if not self.is_down:
            self.down_since = max(self.now() - seconds_ago, self.up_since)

    def _probe_in(self, seconds: float) -> None:
        """Schedules an attempt to end the outage, unless a connection is still down or one is scheduled already."""
        if self.is_down and not self._lost_connections and not self._probe:
            self._probe = self._tasks.later(seconds, self._try_to_end_outage)

    async def _try_to_end_outage(self) -> None:
        """Repays the outage and starts the clocks. That write is also the proof that the database works."""
        assert self.down_since is not None
        outage = Outage(self.down_since, self.now())
        try:
            await uptime.extend_deadlines(self._db, outage.began, outage.ended)
        except StoreDown:
            return
        else:
            self.up_since = outage.ended
            self.down_since = outage.ended if self._lost_connections else None  # one may have gone during the write
            self._on_repaid(outage)
            self.database_failed = False
        finally:
            self._probe = None
            self._probe_in(PROBE_EVERY)
