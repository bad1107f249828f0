"""`hard`: tries its options in worlds that fit what it has seen, and takes the one with the best prize."""

from random import Random

from bot.computer.search.options import options_in
from bot.computer.search.race import race
from bot.computer.search.simulation import Simulation
from bot.engine.moves import Move
from bot.engine.view import View

# The budget is work, not time, so that a seed repeats its move on any machine at any load.
WORLDS = 1000


def hard_move(view: View, rng: Random) -> Move:
    options = options_in(view)
    return options[0] if len(options) == 1 else race(Simulation(view), options, WORLDS, rng)
