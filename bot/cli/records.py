"""Reads records from files or standard input, and answers each in turn."""

import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NoReturn

import typer

from bot.cli.faults import NoAnswer, described
from bot.engine.game import Game
from bot.engine.records import MAX_RECORD_BYTES, BadRecord, Record, read_record, replay


def answer_each(files: list[str], answer: Callable[[Record, Game], str], *, as_json: bool) -> None:
    """A bad record is reported, the rest are still answered, and the exit status is then 1."""
    failed = False
    for file in files:
        for source, read in _lines() if file == "-" else [(file, partial(_file, file))]:
            try:
                record = read_record(read())
                typer.echo(answer(record, replay(record)))
            except (BadRecord, NoAnswer) as error:
                failed = True
                why, move = (described(error), error.move) if isinstance(error, BadRecord) else (str(error), None)
                line = json.dumps({"error": why, "move": move}) if as_json else f"{source}: {why}"
                typer.echo(line, err=not as_json)
    raise typer.Exit(int(failed))


def _file(name: str) -> bytes:
    try:
        with Path(name).open("rb") as file:
            return file.read(MAX_RECORD_BYTES + 1) or _refuse("The file is empty.")
    except OSError as error:
        _refuse(f"The file cannot be read: {error.strerror}.")


def _lines() -> Iterator[tuple[str, Callable[[], bytes]]]:
    if sys.stdin is None:
        yield "-", partial(_refuse, "Standard input is closed.")
        return
    read = partial(sys.stdin.buffer.readline, MAX_RECORD_BYTES + 1)
    try:
        for number, line in enumerate(iter(read, b""), 1):
            if line.strip():
                yield f"line {number}", partial(_line, line)
            rest = line
            while len(rest) > MAX_RECORD_BYTES and not rest.endswith(
                b"\n"
            ):  # skip what is left of a line that was too long
                rest = read()
    except OSError as error:
        yield "-", partial(_refuse, f"Standard input cannot be read: {error.strerror}.")


def _line(line: bytes) -> bytes:
    if line.strip() == b"{":
        _refuse("Standard input takes one record a line. Give an indented record as a file.")
    return line


def _refuse(reason: str) -> NoReturn:
    raise NoAnswer(reason) from None
