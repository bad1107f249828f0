"""Brings a database up to this release's schema.

Alembic is imported only when a migration is due, since it would add 10 MB to the bot for the rest of its run.
"""

import errno
import sqlite3
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, inspect
from sqlalchemy.exc import DBAPIError

from bot.errors import SetupError, StoreDown
from bot.store.database import Database
from bot.store.integrity import checked_reader, reader, require_no_stray_log
from bot.store.sqlite import create_file, require_recent_sqlite, wrapped

if TYPE_CHECKING:
    from alembic.config import Config

_MIGRATIONS = Path(__file__).with_name("migrations")


def alembic_config(connection: Connection | None = None) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    return config


@cache
def _revisions() -> list[str]:
    """Returns the revision of each migration, newest first. It is the number that begins the file's name."""
    return sorted((file.name[:4] for file in _MIGRATIONS.glob("versions/[0-9]*.py")), reverse=True)


def is_known_revision(revision: str) -> bool:
    return revision in _revisions()


def revision_of(connection: Connection) -> str | None:
    """Returns the last migration that the database has had, or None if it is new."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def has_current_schema(connection: Connection) -> bool:
    """Whether the database has had every migration. Raises `SetupError` if a newer release wrote it."""
    revision = revision_of(connection)
    if revision is not None and not is_known_revision(revision):
        raise SetupError("The database was written by a newer release, so it was left untouched: upgrade the bot.")
    return revision == _revisions()[0]


def upgrade(connection: Connection) -> None:
    """Runs the migrations that are due. It must come first in its transaction."""
    from alembic import command

    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")  # the driver would run each CREATE outside any transaction
    command.upgrade(alembic_config(connection), "head")


def cannot_open(db: Database, cause: object) -> SetupError:
    """Returns the refusal to start on a database that cannot be opened. It never quotes a password."""
    is_disk_full = isinstance(cause, OSError) and cause.errno == errno.ENOSPC
    advice = "free some disk space" if is_disk_full else "check DATABASE_URL"
    return SetupError(f"The database {db.place} cannot be opened ({cause}): {advice}.")


async def is_current(db: Database) -> bool:
    """Whether the schema is this release's. Raises `SetupError` for a database that this release cannot use."""
    try:
        await db.check_pooler()
        async with db.reading() as connection:
            return await connection.run_sync(has_current_schema)
    except StoreDown as error:
        raise cannot_open(db, error) from None


def check_file(db: Database, file: Path) -> bool:
    """Checks a SQLite database without writing to it, and returns whether it exists with this release's schema.

    Raises `SetupError` if it is damaged or cannot be used. Call it before `db` connects, which may write to the file.
    """
    require_recent_sqlite()
    try:
        if not file.exists():
            require_no_stray_log(file)
            return False
        with checked_reader(file) as sqlite, wrapped(sqlite) as connection:
            return has_current_schema(connection)
    except (OSError, sqlite3.Error, DBAPIError) as error:
        raise cannot_open(db, error.orig if isinstance(error, DBAPIError) else error) from None


def stored_revision(file: Path) -> str | None:
    """Returns the last migration that a SQLite file has had, or None if it is new. `check_file` must have passed it."""
    if not file.exists():
        return None
    with reader(file) as sqlite, wrapped(sqlite) as connection:
        return revision_of(connection)


async def migrate(db: Database) -> None:
    """Creates or upgrades the database, in one transaction. No other process may be active on it."""
    try:
        if db.file:
            require_recent_sqlite()
            if not db.file.exists():
                create_file(db.file)
        if not await is_current(db):
            async with db.writing_at_length() as connection:  # a migration's time grows with the database
                await connection.run_sync(upgrade)
        await db.truncate_wal()  # in case the bot stopped before it could, after an erasure
        if db.file:
            await _use_write_ahead_log(db)
    except (StoreDown, OSError, sqlite3.Error) as error:
        raise cannot_open(db, error) from None


async def _use_write_ahead_log(db: Database) -> None:
    """Puts SQLite in write-ahead mode, so that readers and backups never block a move. The file keeps the setting."""
    async with db.reading() as connection:
        await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
