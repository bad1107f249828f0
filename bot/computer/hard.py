"""The `hard` computer, which tries the learned player's moves in the same worlds, and drops those that fall behind."""

from random import Random

import numpy as np
from numpy.typing import NDArray

from bot.computer.learned.quick import PLAIN
from bot.computer.search.sampler import NOISE, STYLE
from bot.computer.search.simulation import Simulation
from bot.engine.moves import Move

# The budget is work, not time, so that a seed repeats its move at any load.
WORLDS_BY_ROUND = (150, 300, 500, 500)
MAX_ROLLOUTS = 1200  # in a round
DROP_MARGIN = 2.3  # standard errors
# The learned player's opinion counts too: a move must earn a share of a trick for each factor of e by which it is less
# likely. The share is small in a world with a plain opponent, whose weaknesses the rollouts can be trusted to find.
TRUST, TRUST_IF_PLAIN = 0.04, 0.004
LEAST_CHANCE = 0.002  # added to each of its chances, so that no move's penalty is unbounded
PLUSES_A_TRICK = 0.3  # what one trick is worth, where the score is in pluses


def best_move(simulation: Simulation, rng: Random) -> Move:
    """Returns the candidate with the best mean utility. A tie goes to the one that the learned player prefers.

    Each round plays the remaining candidates out in new worlds, and drops those that are clearly behind the leader.
    """
    chances = {move: chance for move, chance in simulation.candidates.items() if chance}
    candidates = list(chances)
    if len(candidates) == 1:
        return candidates[0]
    one_trick = PLUSES_A_TRICK if simulation.view.in_pluses else 1
    opinions = one_trick * np.log(np.add(list(chances.values()), LEAST_CHANCE))
    remaining = np.arange(len(candidates))  # indices into `candidates`
    utilities = np.empty((len(candidates), 0))  # a row for each remaining candidate, and a column for each world
    times_drawn = np.empty(0)  # for each world
    for most_worlds in WORLDS_BY_ROUND:
        size = min(most_worlds, MAX_ROLLOUTS // len(remaining))
        layouts, shares = simulation.worlds(size, rng)
        trust = np.where(layouts[:, STYLE:NOISE] == PLAIN, TRUST_IF_PLAIN, TRUST).min(axis=1) @ shares
        found = [simulation.payoffs(candidates[n], layouts)["utility"] + trust * opinions[n] for n in remaining]
        utilities = np.hstack([utilities, found])
        times_drawn = np.append(times_drawn, shares * size)
        leader, in_contention = _contenders(utilities, times_drawn / times_drawn.sum())
        best = candidates[int(remaining[leader])]
        remaining, utilities = remaining[in_contention], utilities[in_contention]
        if len(remaining) == 1:
            break
    return best


def _contenders(utilities: NDArray[np.float64], weights: NDArray[np.float64]) -> tuple[int, NDArray[np.bool_]]:
    """Returns the row with the best weighted mean, and which rows are within `DROP_MARGIN` standard errors of it."""
    means = (utilities * weights).sum(axis=1).round(9)
    leader = int(means.argmax())
    gaps = means.max() - means
    deviations = (utilities[leader] - utilities - gaps[:, None]) * weights
    # Counting the gap as one more deviation for the heaviest world keeps a handful of worlds from settling it.
    errors = np.sqrt((deviations**2).sum(axis=1)) + weights.max() * gaps
    return leader, gaps <= DROP_MARGIN * errors
