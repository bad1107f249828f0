"""The connection to SQLite or PostgreSQL, and the ways that using it can fail."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy import URL, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import SetupError, StoreDown
from bot.store.integrity import damaged, damaged_on_server, is_damage
from bot.store.sqlite import sqlite_engine
from bot.store.url import database_url

if TYPE_CHECKING:
    from bot.store.postgres import Postgres

T = TypeVar("T")

PATIENCE, LONG_PATIENCE = 10, 600  # seconds
LOG_RETRY = 1  # seconds between tries at emptying SQLite's log

# hide_parameters keeps cards out of error messages, and so out of logs.
_ENGINE = {"hide_parameters": True, "pool_size": 5, "max_overflow": 3}
MOST_CONNECTIONS = _ENGINE["pool_size"] + _ENGINE["max_overflow"]


class Conflict(Exception):
    """A write's condition no longer held, or it broke a constraint. Nothing was written."""


def _postgres(url: URL, patience: float) -> "Postgres":
    try:
        from bot.store.postgres import Postgres
    except ImportError:
        raise SetupError('PostgreSQL needs its driver: install this package with the extra "postgres".') from None
    return Postgres(url, patience, **_ENGINE)


def upsert(connection: AsyncConnection, table: Table) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


class Database:
    def __init__(self, url: str, patience: float | None = None) -> None:
        self.url, self._given_url, self._patience = database_url(url), url, patience or PATIENCE
        self.file = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        self._postgres = None if self.file else _postgres(self.url, self._patience)
        self.engine = self._postgres.engine if self._postgres else sqlite_engine(self.url, **_ENGINE)
        self.on_failure: list[Callable[[float], None]] = []  # each is told how many seconds ago the attempt began
        self.on_damage: list[Callable[[SetupError], None]] = []  # each is given the refusal, before it is raised
        # Runs first in every write transaction, and raises if this process may no longer write.
        self.fence: Callable[[AsyncConnection], Awaitable[None]] | None = None
        self._one_writer: AbstractAsyncContextManager[None] = nullcontext()
        self._connections = asyncio.Semaphore(MOST_CONNECTIONS)
        self._failures = 0
        self._one_step = asyncio.Lock()
        self._emptying: asyncio.Task[None] | None = None
        self._batches: dict[object, tuple[list[Any], asyncio.Task[None]]] = {}
        if self.file:
            self._one_writer = asyncio.Lock()  # SQLite's own waiting is by sleep and retry, which is slow and unfair

    def separate(self, patience: float) -> "Database":
        """Returns the same database with connections of its own, and another timeout. The caller must close it."""
        return Database(self._given_url, patience)

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        """For one statement. Several need a `snapshot`."""
        async with self._queue_for(nullcontext()) as connection:
            yield connection

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        """Every statement sees the database as the first did, whatever is written meanwhile."""
        async with self.reading() as connection:
            if self._postgres:
                await self._postgres.begin(connection, "REPEATABLE READ")
            else:
                await connection.exec_driver_sql("BEGIN")  # the driver itself begins only before a write
            yield connection

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[AsyncConnection]:
        """One transaction. Begin it with a write: that is when SQLite takes its lock."""
        async with self._queue_for(self._one_writer) as connection:
            if self._postgres:
                await self._postgres.begin(connection, "READ COMMITTED")
            if self.fence:
                await self.fence(connection)
            yield connection
            await connection.commit()

    @asynccontextmanager
    async def one_step(self) -> AsyncIterator[AsyncConnection]:
        """One short transaction of a long job. Such jobs, however many, leave the writer free half the time."""
        async with self._one_step:
            began = time.monotonic()
            async with self.writing() as connection:
                yield connection
            await asyncio.sleep(time.monotonic() - began)

    @asynccontextmanager
    async def writing_at_length(self) -> AsyncIterator[AsyncConnection]:
        """One transaction that may take minutes, on connections of its own."""
        patient = self.separate(LONG_PATIENCE)
        patient.fence = self.fence
        try:
            async with patient.writing() as connection:
                yield connection
        finally:
            await patient.close()

    async def write_together(self, write: Callable[[AsyncConnection, list[T]], Awaitable[None]], item: T) -> None:
        """Callers that arrive while the writer is busy share its next transaction, and its outcome."""
        if write not in self._batches:
            items: list[T] = []
            self._batches[write] = items, asyncio.create_task(self._write_batch(write, items))
        items, task = self._batches[write]
        items.append(item)
        await asyncio.shield(task)

    async def _write_batch(self, write: Callable[[AsyncConnection, list[T]], Awaitable[None]], items: list[T]) -> None:
        def close() -> None:
            if write in self._batches and self._batches[write][0] is items:
                del self._batches[write]

        try:
            async with self.writing() as connection:
                close()
                await write(connection, items)
        finally:
            close()

    async def empty_log(self) -> None:
        """SQLite's write-ahead log keeps old pages, erased names and all. They go now, or as soon as readers allow."""
        if self.file and not await self._emptied_log() and (not self._emptying or self._emptying.done()):
            self._emptying = asyncio.create_task(self._empty_log_later())

    async def _empty_log_later(self) -> None:
        await asyncio.sleep(LOG_RETRY)
        while not await self._emptied_log():  # noqa: ASYNC110
            await asyncio.sleep(LOG_RETRY)

    async def _emptied_log(self) -> bool:
        with suppress(StoreDown):
            return await self._checkpoint()
        return False

    async def _checkpoint(self) -> bool:
        async with self.reading() as connection:  # the copying, which holds up no writer
            pages = (await connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)")).one()
        if pages.checkpointed < pages.log:
            return False
        async with self.writing() as connection:
            usual = (await connection.exec_driver_sql("PRAGMA busy_timeout")).scalar()
            try:
                # It holds the writer while it waits: long enough for our own readers, but not for an outside one.
                await connection.exec_driver_sql("PRAGMA busy_timeout=30")
                return not (await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")).scalar()
            finally:
                if not connection.invalidated:
                    await connection.exec_driver_sql(f"PRAGMA busy_timeout={usual}")

    async def check_pooler(self) -> None:
        """Raises `SetupError` for a pooler that the bot cannot work through."""
        if self._postgres:
            async with self._guarded():
                await self._postgres.check_pooler()

    async def close(self) -> None:
        if self._emptying:
            self._emptying.cancel()
            await asyncio.wait([self._emptying])
        await self.engine.dispose()

    @asynccontextmanager
    async def _queue_for(self, lock: AbstractAsyncContextManager[None]) -> AsyncIterator[AsyncConnection]:
        """Waits for a lock and a connection, and only then starts the timeout, since being busy is not an outage.

        A long wait is an error only if the database has failed someone who was ahead in the queue.
        """
        began, failures = time.monotonic(), self._failures
        async with lock, self._connections:
            if self._failures > failures and time.monotonic() - began > self._patience / 2:
                raise StoreDown("it did not answer")
            async with self._guarded(), self.engine.connect() as connection:
                yield connection

    @asynccontextmanager
    async def _guarded(self) -> AsyncIterator[None]:
        began = time.monotonic()
        try:
            async with asyncio.timeout(self._patience):
                yield
        except IntegrityError:
            raise Conflict from None
        except Exception as error:
            # asyncpg's own errors come through unwrapped while it connects.
            if not isinstance(error, SQLAlchemyError | OSError) and not type(error).__module__.startswith("asyncpg"):
                raise
            cause = error.orig if isinstance(error, DBAPIError) else error
            reason = str(cause).partition("\n")[0] or "it did not answer"
            if is_damage(cause):
                raise self._report_damage(reason) from None
            self._failures += 1
            for listener in self.on_failure:
                listener(time.monotonic() - began)
            raise StoreDown(reason) from None

    def _report_damage(self, reason: str) -> SetupError:
        """Tells the listeners of damage, and returns the refusal. Unlike an outage, it will not pass by waiting."""
        refusal = damaged(self.file, reason) if self.file else damaged_on_server(self.url.database, reason)
        for listener in self.on_damage:
            listener(refusal)
        return refusal
