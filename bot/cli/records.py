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
    """Prints the answer for each record, and exits.

    A bad record is reported, the rest are still answered, and the exit status is then 1.
    """
    failed = False
    for file in files:
        sources = _stdin_records() if file == "-" else [(file, partial(_read_file, file))]
        for source, read in sources:
            try:
                record = read_record(read())
                typer.echo(answer(record, replay(record)))
            except BadRecord as error:
                failed = True
                _report(source, described(error), error.move, as_json=as_json)
            except NoAnswer as error:
                failed = True
                _report(source, str(error), None, as_json=as_json)
    raise typer.Exit(int(failed))


def _report(source: str, why: str, move: int | None, *, as_json: bool) -> None:
    """Prints a record's fault. In JSON it goes to standard output, so that every record still has its line."""
    if as_json:
        typer.echo(json.dumps({"error": why, "move": move}))
    else:
        typer.echo(f"{source}: {why}", err=True)


def _read_file(name: str) -> bytes:
    try:
        with Path(name).open("rb") as file:
            return file.read(MAX_RECORD_BYTES + 1) or _refuse("The file is empty.")
    except OSError as error:
        _refuse(f"The file cannot be read: {error.strerror}.")


def _stdin_records() -> Iterator[tuple[str, Callable[[], bytes]]]:
    """Yields a label for each record on standard input, and a function that returns it or raises `NoAnswer`."""
    if sys.stdin is None:
        yield "-", partial(_refuse, "Standard input is closed.")
        return
    read = partial(sys.stdin.buffer.readline, MAX_RECORD_BYTES + 1)
    try:
        for number, line in enumerate(iter(read, b""), 1):
            if line.strip():
                yield f"line {number}", partial(_checked_line, line)
            # Skip what is left of a line that was too long.
            rest = line
            while len(rest) > MAX_RECORD_BYTES and not rest.endswith(b"\n"):
                rest = read()
    except OSError as error:
        yield "-", partial(_refuse, f"Standard input cannot be read: {error.strerror}.")


def _checked_line(line: bytes) -> bytes:
    if line.strip() == b"{":
        _refuse("Standard input takes one record a line. Give an indented record as a file.")
    return line


def _refuse(reason: str) -> NoReturn:
    raise NoAnswer(reason) from None
