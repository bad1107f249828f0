"""The process lock for PostgreSQL: one row that names the active process, and expires unless that process renews it.

An advisory lock would not do. A transaction pooler does not keep a session's locks, and a half-open connection keeps
them for hours. Expiry is judged by the server's clock, so the hosts' clocks need not agree.
"""

import asyncio
from contextlib import suppress
from datetime import timedelta
from uuid import uuid4

from sqlalchemy import Column, DateTime, Integer, MetaData, Table, Text, func, inspect, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import StoreDown
from bot.store.database import Database, upsert
from bot.store.migrate import cannot_open, is_current

# In seconds. A lease is long enough for one renewal to time out and the next to succeed.
LEASE_TIME = 9
RENEW_EVERY = 1.5
STATEMENT_TIMEOUT = 3
STANDBY_SEEN_WITHIN = 3  # a standby that has not polled for this long is taken to be gone

CREATION_LOCK = 360  # an advisory lock: any number, as long as every process uses the same one

# The lease is taken before any migration runs, so no migration makes this table, and its columns must never change.
lease = Table(
    "process_lease",
    MetaData(),
    Column("id", Integer, primary_key=True, autoincrement=False),
    # Being unique makes it a key, so a change of holder waits for FOR KEY SHARE locks, and a renewal does not.
    Column("holder", Text, nullable=False, unique=True),
    Column("expires_at", DateTime(timezone=True), nullable=False),
    Column("standby_seen_at", DateTime(timezone=True)),
)
_NOW = func.clock_timestamp(type_=DateTime(timezone=True))
_ANNOUNCE_STANDBY = lease.update().values(standby_seen_at=_NOW)


class Lease:
    def __init__(self, db: Database) -> None:
        self._guarded_db = db
        self._db = db.separate(STATEMENT_TIMEOUT)  # so that a renewal never queues behind a busy bot's moves
        self._holder = uuid4().hex
        self._is_mine = lease.c.holder == self._holder
        self._lock_if_mine = select(lease.c.id).where(self._is_mine).with_for_update(read=True, key_share=True)
        self._held = False

    async def prepare(self) -> None:
        await is_current(self._guarded_db)  # a database that this release cannot use is refused untouched
        try:
            async with self._db.reading() as connection:
                exists = await connection.run_sync(lambda sync: inspect(sync).has_table(lease.name))
            if not exists:
                async with self._db.writing() as connection:
                    await connection.execute(select(func.pg_advisory_xact_lock(CREATION_LOCK)))
                    await connection.run_sync(lease.create, checkfirst=True)
            async with self._db.reading() as connection:
                await connection.execute(_ANNOUNCE_STANDBY)  # which also refuses a read-only database
        except StoreDown as error:
            raise cannot_open(self._guarded_db, error) from None

    async def try_acquire(self) -> bool:
        is_free = self._is_mine | (lease.c.expires_at < _NOW)  # it is ours already if a commit's answer was lost
        # Waiting takes no transaction, since beginning one ends those that seem abandoned, such as a long migration.
        async with self._db.reading() as connection:
            if await connection.scalar(select(lease.c.id).where(~is_free)):
                await connection.execute(_ANNOUNCE_STANDBY)
                return False
        mine = {"holder": self._holder, "expires_at": _NOW + timedelta(seconds=LEASE_TIME), "standby_seen_at": None}
        async with self._db.writing() as connection:
            take = upsert(connection, lease).values(id=1, **mine)
            take = take.on_conflict_do_update(index_elements=lease.primary_key, set_=mine, where=is_free)
            taken = await connection.scalar(take.returning(lease.c.id)) is not None
        if taken:
            self._held = True
            self._guarded_db.fence = self._fence
        return taken

    async def keep(self) -> None:
        """Renews the lease until another process has it, or until it expires while a standby is waiting for it.

        With no standby, an expired lease is simply renewed, so an outage or a stall does not end the bot.
        """
        clock = asyncio.get_running_loop().time
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as deadline:
                while True:
                    asked_at = clock()
                    with suppress(StoreDown):
                        self._held, has_standby = await self._renew()
                        if not self._held:
                            return
                        deadline.reschedule(asked_at + LEASE_TIME if has_standby else None)
                    await asyncio.sleep(asked_at + RENEW_EVERY - clock())

    async def release(self) -> None:
        try:
            if self._held:
                async with self._db.reading() as connection:
                    await connection.execute(lease.delete().where(self._is_mine))
        finally:
            await self._db.close()

    async def _renew(self) -> tuple[bool, bool]:
        """Returns whether the lease is still this process's, and whether a standby is waiting for it."""
        renew = lease.update().where(self._is_mine).values(expires_at=_NOW + timedelta(seconds=LEASE_TIME))
        has_standby = lease.c.standby_seen_at > _NOW - timedelta(seconds=STANDBY_SEEN_WITHIN)
        async with self._db.reading() as connection:  # a lone statement commits itself, and can leave no lock behind
            row = (await connection.execute(renew.returning(has_standby))).first()
        if row is None:
            return False, False
        return True, bool(row[0])

    async def _fence(self, connection: AsyncConnection) -> None:
        """Refuses a transaction unless this process has the lease, and makes a takeover wait until it has ended."""
        if await connection.scalar(self._lock_if_mine) is None:
            raise StoreDown("another process has taken over")
