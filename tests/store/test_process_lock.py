"""The lock that keeps one process active, with each process played by a `Database` of its own."""

import asyncio
import logging
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
from sqlalchemy import text

from bot.errors import SetupError, StoreDown
from bot.store import file_lock, lease, process_lock, uptime
from bot.store.database import Database
from bot.store.lease import Lease
from bot.store.process_lock import sole_process
from tests.support.marks import on_both_databases
from tests.support.proxy import Proxy
from tests.support.standin.waiting import until

on_postgres = pytest.mark.parametrize("database_url", ["postgres"], indirect=True)

LEASE_TIME = 2


class Contender:
    """Takes the lock as soon as it can, and holds it until it is stopped or loses it."""

    def __init__(self, url):
        self.db, self.active, self.lost = Database(url), False, False
        self._task = asyncio.create_task(self._run())

    async def _run(self):
        lost = asyncio.Event()
        async with sole_process(self.db, lost.set):
            self.active = True
            await lost.wait()
            self.active, self.lost = False, True

    async def stop(self):
        self._task.cancel()
        await asyncio.wait([self._task])
        await self.db.close()
        assert self._task.cancelled() or self._task.result() is None


@pytest.fixture
async def contend(db, monkeypatch, caplog):
    """Starts a contender, and returns it once it is active or standing by."""
    caplog.set_level(logging.INFO)
    monkeypatch.setattr(lease, "LEASE_TIME", LEASE_TIME)
    monkeypatch.setattr(lease, "RENEW_EVERY", 0.1)
    monkeypatch.setattr(lease, "STATEMENT_TIMEOUT", 1)
    monkeypatch.setattr(process_lock, "POLL_EVERY", 0.05)
    monkeypatch.setattr(file_lock, "CHECK_EVERY", 0.05)
    async with AsyncExitStack() as stack:

        async def contend(url):
            waiting, contender = caplog.text.count("Standing by"), Contender(url)
            stack.push_async_callback(contender.stop)
            await until(lambda: contender.active or caplog.text.count("Standing by") > waiting, "its first attempt")
            return contender

        yield contend


@on_both_databases
async def test_one_of_several_standbys_takes_over(contend, database_url):
    first, *standbys = [await contend(database_url) for _ in range(4)]
    await asyncio.sleep(1.5 * LEASE_TIME)
    assert [each.active for each in (first, *standbys)] == [True, False, False, False]
    await first.stop()
    await until(lambda: any(each.active for each in standbys), "a takeover")
    await asyncio.sleep(0.3)
    assert sorted((each.active, each.lost) for each in standbys) == [(False, False), (False, False), (True, False)]


async def test_a_link_to_the_file_shares_its_lock(contend, db, database_url, tmp_path):
    (link := tmp_path / "link.db").symlink_to(db.file)
    assert [(await contend(url)).active for url in (database_url, f"sqlite:///{link}")] == [True, False]


async def test_a_deleted_lock_file_is_made_again(contend, db, database_url):
    first, lock_file = await contend(database_url), Path(f"{db.file}-lock")
    lock_file.unlink()
    await until(lock_file.exists, "a new lock file")
    assert (first.active, (await contend(database_url)).active) == (True, False)


async def test_a_lock_file_that_cannot_be_used_is_named(db):
    Path(f"{db.file}-lock").mkdir()
    with pytest.raises(SetupError, match=r"test\.db-lock cannot be used"):
        async with sole_process(db, pytest.fail):
            pass


@on_postgres
async def test_a_process_that_is_cut_off_gives_way_to_its_standby(contend, database_url):
    async with Proxy(database_url) as proxy:
        cut_off, standby = await contend(proxy.url), await contend(database_url)
        await asyncio.sleep(0.5)  # for a renewal, which learns of the standby
        proxy.refusing = True
        proxy.cut_all()
        await until(lambda: standby.active, "the takeover")
        await until(lambda: cut_off.lost, "it to give up, though it cannot reach the database")


@on_postgres
async def test_half_open_connections_do_not_cost_the_lease(contend, database_url):
    async with Proxy(database_url) as proxy:
        active, standby = await contend(proxy.url), await contend(database_url)
        proxy.cut_all()
        await asyncio.sleep(1.5 * LEASE_TIME)
        assert (active.active, standby.active) == (True, False)


@on_postgres
async def test_a_standby_waits_through_an_outage(contend, database_url, caplog):
    async with Proxy(database_url) as proxy:
        active, standby = await contend(database_url), await contend(proxy.url)
        proxy.refusing = True
        proxy.drop_all()
        await until(lambda: "cannot be reached" in caplog.text, "the standby to notice")
        await active.stop()
        proxy.refusing = False
        await until(lambda: standby.active, "the takeover")


@on_postgres
async def test_a_standby_leaves_a_long_migration_alone(contend, database_url):
    active, standby = await contend(database_url), await contend(database_url)
    async with active.db.writing_at_length() as connection:
        await connection.execute(text(f"SELECT pg_sleep({1.5 * LEASE_TIME})"))
    assert (active.active, standby.active) == (True, False)


@on_postgres
async def test_no_write_lands_after_a_takeover(contend, db, database_url, monkeypatch):
    monkeypatch.setattr(lease, "LEASE_TIME", 0)
    stalled = Lease(db)  # it never renews, and so never learns that it has been replaced
    await stalled.prepare()
    assert await stalled.try_acquire()
    await uptime.mark_alive(db, 1)
    monkeypatch.setattr(lease, "LEASE_TIME", LEASE_TIME)

    async def write_until_the_takeover():
        async with db.writing() as connection:
            await connection.execute(text("UPDATE uptime SET alive_at = 2"))
            successor = await contend(database_url)
            await until(lambda: successor.active, "the takeover")

    with pytest.raises(StoreDown):
        await write_until_the_takeover()
    with pytest.raises(StoreDown, match="taken over"):
        await uptime.mark_alive(db, 3)
    assert await uptime.last_alive(db) == 1
    await stalled.release()
    assert not (await contend(database_url)).active, "it released its successor's lease"


@on_postgres
async def test_a_newer_database_is_refused_before_the_lease_is_written(db):
    async with db.writing() as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SetupError, match="newer release"):
        async with sole_process(db, pytest.fail):
            pass
    async with db.reading() as connection:
        assert await connection.scalar(text("SELECT to_regclass('process_lease')")) is None
