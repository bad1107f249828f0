"""SQLite connections that go to their thread only for real work."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import aiosqlite
from sqlalchemy import URL, Connection, create_engine
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.errors import SetupError

OLDEST_SQLITE = (3, 35)  # the first with RETURNING

# secure_delete, so that an erased name does not linger in a free page.
_PRAGMAS = ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")


class _QuickConnection(aiosqlite.Connection):
    """A connection that runs instant calls on the event loop, instead of sending them to its thread.

    Each trip to the thread waits for a turn of the event loop, and on a busy bot every table waits for the writer.
    Two trips in three only open or close a cursor, or roll back nothing.
    """

    _interrupted = False  # a call was cancelled, so the thread may still be at work

    async def _connect(self) -> aiosqlite.Connection:
        """Opens the connection. If that fails, it waits for the thread, which must not outlive the event loop."""
        try:
            return await super()._connect()
        except sqlite3.Error:
            self._thread.join()
            raise

    async def _execute(self, fn: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        if not self._interrupted and self._is_instant(fn):
            return fn(*args, **kwargs)
        try:
            return await super()._execute(fn, *args, **kwargs)  # type: ignore[no-untyped-call]
        except asyncio.CancelledError:
            self._interrupted = True
            raise

    def _is_instant(self, fn: Callable[..., Any]) -> bool:
        name = fn.__qualname__
        if name == "Connection.rollback":
            return not self.in_transaction
        return name in ("Connection.cursor", "Cursor.close")


def _open(file: str, **options: Any) -> sqlite3.Connection:
    connection: sqlite3.Connection = sqlite3.connect(file, **options)
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
    return connection


def _connect(file: str, **options: Any) -> _QuickConnection:
    connection = _QuickConnection(partial(_open, file, **options), iter_chunk_size=64)
    connection._thread.daemon = True  # as SQLAlchemy's own are, so that one left open cannot hold up an exit
    return connection


class PlainWriter:
    """A connection that stays open outside SQLAlchemy, for the one write that every card needs.

    Borrowing one from SQLAlchemy, and going to its thread for each statement, would cost an eighth of a move.
    """

    def __init__(self, engine: AsyncEngine) -> None:
        arguments, options = engine.dialect.create_connect_args(engine.url)
        self._open = partial(_connect, *arguments, **options)
        self._connection: _QuickConnection | None = None

    async def run(self, write: Callable[[sqlite3.Connection], None]) -> None:
        """Runs `write` as a whole transaction on the connection's thread, and raises the driver's own errors.

        If it is cancelled it waits for the thread, so that whoever reads next sees whether it was committed.
        """
        if self._connection is None:
            connection = self._open()
            await connection
            self._connection = connection
        plain = self._connection._conn

        def transaction() -> None:
            with plain:  # which commits, or rolls back after an error
                write(plain)

        try:
            await self._connection._execute(transaction)
        except asyncio.CancelledError:
            await self.close()
            raise

    async def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection.close()


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        found = ".".join(map(str, sqlite3.sqlite_version_info))
        needed = ".".join(map(str, OLDEST_SQLITE))
        raise SetupError(
            f"This Python has SQLite {found}, and the bot needs {needed} or later: "
            "use a Python that has a newer one, such as uv's, or set DATABASE_URL to PostgreSQL."
        )


def create_file(file: Path) -> None:
    """Creates a database with no tables, readable by its owner alone. SQLite gives its side files the same mode.

    It is made under another name and then renamed, so a kill never leaves an empty file, which would count as damage.
    """
    file = file.resolve()
    file.parent.mkdir(0o700, parents=True, exist_ok=True)
    draft = Path(f"{file}-new")
    draft.unlink(missing_ok=True)
    draft.touch(0o600)
    with closing(sqlite3.connect(draft)) as connection:
        connection.execute("PRAGMA journal_mode=WAL")
    draft.replace(file)


def leave_write_ahead_mode(file: Path) -> None:
    """Makes a database one file, by moving its log into it. Raises `sqlite3.Error` if anything else has it open."""
    with closing(sqlite3.connect(file, timeout=1)) as connection:
        connection.execute("PRAGMA journal_mode=DELETE")


def wrapped(connection: sqlite3.Connection) -> Connection:
    """Returns SQLAlchemy's view of a plain connection."""
    return create_engine("sqlite://", creator=lambda: connection).connect()


def sqlite_engine(url: URL, **options: Any) -> AsyncEngine:
    return create_async_engine(url, connect_args={"async_creator_fn": _connect}, **options)
