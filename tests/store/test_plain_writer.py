import time

import pytest

from bot.errors import StoreDown
from bot.store.database import Database
from bot.store.sqlite import create_file


async def test_a_write_that_outlasts_its_timeout_has_ended_by_the_time_it_fails(tmp_path):
    """Its table reloads next, and must see whether it was committed."""

    def stalling(sqlite):
        time.sleep(1.5)
        sqlite.execute("CREATE TABLE late (id)")

    create_file(tmp_path / "bot.db")
    db = Database(f"sqlite:///{tmp_path / 'bot.db'}", timeout=1)
    try:
        with pytest.raises(StoreDown):
            async with db.writing_plainly() as writer:
                await writer.run(stalling)
        async with db.reading() as connection:
            assert (await connection.exec_driver_sql("SELECT name FROM sqlite_master")).all() == [("late",)]
    finally:
        await db.close()
