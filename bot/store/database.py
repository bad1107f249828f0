"""The connection to SQLite or PostgreSQL, and the ways that using it can fail."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy import URL, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import SetupError, StoreDown
from bot.store.integrity import damaged, damaged_on_server, is_damage
from bot.store.sqlite import PlainWriter, sqlite_engine
from bot.store.url import database_url

if TYPE_CHECKING:
    from bot.store.postgres import Postgres

T = TypeVar("T")
Upsert = sqlite.Insert | postgresql.Insert
Writer = TypeVar("Writer", AsyncConnection, PlainWriter)

QUERY_TIMEOUT = 10  # seconds for one statement or transaction, not counting its wait for a connection
LONG_TRANSACTION_TIMEOUT = 600  # seconds
WAL_RETRY_DELAY = 1  # seconds between tries at emptying SQLite's write-ahead log

# hide_parameters keeps cards out of error messages, and so out of logs.
_ENGINE_OPTIONS = {"hide_parameters": True, "pool_size": 5, "max_overflow": 3}
MAX_CONNECTIONS = _ENGINE_OPTIONS["pool_size"] + _ENGINE_OPTIONS["max_overflow"]


class Conflict(Exception):
    """A write's condition no longer held, or it broke a constraint. Nothing was written."""


def _open_postgres(url: URL, timeout: float) -> "Postgres":
    """Returns the PostgreSQL backend. It is imported only now, because its driver is an optional extra."""
    try:
        from bot.store.postgres import Postgres
    except ImportError:
        raise SetupError('PostgreSQL needs its driver: install this package with the extra "postgres".') from None
    return Postgres(url, timeout, **_ENGINE_OPTIONS)


def upsert(connection: AsyncConnection, table: Table) -> Upsert:
    """Returns an insert in the connection's own dialect, to which an `on_conflict_…` clause can be added."""
    return _insert(connection.dialect.name, table)


@cache  # since building its `excluded` columns takes longer than running the statement
def _insert(dialect: str, table: Table) -> Upsert:
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


def _is_database_error(error: Exception) -> bool:
    # asyncpg's own errors come through unwrapped while it connects.
    return isinstance(error, SQLAlchemyError | sqlite3.Error | OSError) or type(error).__module__.startswith("asyncpg")


