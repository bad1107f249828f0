"""Faults found before any connection is made. Those that need Discord are in tests/process."""

import sys

import pytest

from bot import __version__
from bot.cli import main
from bot.settings import load_settings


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


def test_heroku_with_sqlite_is_warned_of(monkeypatch):
    assert load_settings().disk_warning is None
    monkeypatch.setenv("DYNO", "worker.1")
    assert "Heroku" in load_settings().disk_warning
    monkeypatch.setenv("DATABASE_URL", "postgres://u@db.example/game")
    assert load_settings().disk_warning is None
    assert "pg_dump" in exit_of(monkeypatch, "backup", "copy.db")


def test_a_backup_needs_a_database_and_overwrites_nothing(tmp_path, monkeypatch):
    assert "no database" in exit_of(monkeypatch, "backup", "copy.db")
    (tmp_path / "data").mkdir()
    for name in ("data/sergeant-major.db", "copy.db"):
        (tmp_path / name).write_text("precious")
    assert "exists already" in exit_of(monkeypatch, "backup", "copy.db")
    assert (tmp_path / "copy.db").read_text() == "precious"


def test_version(monkeypatch, capsys):
    assert exit_of(monkeypatch, "--version") == 0
    assert capsys.readouterr().out == f"sergeant-major {__version__}\n"
