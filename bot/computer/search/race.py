"""Finds the best move by trying them all in the same worlds, and dropping those that fall clearly behind."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

import numpy as np

from bot.computer.search.options import ranks_wasted
from bot.computer.search.simulation import Simulation
from bot.engine.deal import TRICKS
from bot.engine.moves import Move

LAPS = (0, 0.08, 0.2, 0.45, 1)  # the share of the worlds used by the end of each lap
CLEARLY = 2.3  # standard errors
# A higher card must earn this share of a trick for each rank it wastes. Smaller gains are mostly noise, or tricks
# played on the model of the opponents, and to a person they look like blunders.
THRIFT = 0.015


def race(simulation: Simulation, options: Sequence[Move], size: int, rng: Random) -> Move:
    """The option with the best prize over `size` worlds. A dead heat goes to the one listed first."""
    if len(options) == 1:
        return options[0]
    layouts, shares = simulation.worlds(size, rng)
    worth = simulation.stakes.prizes[simulation.seat]
    one_trick = np.ptp(worth) / TRICKS
    handicaps = [THRIFT * one_trick * ranks_wasted(simulation.view, option) for option in options]
    prizes = np.zeros((len(options), len(layouts)))
    running = np.arange(len(options))
    for start, end in pairwise(int(np.ceil(lap * len(layouts))) for lap in LAPS):
        for option in running.tolist():
            endings = simulation.endings(options[option], layouts[start:end])
            prizes[option, start:end] = worth[endings] - handicaps[option]
        so_far, weights = prizes[running, :end], shares[:end] / shares[:end].sum()
        means = (so_far * weights).sum(axis=1).round(9)
        best = int(running[means.argmax()])
        gaps = means.max() - means
        deviations = (prizes[best, :end] - so_far - gaps[:, None]) * weights
        # Counting the gap as one more deviation for the heaviest world keeps a handful of worlds from settling it.
        errors = np.sqrt((deviations**2).sum(axis=1)) + weights.max() * gaps
        running = running[gaps <= CLEARLY * errors]
        if len(running) == 1:
            break
    return options[best]