class Database:
    """Lends out connections, each under a timeout. A failure is raised as `Conflict`, `StoreDown` or `SetupError`."""

    def __init__(self, url: str, timeout: float | None = None) -> None:
        self.url = database_url(url)
        self._given_url = url
        self._timeout = timeout or QUERY_TIMEOUT
        self.file = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        self._postgres = None if self.file else _open_postgres(self.url, self._timeout)
        self.engine = self._postgres.engine if self._postgres else sqlite_engine(self.url, **_ENGINE_OPTIONS)
        self.on_failure: list[Callable[[float], None]] = []  # each is told how many seconds ago the attempt began
        self.on_damage: list[Callable[[SetupError], None]] = []  # each is given the refusal, before it is raised
        # On PostgreSQL, this runs first in every write transaction, and raises if this process may no longer write.
        self.fence: Callable[[AsyncConnection], Awaitable[None]] | None = None
        self._write_lock: AbstractAsyncContextManager[None] = nullcontext()
        self._connection_slots = asyncio.Semaphore(MAX_CONNECTIONS)
        self._failure_count = 0
        self._step_lock = asyncio.Lock()
        self._wal_retry_task: asyncio.Task[None] | None = None
        self._plain_writer = PlainWriter(self.engine) if self.file else None
        self._batches: dict[object, tuple[list[Any], asyncio.Task[None]]] = {}
        if self.file:
            self._write_lock = asyncio.Lock()  # SQLite's own waiting is by sleep and retry, which is slow and unfair

    @property
    def place(self) -> str:
        """The file, or the database and its host. It never has a user name or a password."""
        if self.file:
            return str(self.file)
        name = self.url.query.get("dbname") or self.url.database
        return f"{name} on {self.url.host or self.url.query.get('host', 'this machine')}"

    @property
    def name(self) -> str:
        """The words with which a sentence about this database begins."""
        return f"The SQLite database {self.file.absolute()}" if self.file else f"The PostgreSQL database {self.place}"

    def separate(self, timeout: float) -> "Database":
        """Returns the same database with connections of its own, and another timeout. The caller must close it."""
        return Database(self._given_url, timeout)

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        """Gives a connection for one statement. Several statements that must agree need a `snapshot`."""
        async with self._admitted(nullcontext()), self.engine.connect() as connection:
            yield connection

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        """Gives a connection on which every statement sees the same data, whatever is written meanwhile."""
        async with self.reading() as connection:
            if self._postgres:
                await self._postgres.begin(connection, "REPEATABLE READ")
            else:
                await connection.exec_driver_sql("BEGIN")  # the driver itself begins only before a write
            yield connection

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[AsyncConnection]:
        """Runs the block as one transaction. Begin it with a write, since that is when SQLite takes its lock."""
        async with self._admitted(self._write_lock), self.engine.connect() as connection:
            if self._postgres:
                await self._postgres.begin(connection, "READ COMMITTED")
            if self.fence:
                await self.fence(connection)
            yield connection
            await connection.commit()

    @asynccontextmanager
    async def writing_plainly(self) -> AsyncIterator[PlainWriter]:
        """Gives SQLite's writer to the block, for a transaction in its own SQL."""
        assert self._plain_writer is not None
        async with self._admitted(self._write_lock):
            yield self._plain_writer

    @asynccontextmanager
    async def one_step(self) -> AsyncIterator[AsyncConnection]:
        """Runs the block as one short transaction of a long job, and then sleeps for as long as that took.

        So long jobs, however many there are, leave the writer free half the time.
        """
        async with self._step_lock:
            began = time.monotonic()
            async with self.writing() as connection:
                yield connection
            await asyncio.sleep(time.monotonic() - began)

    @asynccontextmanager
    async def writing_at_length(self) -> AsyncIterator[AsyncConnection]:
        """Runs the block as one transaction that may take minutes, on a connection of its own."""
        slow_db = self.separate(LONG_TRANSACTION_TIMEOUT)
        slow_db.fence = self.fence
        try:
            async with slow_db.writing() as connection:
                yield connection
        finally:
            await slow_db.close()

    async def write_together(
        self,
        begin: Callable[[], AbstractAsyncContextManager[Writer]],
        write: Callable[[Writer, list[T]], Awaitable[None]],
        item: T,
    ) -> None:
        """Adds `item` to the next batch for `write`, and waits until that batch has been committed.

        `begin` is `writing` or `writing_plainly`. Callers that arrive while the writer is busy share one transaction,
        and so its success or failure.
        """

        async def write_batch(items: list[T]) -> None:
            try:
                async with begin() as writer:
                    self._close_batch(write, items)
                    await write(writer, items)
            finally:
                self._close_batch(write, items)

        if write not in self._batches:
            items: list[T] = []
            self._batches[write] = items, asyncio.create_task(write_batch(items))
        items, task = self._batches[write]
        items.append(item)
        await asyncio.shield(task)

    def _close_batch(self, write: object, items: list[T]) -> None:
        if write in self._batches and self._batches[write][0] is items:
            del self._batches[write]

    async def truncate_wal(self) -> None:
        """Empties SQLite's write-ahead log, now or as soon as readers allow. Its old pages may hold erased names."""
        if not self.file or await self._try_truncating_wal():
            return
        if not self._wal_retry_task or self._wal_retry_task.done():
            self._wal_retry_task = asyncio.create_task(self._retry_truncating_wal())

    async def _retry_truncating_wal(self) -> None:
        await asyncio.sleep(WAL_RETRY_DELAY)
        while not await self._try_truncating_wal():  # noqa: ASYNC110
            await asyncio.sleep(WAL_RETRY_DELAY)

    async def _try_truncating_wal(self) -> bool:
        with suppress(StoreDown):
            return await self._checkpoint()
        return False

    async def _checkpoint(self) -> bool:
        """Copies the write-ahead log into the database and truncates it. Returns False if a reader is in the way."""
        async with self.reading() as connection:  # the copying, which holds up no writer
            pages = (await connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)")).one()
        if pages.checkpointed < pages.log:
            return False
        async with self.writing() as connection:
            usual_timeout = (await connection.exec_driver_sql("PRAGMA busy_timeout")).scalar()
            try:
                # It holds the writer while it waits: long enough for our own readers, but not for an outside one.
                await connection.exec_driver_sql("PRAGMA busy_timeout=30")
                was_blocked = (await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")).scalar()
                return not was_blocked
            finally:
                if not connection.invalidated:
                    await connection.exec_driver_sql(f"PRAGMA busy_timeout={usual_timeout}")

    async def check_pooler(self) -> None:
        """Raises `SetupError` for a pooler that the bot cannot work through."""
        if self._postgres:
            async with self._timeout_and_errors():
                await self._postgres.check_pooler()

    async def close(self) -> None:
        if self._wal_retry_task:
            self._wal_retry_task.cancel()
            await asyncio.wait([self._wal_retry_task])
        if self._plain_writer:
            await self._plain_writer.close()
        await self.engine.dispose()

    @asynccontextmanager
    async def _admitted(self, lock: AbstractAsyncContextManager[None]) -> AsyncIterator[None]:
        """Waits for a lock and a free connection, and only then starts the timeout, since being busy is not an outage.

        A long wait is an error only if the database has failed someone who was ahead in the queue.
        """
        began = time.monotonic()
        failures_before = self._failure_count
        async with lock, self._connection_slots:
            waited_long = time.monotonic() - began > self._timeout / 2
            if waited_long and self._failure_count > failures_before:
                raise StoreDown("it did not answer")
            async with self._timeout_and_errors():
                yield

    @asynccontextmanager
    async def _timeout_and_errors(self) -> AsyncIterator[None]:
        """Limits the block's time, turns a driver's error into one of ours, and tells the listeners of it."""
        began = time.monotonic()
        try:
            async with asyncio.timeout(self._timeout):
                yield
        except (IntegrityError, sqlite3.IntegrityError):
            raise Conflict from None
        except Exception as error:
            if not _is_database_error(error):
                raise
            cause = error.orig if isinstance(error, DBAPIError) else error
            reason = str(cause).partition("\n")[0] or "it did not answer"
            if is_damage(cause):
                raise self._report_damage(reason) from None
            self._failure_count += 1
            for listener in self.on_failure:
                listener(time.monotonic() - began)
            raise StoreDown(reason) from None

    def _report_damage(self, reason: str) -> SetupError:
        """Tells the listeners of damage, and returns the refusal. Unlike an outage, it will not pass by waiting."""
        refusal = damaged(self.file, reason) if self.file else damaged_on_server(self.url.database, reason)
        for listener in self.on_damage:
            listener(refusal)
        return refusal
