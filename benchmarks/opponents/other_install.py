"""The `hard` of another release, reached through its `hint` command."""

import os
from collections.abc import Callable
from pathlib import Path
from random import Random
from subprocess import PIPE, Popen

from bot.engine.game import Game
from bot.engine.moves import Move, read_move
from bot.engine.records import record_of
from bot.engine.view import View


def hints_from(program: Path) -> Callable[[Game, View, Random], Move]:
    """The program ends with this one, when its input closes."""
    environment = os.environ | {"PYTHONPATH": ""}  # or it might import this tree, and so play itself
    process = Popen([program, "hint", "--seed", "0", "-"], stdin=PIPE, stdout=PIPE, text=True, env=environment)

    def decide(game: Game, _view: View, _rng: Random) -> Move:
        assert process.stdin is not None
        assert process.stdout is not None
        print(record_of(game, "NEW").model_dump_json(), file=process.stdin, flush=True)
        return read_move(process.stdout.readline())

    return decide
