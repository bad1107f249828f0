"""The process lock for SQLite: an operating system lock on a file beside the database.

The file is an empty SQLite database with a write transaction held open. That gives a lock that works wherever the
database does, Windows included, and that the system drops the moment its process dies.
"""

import asyncio
import os
import sqlite3
from contextlib import suppress
from pathlib import Path

from bot.errors import SetupError
from bot.store.database import Database
from bot.store.migrate import cannot_open

CHECK_EVERY = 1  # seconds between checks that the locked file is still in place


class FileLock:
    def __init__(self, db: Database, database_file: Path) -> None:
        self._db = db
        self._file = Path(f"{database_file.resolve()}-lock")  # the same file, by whichever link the database is named
        self._connection: sqlite3.Connection | None = None
        self._locked_file: os.stat_result | None = None

    async def prepare(self) -> None:
        try:
            self._file.parent.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise cannot_open(self._db, error) from None

    async def try_acquire(self) -> bool:
        try:
            with suppress(FileExistsError):
                self._file.touch(0o600, exist_ok=False)
            file_status = self._file.stat()
            connection = _try_lock(self._file)
        except (OSError, sqlite3.Error) as error:
            raise SetupError(
                f"The lock file {self._file} cannot be used ({error}): the bot's account must be able to write to it."
            ) from None
        if connection:
            await self.release()
            self._connection, self._locked_file = connection, file_status
        return connection is not None

    async def keep(self) -> None:
        """Watches the lock file, and returns only if it has been deleted and another process has made a new one."""
        while True:
            await asyncio.sleep(CHECK_EVERY)
            with suppress(OSError, SetupError):  # no other process can use the folder either
                if not await self._still_held():
                    return

    async def release(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    async def _still_held(self) -> bool:
        """Whether this process still has the lock. If the file has been deleted, it tries to lock a new one."""
        assert self._locked_file
        try:
            return os.path.samestat(self._file.stat(), self._locked_file)
        except FileNotFoundError:
            return await self.try_acquire()


def _try_lock(file: Path) -> sqlite3.Connection | None:
    """Returns a connection that holds the file's write lock, or None if another connection holds it."""
    connection = sqlite3.connect(file, timeout=0, isolation_level=None)
    try:
        connection.execute("PRAGMA journal_mode=MEMORY")
        connection.execute("BEGIN IMMEDIATE")
        connection.execute("PRAGMA user_version=1")  # never committed; BEGIN alone takes no lock on a read-only file
    except sqlite3.Error as error:
        connection.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return None
        raise
    return connection
