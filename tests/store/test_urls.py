"""DATABASE_URL. Real hosts' URLs are only parsed; whatever connects, connects to loopback."""

import re
import shutil

import pytest
from sqlalchemy import make_url, text

from bot.errors import SetupError
from bot.store.database import Database
from bot.store.migrate import is_current, migrate
from bot.store.url import database_url

on_postgres = pytest.mark.parametrize("database_url", ["postgres"], indirect=True)

NEON = "postgresql://u:secret@ep-a-1{}.us-east-2.aws.neon.tech/neondb?sslmode=require"
VERIFIED = {"sslmode": "verify-full", "sslrootcert": "system"}
SUPABASE = "postgres://postgres.ref:secret@aws-0-eu-west-1.pooler.supabase.com:{}/postgres"


@pytest.mark.parametrize(
    ("given", "query"),
    [
        ("postgres://u:secret@ec2-1-2-3-4.compute-1.amazonaws.com:5432/d1", {}),
        ("postgresql://postgres:secret@postgres.railway.internal:5432/railway", {}),
        ("postgresql://postgres:secret@name.proxy.rlwy.net:6543/railway", {}),
        (NEON.format("") + "&options=endpoint%3Dep-a-1", {"sslmode": "require", "options": "endpoint=ep-a-1"}),
        (NEON.format("-pooler") + "&channel_binding=require&pgbouncer=true", VERIFIED),
        (SUPABASE.format(5432) + "?sslmode=require&supa=base-pooler.x&pgbouncer=true", {"sslmode": "require"}),
        ("postgresql+psycopg://u%40x:secret%40@db.example/game?ssl=require", {"sslmode": "require"}),
        ("postgresql://u:secret@db.example/game?ssl=true&keepalives=1", {"sslmode": "require"}),
        ("postgresql://u:secret@/game?hostaddr=192.0.2.1", {"host": "192.0.2.1"}),
    ],
)
def test_urls_as_hosts_spell_them(given, query, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))  # where there is no root.crt
    assert database_url(given) == make_url(given).set(drivername="postgresql+asyncpg", query=query)


@pytest.mark.parametrize(
    ("given", "cure"),
    [
        ("data/x.db", "must look like"),
        ("mysql://u:secret@h/db", "must look like"),
        ("sqlite://", "must look like"),
        ("postgres://u:secret@h:port/db", "must look like"),
        ("sqlite://data/a.db", "three slashes"),
        ("sqlite://a.db", "three slashes"),
        ("sqlite:///a.db?uri=true", "plain path"),
        ("sqlite:///~nobody-at-all/a.db", "choose another path"),
        ("sqlite:///" + "a" * 300, "choose another path"),
        ("sqlite:///a\0.db", "choose another path"),
        ("postgres://u:secret@127.0.0.1:99999/db", "from 1 to 65535"),
        ("postgres://u:secret@127.0.0.1/db?port=x", "from 1 to 65535"),
        ("postgres://u:my@secret@127.0.0.1/db", "%40"),
        ("postgres://u:my@a/secret@127.0.0.1/db", "%40"),
        ("postgres://u:my@a?secret=@127.0.0.1/db", "%40"),
        ("postgres://u:[YOUR-PASSWORD]@127.0.0.1/db", "own password"),
        ("postgres://u:secret@127.0.0.1/db?sslmod=require", "sslmod,"),
        ("postgres://u:secret@127.0.0.1/db?connect_timeout=soon", "whole number"),
        (SUPABASE.format(6543), "port 6543 to 5432"),
        (SUPABASE.format(6543) + "?pgbouncer=true", "port 6543 to 5432"),
        ("postgres://postgres:secret@db.ref.supabase.co:6543/postgres", "port 6543 to 5432"),
    ],
)
def test_a_bad_url_gets_its_cure_without_the_password(given, cure):
    with pytest.raises(SetupError, match=cure) as raised:
        database_url(given)
    assert "secret" not in str(raised.value)


async def opened(url, query="SELECT 1"):
    db = Database(url)
    try:
        await migrate(db)
        assert await is_current(db)
        async with db.reading() as connection:
            return tuple((await connection.execute(text(query))).one())
    finally:
        await db.close()


@on_postgres
async def test_libpqs_parameters_reach_the_server(database_url):
    query = "connect_timeout=5&application_name=3%205%208&options=-c%20work_mem%3D5MB&pgbouncer=true&keepalives_idle=9"
    query += "&sslmode=disable&sslrootcert=unused.pem&target_session_attrs=read-write&client_encoding=utf8"
    settings = "SELECT current_setting('application_name'), current_setting('work_mem')"
    assert await opened(f"{database_url}?{query}", settings) == ("3 5 8", "5MB")


@on_postgres
async def test_a_parameter_overrides_its_part_of_the_url(database_url):
    url = make_url(database_url)
    moved = url.set(port=None, database="other", query={"port": str(url.port or 5432), "dbname": url.database})
    assert await opened(moved.render_as_string(hide_password=False), "SELECT current_database()") == (url.database,)


@on_postgres
@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("sslmode=always", "sslmode"),
        ("sslmode=verify-full&sslrootcert=missing.pem", "sslrootcert"),
        ("sslrootcert=system", "SSL"),
        ("target_session_attrs=best", "target_session_attrs"),
        ("options=-c%20nonsense%3D1", "nonsense"),
    ],
)
async def test_a_bad_parameter_gets_one_line(database_url, query, cause):
    url = make_url(database_url)
    url = url.set(password=url.password or "secret")
    with pytest.raises(SetupError, match=cause) as raised:
        await opened(f"{url.render_as_string(hide_password=False)}?{query}")
    assert "\n" not in str(raised.value)
    assert "secret" not in str(raised.value)


async def test_a_tilde_means_home_and_games_in_a_folder_of_that_name_must_be_moved_there(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    await opened("sqlite:///~/a.db")
    assert [str(file.relative_to(tmp_path)) for file in tmp_path.rglob("*.db")] == ["home/a.db"]

    (tmp_path / "home").rename(tmp_path / "~")  # where 1.0.0 put it
    with pytest.raises(
        SetupError, match=re.escape(f"{tmp_path}/~/a.db, but") + ".*" + re.escape(f"{tmp_path}/home/a.db")
    ):
        await opened("sqlite:///~/a.db")
    assert not (tmp_path / "home").exists()

    shutil.copytree(tmp_path / "~", tmp_path / "home")  # with two files, either might be the one that has the games
    with pytest.raises(SetupError, match="move the file"):
        await opened("sqlite:///~/a.db")
    await opened(f"sqlite:///{tmp_path}/~/a.db")

    (tmp_path / "~" / "a.db").unlink()
    await opened("sqlite:///~/a.db")
