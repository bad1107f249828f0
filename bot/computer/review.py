"""Finds a seat's costliest decisions in a deal, judging each by what the seat could know at the time."""

from collections.abc import Iterable
from random import Random

import numpy as np
from numpy.typing import NDArray

from bot.computer.hard import best_move
from bot.computer.search.simulation import Simulation
from bot.engine.moves import Move
from bot.engine.ruleset import Unit
from bot.engine.view import View
from bot.model.coaching import Mistake

MOST_MISTAKES = 3
# By the unit of the rule set's score. A smaller loss is a matter of taste, however sure the figure.
LEAST_COST = {Unit.TRICKS: 0.2, Unit.PLUSES: 0.07}
SIGNIFICANT = 3.0  # standard errors

BATCH_WORLDS = 350
FIRST_BATCHES = 4
LATER_BATCHES = 16  # for a gap that may be worth a mention, so that the order of the mistakes is steady


def review(decisions: Iterable[tuple[View, Move]], rng: Random) -> list[Mistake]:
    """At most three mistakes, costliest first. Each decision is the seat's view and the move it then made.

    Each is judged before the next is asked for, so a generator can pause the review between decisions.
    """
    mistakes = [mistake for view, made in decisions if (mistake := judge(view, made, rng))]
    return sorted(mistakes, key=lambda mistake: -mistake.cost)[:MOST_MISTAKES]


def judge(view: View, made: Move, rng: Random) -> Mistake | None:
    """One decision. Giving up score to keep a rival from winning is no mistake, so the utility must suffer too."""
    simulation = Simulation(view)
    better = best_move(simulation, rng)
    if better == made:
        return None
    # The best candidate is measured afresh, since its lead in the selection includes its luck.
    least = LEAST_COST[view.rules.unit]
    gaps = _gaps(simulation, better, made, FIRST_BATCHES, rng)
    if gaps[:, 0].mean() < least / 2:
        return None
    gaps = np.concatenate([gaps, _gaps(simulation, better, made, LATER_BATCHES, rng)])
    means, errors = gaps.mean(axis=0), gaps.std(axis=0, ddof=1) / np.sqrt(len(gaps))
    if means[0] < least or (means <= SIGNIFICANT * errors).any():
        return None
    return Mistake(view.move_count + 1, made, better, float(means[0]))


def _gaps(simulation: Simulation, better: Move, made: Move, batches: int, rng: Random) -> NDArray[np.float64]:
    """A row for each batch: what `better` gains in score, and in utility.

    Worlds of one batch are related, but batches are independent, so their spread is an honest sampling error.
    """
    rows = []
    for _ in range(batches):
        layouts, shares = simulation.worlds(BATCH_WORLDS, rng)
        best, chosen = simulation.payoffs(better, layouts), simulation.payoffs(made, layouts)
        rows.append([shares @ (best[worth] - chosen[worth]) for worth in ("score", "utility")])
    return np.array(rows)
