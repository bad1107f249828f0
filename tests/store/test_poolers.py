"""The store through a real PgBouncer on loopback."""

import asyncio
import os
import shutil
import socket
import subprocess
from unittest.mock import AsyncMock

import pytest
from sqlalchemy import make_url

from bot.errors import SetupError, StoreDown
from bot.store import uptime
from bot.store.database import Database
from bot.store.lease import Lease
from bot.store.migrate import migrate
from tests.support.card_room import CardRoom
from tests.support.standin.waiting import until

pytestmark = [
    pytest.mark.skipif(not shutil.which("pgbouncer"), reason="put pgbouncer on PATH"),
    pytest.mark.parametrize("database_url", ["postgres"], indirect=True),
]


@pytest.fixture
async def pooled(database_url, tmp_path, mode):
    server = make_url(database_url)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    login = f"user={server.username}" + (f" password={server.password}" if server.password else "")
    settings = f"listen_addr=127.0.0.1\nlisten_port={port}\nunix_socket_dir=\nauth_type=any\npool_mode={mode}\n"
    version = subprocess.check_output(["pgbouncer", "-V"], text=True).split()[1]
    if tuple(map(int, version.split(".")[:2])) >= (1, 21):  # from then on, it can keep them
        settings += "max_prepared_statements=0\n"
    config = tmp_path / "pgbouncer.ini"
    config.write_text(f"[databases]\n*=host={server.host} port={server.port or 5432} {login}\n[pgbouncer]\n{settings}")

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(["pgbouncer", "-q", *(["-u", "nobody"] if os.getuid() == 0 else []), config]) as pooler:
        try:
            await until(listening, "PgBouncer")
            db = Database(f"postgres://{server.username}@127.0.0.1:{port}/{server.database}?pgbouncer=true")
            yield db
            await db.close()
        finally:
            pooler.kill()


@pytest.mark.parametrize("mode", ["session"])
async def test_games_are_played_through_a_session_pooler(pooled, seeded):
    await migrate(pooled)
    room = CardRoom(pooled)
    await asyncio.gather(*(room.game(deal_limit=1, users=(n, n + 1, n + 2)) for n in (11, 14, 17)))
    assert len(await room.standings()) == 9
    await room.close()


@pytest.mark.parametrize("mode", ["transaction"])
async def test_a_transaction_pooler_is_refused_at_every_start(pooled):
    for _ in range(2):
        with pytest.raises(SetupError, match=r"transaction pooler.*session"):
            await migrate(pooled)
        await pooled.close()


@pytest.mark.parametrize("mode", ["session", "transaction\ndefault_pool_size=1"], ids=["session", "transaction"])
async def test_the_lease_has_one_holder_through_a_pooler(pooled, monkeypatch):
    """A transaction pooler with one server connection shares a session between clients and loses no statement.

    So it stands in for Neon's, except in the check at start, in which two clients prepare the same name.
    """
    monkeypatch.setattr(Database, "check_pooler", AsyncMock())
    monkeypatch.setattr("bot.store.lease.LEASE_TIME", 3600)
    await migrate(pooled)
    other = pooled.separate(10)
    first, second = Lease(pooled), Lease(other)
    await asyncio.gather(first.prepare(), second.prepare())
    assert [await each.try_acquire() for each in (first, second)] == [True, False]
    await uptime.mark_alive(pooled, 1)

    await first.release()
    assert [await each.try_acquire() for each in (second, first)] == [True, False]
    await uptime.mark_alive(other, 2)
    with pytest.raises(StoreDown, match="taken over"):
        await uptime.mark_alive(pooled, 3)
    await asyncio.wait_for(first.keep(), 20)
    await asyncio.gather(first.release(), second.release(), other.close())
