import asyncio
from contextlib import closing
from pathlib import Path
from sqlite3 import connect

import aiosqlite
import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text
from sqlalchemy.util import await_

from bot.errors import SetupError, StoreDown
from bot.store import people
from bot.store.database import Database
from bot.store.migrate import alembic_config, is_current, is_known_revision, migrate
from bot.store.schema import metadata
from tests.support.marks import on_both_databases


@on_both_databases
async def test_the_migrations_build_the_schema(db):
    async with db.reading() as connection:
        assert await connection.run_sync(lambda c: compare_metadata(MigrationContext.configure(c), metadata)) == []


def test_each_migrations_file_begins_with_its_revision():
    scripts = list(ScriptDirectory.from_config(alembic_config()).walk_revisions())
    assert [script.revision for script in scripts] == sorted((Path(s.path).name[:4] for s in scripts), reverse=True)
    assert all(is_known_revision(script.revision) for script in scripts)


@on_both_databases
async def test_an_empty_database_is_not_current_until_migrated(database_url):
    db = Database(database_url)
    assert not await is_current(db)
    await migrate(db)
    await migrate(db)
    assert await is_current(db)
    await db.close()


@on_both_databases
async def test_a_newer_database_is_refused(db):
    async with db.writing() as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SetupError, match="newer release"):
        await migrate(db)


async def test_a_newer_file_is_left_untouched(tmp_path):
    file = tmp_path / "newer.db"
    with closing(connect(file)) as connection:
        connection.executescript("CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('9')")
    before, db = file.read_bytes(), Database(f"sqlite:///{file}")
    with pytest.raises(SetupError, match="newer release"):
        await migrate(db)
    await db.close()
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (before, [file])


@on_both_databases
async def test_a_failed_transaction_writes_nothing_and_spoils_no_other(db):
    async def write(guild_id):
        async with db.writing() as connection:
            await connection.execute(text("INSERT INTO servers (guild_id) VALUES (:id)"), {"id": guild_id})
            await asyncio.sleep(0)
            if guild_id % 2:
                raise LookupError

    await asyncio.gather(*map(write, range(6)), return_exceptions=True)
    async with db.reading() as connection:
        assert sorted(await connection.scalars(text("SELECT guild_id FROM servers"))) == [0, 2, 4]


async def test_cards_that_share_a_commit_are_saved_although_one_of_them_conflicts(room):
    tables = [await room.open(users) for users in ((11, 12, 13), (21, 22, 23))]
    stale = await room.read_again(tables[1].id)
    await room.step(tables[1])
    outcomes = await asyncio.gather(room.step(tables[0]), room.step(stale), return_exceptions=True)
    assert [outcome is None for outcome in outcomes] == [True, False]
    for table in tables:
        stored = await room.read_again(table.id)
        assert (stored.state.revision, stored.game) == (table.state.revision, table.game)
        assert stored.game.move_count == 2


async def test_a_write_on_sqlite_goes_to_its_thread_only_to_write_and_to_commit(tmp_path, monkeypatch):
    db, trips, execute = Database(f"sqlite:///{tmp_path / 'a.db'}"), [], aiosqlite.Connection._execute
    await migrate(db)
    await people.update(db, 1, auto_play=True)
    monkeypatch.setattr(
        aiosqlite.Connection, "_execute", lambda *call: trips.append(call[1].__name__) or execute(*call)
    )
    await asyncio.gather(*(people.note_dm_channel(db, user_id, 10 * user_id) for user_id in (1, 2, 3)))
    assert trips == ["executemany", "commit"]
    stored = await people.load(db, [1, 2, 3])
    assert [(each.dm_channel_id, each.auto_play) for each in stored.values()] == [(10, True), (20, False), (30, False)]
    await db.close()


@on_both_databases
async def test_a_migration_may_take_longer_than_any_request(database_url, monkeypatch):
    upgrade = command.upgrade
    monkeypatch.setattr(command, "upgrade", lambda *given: await_(asyncio.sleep(2.2)) or upgrade(*given))
    db = Database(database_url, timeout=2)
    await migrate(db)
    assert await is_current(db)
    await db.close()


@on_both_databases
async def test_a_long_queue_is_no_failure(db, database_url):
    busy, failures = Database(database_url, timeout=1), []
    busy.on_failure.append(failures.append)

    async def write_slowly():
        async with busy.writing():
            await asyncio.sleep(0.1)

    await asyncio.gather(*(write_slowly() for _ in range(20 if busy.file else 160)))
    await busy.close()
    assert failures == []


async def test_those_who_queue_behind_a_failure_fail_with_it(db, database_url):
    stuck, tried = Database(database_url, timeout=0.2), []

    async def hang():
        async with stuck.writing():
            tried.append(True)
            await asyncio.sleep(60)

    outcomes = await asyncio.gather(*(hang() for _ in range(20)), return_exceptions=True)
    await stuck.close()
    assert ({type(each) for each in outcomes}, len(tried)) == ({StoreDown}, 1)
