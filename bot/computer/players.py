"""The three computer players. numba and numpy are loaded only when `hard` is first needed."""

from random import Random

from bot.computer.easy import easy_move
from bot.computer.normal import normal_move
from bot.engine.chance import random_turns
from bot.engine.moves import Move
from bot.engine.rules import DEFAULT_RULES, rules_for
from bot.engine.view import View
from bot.model.levels import Level


def choose(view: View, level: Level, rng: Random) -> Move:
    """Returns a computer's move for the seat to act. It depends on `view` and `rng` alone, and is thread-safe."""
    match level:
        case Level.EASY:
            return easy_move(view, rng)
        case Level.NORMAL:
            return normal_move(view)
        case Level.HARD:
            from bot.computer.hard import best_move
            from bot.computer.search.simulation import Simulation

            return best_move(Simulation(view), rng)


def warm_up() -> None:
    """Compiles the search that `hard` and the coach share, or loads it from the disk cache."""
    discarding = (view for view in random_turns(rules_for(DEFAULT_RULES), Random(0)) if view.kitty)
    choose(next(discarding), Level.HARD, Random(0))  # a discard reaches every compiled function
