"""Damaging a SQLite file, and seeing whether anything has written to it."""

import sqlite3
from contextlib import closing
from pathlib import Path


def zero_a_page(file: Path, name: str) -> None:
    """Overwrites the first page of that table or index with zeros."""
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as connection:
        [page] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name]).fetchone()
        [size] = connection.execute("PRAGMA page_size").fetchone()
    with file.open("r+b") as stream:
        stream.seek((page - 1) * size)
        stream.write(bytes(size))


def contents(file: Path) -> dict[str, bytes]:
    """Returns the bytes of a database and of each of SQLite's side files that exists."""
    parts = (Path(f"{file}{suffix}") for suffix in ("", "-wal", "-shm", "-journal"))
    return {part.name: part.read_bytes() for part in parts if part.exists()}
