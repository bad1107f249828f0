"""A PostgreSQL connection goes silent, and neither end is told."""

import asyncio
from contextlib import suppress

import pytest

from bot.store import database, servers, uptime
from bot.store.database import Conflict, Database, StoreDown
from bot.store.migrate import migrate
from tests.support.proxy import Proxy

pytestmark = pytest.mark.parametrize("database_url", ["postgres"], indirect=True)

QUERY_TIMEOUT = 1
RECOVERY = 3 * QUERY_TIMEOUT  # as 30 s is to the real limit
GUILD = 1


@pytest.fixture
async def proxy(db, database_url, monkeypatch):
    await servers.update(db, GUILD, deal_limit=1)
    monkeypatch.setattr(database, "QUERY_TIMEOUT", QUERY_TIMEOUT)
    async with Proxy(database_url) as proxy:
        yield proxy


@pytest.fixture
async def behind(proxy):
    behind = Database(proxy.url)
    await uptime.mark_alive(behind, 0)
    yield behind
    await in_time(behind.close())


async def in_time(job):
    """Not `asyncio.timeout`, which would wait for a job that hangs as it is cancelled."""
    task = asyncio.ensure_future(job)
    assert (await asyncio.wait([task], timeout=RECOVERY))[0], "it hung"
    return task.result()


async def until_written(db):
    while True:
        with suppress(StoreDown):
            return await servers.update(db, GUILD, deal_limit=3)


@pytest.mark.parametrize(
    "cut_before",
    [
        lambda sent: b"BEGIN" in sent,
        lambda sent: b"UPDATE servers" in sent,
        lambda sent: sent.startswith(b"B") and b"classic" in sent,  # PostgreSQL does not count this wait as idle
        lambda sent: b"COMMIT;" in sent,
    ],
    ids=["begin", "between statements", "within a statement", "commit"],
)
async def test_a_cut_write_fails_and_its_locks_are_dropped(db, proxy, behind, cut_before):
    async def recover():
        with pytest.raises(StoreDown):
            await servers.update(behind, GUILD, rules="classic")
        await until_written(behind)

    proxy.cut_before = cut_before
    await in_time(recover())
    assert proxy.cuts == 1
    assert await servers.load(db, GUILD) == servers.ServerSettings(deal_limit=3)
    assert behind.engine.pool.checkedout() == 0


async def test_a_cut_rollback_does_not_hang(proxy, behind):
    proxy.cut_before = lambda sent: b"ROLLBACK" in sent
    with pytest.raises((Conflict, StoreDown)):
        await in_time(servers.end_season(behind, GUILD, 7))
    await in_time(until_written(behind))
    assert (proxy.cuts, behind.engine.pool.checkedout()) == (1, 0)


async def test_a_new_process_starts_while_the_dead_transaction_holds_its_locks(proxy, behind):
    proxy.cut_before = lambda sent: b"COMMIT;" in sent
    dying = asyncio.create_task(uptime.mark_alive(behind, 1))
    while not proxy.cuts:
        await asyncio.sleep(0.01)
    restarted = Database(proxy.url)
    await migrate(restarted)
    await uptime.mark_alive(restarted, 2)
    await restarted.close()
    with pytest.raises(StoreDown):
        await in_time(dying)


async def test_idle_connections_that_died_fail_no_request_and_do_not_hold_up_closing(proxy, behind):
    await asyncio.gather(*(servers.load(behind, GUILD) for _ in range(5)))
    proxy.cut_all()
    for _ in range(5):
        assert (await in_time(servers.load(behind, GUILD))).deal_limit == 1
    proxy.cut_all()
    await in_time(behind.close())
