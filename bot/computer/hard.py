"""`hard`: tries the learned player's moves in the same worlds, dropping those that fall clearly behind."""

from random import Random

import numpy as np

from bot.computer.learned.quick import PLAIN
from bot.computer.search.sampler import NOISE, STYLE
from bot.computer.search.simulation import Simulation
from bot.engine.moves import Move

# The budget is work, not time, so that a seed repeats its move at any load.
ROUNDS = (150, 300, 500, 500)  # of worlds
MOST_ROLLOUTS = 1200  # in a round
DROP_MARGIN = 2.3  # standard errors
# The learned player's opinion counts too: a move must earn a share of a trick for each factor of e by which it is less
# likely. The share is small in a world with a plain opponent, whose weaknesses the rollouts can be trusted to find.
TRUST, TRUST_IF_PLAIN = 0.04, 0.004
LEAST_CHANCE = 0.002
PLUSES_A_TRICK = 0.3


def best_move(simulation: Simulation, rng: Random) -> Move:
    """The candidate with the best utility. A tie goes to the likeliest."""
    chances = {move: chance for move, chance in simulation.candidates.items() if chance}
    candidates, running = list(chances), np.arange(len(chances))
    if len(candidates) == 1:
        return candidates[0]
    one_trick = PLUSES_A_TRICK if simulation.view.in_pluses else 1
    opinions = one_trick * np.log(np.add(list(chances.values()), LEAST_CHANCE))
    utilities, counts = np.empty((len(candidates), 0)), np.empty(0)
    for most in ROUNDS:
        layouts, shares = simulation.worlds(size := min(most, MOST_ROLLOUTS // len(running)), rng)
        trust = np.where(layouts[:, STYLE:NOISE] == PLAIN, TRUST_IF_PLAIN, TRUST).min(axis=1) @ shares
        found = [simulation.payoffs(candidates[n], layouts)["utility"] + trust * opinions[n] for n in running]
        utilities, counts = np.hstack([utilities, found]), np.append(counts, shares * size)
        weights = counts / counts.sum()
        means = (utilities * weights).sum(axis=1).round(9)
        best = candidates[int(running[means.argmax()])]
        gaps = means.max() - means
        deviations = (utilities[means.argmax()] - utilities - gaps[:, None]) * weights
        # Counting the gap as one more deviation for the heaviest world keeps a handful of worlds from settling it.
        errors = np.sqrt((deviations**2).sum(axis=1)) + weights.max() * gaps
        close = gaps <= DROP_MARGIN * errors
        running, utilities = running[close], utilities[close]
        if len(running) == 1:
            break
    return best
