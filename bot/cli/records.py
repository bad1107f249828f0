"""Reads records from files or standard input, and answers each in turn."""

import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import typer

from bot.engine.game import Game
from bot.engine.records import MOST_BYTES, BadRecord, Record, read_record, replay


def answer_each(files: list[str], answer: Callable[[Record, Game], str], *, as_json: bool) -> None:
    """A bad record is reported, the rest are still answered, and the exit status is then 1."""
    failed = False
    for file in files:
        for source, read in _lines() if file == "-" else [(file, partial(_file, file))]:
            try:
                record = read_record(read())
                typer.echo(answer(record, replay(record)))
            except BadRecord as error:
                failed = True
                line = json.dumps({"error": str(error), "move": error.move}) if as_json else f"{source}: {error}"
                typer.echo(line, err=not as_json)
    raise typer.Exit(int(failed))


def _file(name: str) -> bytes:
    try:
        with Path(name).open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise BadRecord(f"The file cannot be read: {error.strerror}.") from None


def _lines() -> Iterator[tuple[str, Callable[[], bytes]]]:
    read = partial(sys.stdin.buffer.readline, MOST_BYTES + 1)
    for number, line in enumerate(iter(read, b""), 1):
        if line.strip():
            yield f"line {number}", partial(bytes, line)
        rest = line
        while len(rest) > MOST_BYTES and not rest.endswith(b"\n"):  # skip what is left of a line that was too long
            rest = read()
