"""A consistent copy of a SQLite database, taken while games run."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.setup_error import SetupError
from bot.store.database import database_url


def back_up(url: str, copy: Path) -> None:
    address = database_url(url)
    if address.get_backend_name() != "sqlite":
        raise SetupError('This command copies SQLite only. For PostgreSQL, run: pg_dump -Fc "$DATABASE_URL" > FILE')
    source = Path(address.database or "")
    if not source.is_file():
        raise SetupError(f"There is no database at {source}: run this in the bot's folder, or set DATABASE_URL.")
    if copy.exists():
        raise SetupError(f"{copy} exists already: choose a new name for the backup.")
    try:
        with closing(sqlite3.connect(source)) as database:
            database.execute("VACUUM INTO ?", [str(copy.absolute())])
    except sqlite3.Error as error:
        if copy.exists():
            copy.unlink()  # half a backup is worse than none
        raise SetupError(f"The backup to {copy} failed: {error}.") from None
