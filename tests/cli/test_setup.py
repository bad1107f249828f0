"""Faults found before any connection is made. Those that need Discord are in tests/process."""

import re
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot import __version__
from bot.cli import main
from bot.settings import load_settings

RELEASED = Path(__file__).parents[1] / "releases" / "1.0.0" / "sergeant-major.db"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "DATABASE_URL", "DYNO"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("discord.http.Route.BASE", "http://127.0.0.1:9")  # nothing here may reach Discord


def exit_of(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["sergeant-major", *arguments])
    with pytest.raises(SystemExit) as raised:
        main()
    return raised.value.code


@pytest.mark.parametrize(
    "content",
    [
        b"DISCORD_TOKEN=a.b.c\nDATABASE_URL=\n",
        b"\xef\xbb\xbfDISCORD_TOKEN=a.b.c\r\nOTHER=1\r\n",
        b'DISCORD_TOKEN = " a.b.c "  \n',
        b"export discord_token='Bot a.b.c' # mine\n",
        "DISCORD_TOKEN=“a.b.c”".encode(),
    ],
)
def test_an_env_file_as_people_save_it(tmp_path, content):
    (tmp_path / ".env").write_bytes(content)
    settings = load_settings()
    assert (settings.token, settings.database) == ("a.b.c", "sqlite:///data/sergeant-major.db")
    assert "a.b.c" not in repr(settings)


@pytest.mark.parametrize(
    ("env", "sentence"),
    [
        (b"", "DISCORD_TOKEN is not set"),
        ("DISCORD_TOKEN=a".encode("utf-16"), "not UTF-8"),
        (b"DISCORD_TOKEN=a b", "stray character"),
        (b"DISCORD_TOKEN=a\nDATABASE_URL=nonsense", "DATABASE_URL must look like"),
        (b"DISCORD_TOKEN=a\nDATABASE_URL=sqlite:///.env", "file is not a database"),
        (b"DISCORD_TOKEN=a\nDATABASE_URL=sqlite:///.env/x.db", "cannot be opened"),
    ],
)
def test_a_fault_gets_one_sentence(tmp_path, monkeypatch, env, sentence):
    (tmp_path / ".env").write_bytes(env)
    said = exit_of(monkeypatch)
    assert sentence in said
    assert "\n" not in said


def test_postgres_is_backed_up_with_its_own_tool(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://u@db.example/game")
    assert "pg_dump" in exit_of(monkeypatch, "backup", "copy.db")


def test_a_backup_needs_a_database_and_overwrites_nothing(tmp_path, monkeypatch):
    assert "no database" in exit_of(monkeypatch, "backup", "copy.db")
    (tmp_path / "data").mkdir()
    for name in ("data/sergeant-major.db", "copy.db"):
        (tmp_path / name).write_text("precious")
    assert "exists already" in exit_of(monkeypatch, "backup", "copy.db")
    assert (tmp_path / "copy.db").read_text() == "precious"
    assert "not a database" in exit_of(monkeypatch, "backup", "new.db")
    assert not (tmp_path / "new.db").exists()


@pytest.fixture
def database(tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(RELEASED, tmp_path / "data")


@pytest.mark.parametrize("name", ["a b's?.db", "file:x?mode=ro", ":memory:", "\udce9.db", "-"])
def test_a_backup_takes_any_name_that_a_file_can_have(database, tmp_path, monkeypatch, name):
    assert exit_of(monkeypatch, "backup", name) == 0
    with closing(sqlite3.connect(tmp_path / name)) as copy:
        assert copy.execute("SELECT count(*) FROM games").fetchone()[0] > 0


@pytest.mark.parametrize(
    ("name", "cause"),
    [("x" * 300, "too long"), ("no/such.db", "No such file"), ("data/sergeant-major.db/x", "Not a directory")],
    ids=["long", "no folder", "under a file"],
)
def test_a_backup_to_an_impossible_name_says_why(database, monkeypatch, name, cause):
    assert re.fullmatch(f"The backup to {name} failed: .*{cause}.*", exit_of(monkeypatch, "backup", name))


def test_a_database_with_an_impossible_name_gets_a_sentence_from_each_command(monkeypatch, capsys):
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{'x' * 300}/a.db")
    assert "too long" in exit_of(monkeypatch, "backup", "copy.db")
    assert exit_of(monkeypatch, "doctor") == 1
    assert re.search("^FIX The database .*too long.*\nFIX DISCORD_TOKEN", capsys.readouterr().out)
    monkeypatch.setenv("DISCORD_TOKEN", "a")
    assert re.match("The database .*too long", exit_of(monkeypatch))


def test_version(monkeypatch, capsys):
    assert exit_of(monkeypatch, "--version") == 0
    assert capsys.readouterr().out == f"sergeant-major {__version__}\n"
