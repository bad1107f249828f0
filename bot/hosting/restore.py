"""The `restore` command: puts a backup in place of the SQLite database.

The new database is prepared in a folder of its own, and one rename then swaps it in. So a kill at any point leaves the
old database or the new, and whole.
"""

import os
import shutil
import sqlite3
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from bot.errors import SetupError, StoreDown
from bot.hosting import disk
from bot.hosting.access import bot_kept_out
from bot.hosting.backups import TIME_IN_A_NAME, backups_of
from bot.hosting.catching_up import catch_up
from bot.hosting.wording import servers_and_games, utc
from bot.settings import Settings
from bot.store import census
from bot.store.backup import write_copy
from bot.store.database import Database
from bot.store.integrity import Damaged, check_header, checked_reader, is_damage
from bot.store.migrate import is_known_revision, revision_of
from bot.store.paths import exists
from bot.store.sqlite import leave_write_ahead_mode, require_recent_sqlite, wrapped

LOGS = ("-wal", "-journal")  # the suffixes of the files in which SQLite keeps part of a database


async def restore(settings: Settings, backup: Path) -> list[str]:
    """Restores the backup, and returns what to tell the host. If it raises `SetupError`, nothing has changed."""
    db = Database(settings.database)
    if db.file is None:
        raise SetupError(
            "This command restores SQLite only. For PostgreSQL, run: "
            'pg_restore --no-owner -d "$DATABASE_URL" FILE, into an empty database.'
        )
    database = db.file.resolve()
    made_at = _check_backup(backup, database)
    async with bot_kept_out(db):
        workshop = Path(f"{database}-restoring")
        try:
            _give_to_the_bot(Path(f"{database}-lock"), database)
            shutil.rmtree(workshop, ignore_errors=True)  # which a kill may have left
            disk.require_room(database.parent, disk.size_with_log(backup) + disk.size_with_log(database))
            workshop.mkdir(0o700)
            draft = workshop / "draft.db"
            with checked_reader(backup) as reader:
                write_copy(reader, draft)
            erasures = await catch_up(draft, made_at, database, backups_of(database, settings))
            leave_write_ahead_mode(draft)
            with checked_reader(draft):
                contents = census.of_file(draft)
            _give_to_the_bot(draft, database)
            set_aside_in = _swap_in(draft, database, workshop)
        except (OSError, sqlite3.Error, StoreDown) as error:
            raise SetupError(f"The restore failed ({disk.cause_of(error)}), and the database is as it was.") from None
        finally:
            shutil.rmtree(workshop, ignore_errors=True)
    said = [f"Restored {backup} to {database}: {servers_and_games(contents)}, as of {utc(made_at)}.", *erasures]
    if set_aside_in:
        said.append(f"The replaced database is in {set_aside_in}. Delete that once all is well: no erasure reaches it.")
    return said


def _check_backup(backup: Path, database: Path) -> float:
    """Returns the time as of which the backup has its games. Raises `SetupError` if it cannot be restored."""
    require_recent_sqlite()
    try:
        if not (exists(backup) and backup.is_file()):
            raise SetupError(f"There is no file at {backup}: sergeant-major doctor names the newest backup.")
        if database.exists() and backup.samefile(database):
            raise SetupError(f"{backup} is the database itself: name one of its backups.")
        with checked_reader(backup) as reader, wrapped(reader) as connection:
            revision = revision_of(connection)
            if revision is None or not reader.execute("PRAGMA table_info(deal_results)").fetchone():
                raise SetupError(f"{backup} is not a Sergeant Major database: choose another file.")
            if not is_known_revision(revision):
                raise SetupError(f"{backup} was written by a newer release: upgrade the bot, and then restore it.")
            last_alive = reader.execute("SELECT alive_at FROM uptime").fetchone()
        return float(last_alive[0]) if last_alive else backup.stat().st_mtime
    except Damaged as damage:
        raise SetupError(f"{backup} is damaged, or is no backup ({damage.cause}): choose another file.") from None
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"{backup} cannot be read ({disk.cause_of(error)}): mend that, or choose another.") from None


def _give_to_the_bot(file: Path, database: Path) -> None:
    """Gives a file that root has made to whoever owns the database or its folder, so that the bot can write to it."""
    if os.name == "posix" and os.geteuid() == 0:
        owned = (database if database.exists() else database.parent).stat()
        os.chown(file, owned.st_uid, owned.st_gid)


def _swap_in(draft: Path, database: Path, workshop: Path) -> Path | None:
    """Puts the draft in the database's place. Returns the folder with the old one's files, if there were any."""
    set_aside_in = _copy_aside(database, workshop)
    try:
        _fold_in_the_log(database)
    except sqlite3.Error:
        if set_aside_in:
            shutil.rmtree(set_aside_in)
        raise
    # SQLite would apply a log that was left here to the new database.
    for suffix in (*LOGS, "-shm"):
        Path(f"{database}{suffix}").unlink(missing_ok=True)
    disk.flush(database.parent)
    disk.put_in_place(draft, database)
    return set_aside_in


def _copy_aside(database: Path, workshop: Path) -> Path | None:
    """Copies the database and its log, byte for byte, into a new folder beside it. Returns None if neither exists.

    Moving them would take two steps, and a kill between those would part the database from its newest moves.
    """
    parts = [part for suffix in ("", *LOGS) if (part := Path(f"{database}{suffix}")).exists()]
    if not parts:
        return None
    copies = workshop / "replaced"
    copies.mkdir(0o700)
    for part in parts:
        copy = copies / part.name
        copy.touch(0o600)
        shutil.copyfile(part, copy)
        disk.flush(copy)
    name = f"replaced-{datetime.now(UTC):{TIME_IN_A_NAME}}"
    folders = (database.with_name(name if number == 1 else f"{name}-{number}") for number in count(1))
    folder = next(folder for folder in folders if not folder.exists())
    disk.put_in_place(copies, folder)
    return folder


def _fold_in_the_log(database: Path) -> None:
    """Makes the database whole without its log, unless it is too damaged to open. Fails if any program has it open."""
    with suppress(FileNotFoundError, Damaged):
        check_header(database)
        try:
            leave_write_ahead_mode(database)
        except sqlite3.Error as error:
            if not is_damage(error):
                raise
