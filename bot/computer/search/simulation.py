"""One decision, set up for the compiled search: it draws worlds, and says how a move ends in each."""

from functools import cache, partial
from math import prod
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.computer.learned.network import weights
from bot.computer.learned.quick import SHARP, aligned
from bot.computer.learned.reading import choices_in, positions_in
from bot.computer.search.candidates import candidates_in
from bot.computer.search.constraints import constraints_from
from bot.computer.search.inference import MEMO_SHAPE, SHARES, weigh
from bot.computer.search.payoffs import Payoff, payoff
from bot.computer.search.rollouts import opponents_weights, play_out
from bot.computer.search.sampler import COLUMNS, NOISE, STYLE, Layouts, draw_layouts
from bot.engine.deal import SEATS, TRICKS
from bot.engine.moves import Move
from bot.engine.view import View

DRAWS_PER_WORLD = 5  # once there are plays to explain, the likelier worlds are picked from a larger draw

_TABLES = opponents_weights(), aligned(weights()["practised"])
_PAYOFF = np.dtype([(name, float) for name in Payoff._fields])


class Worlds(NamedTuple):
    """Layouts of the hidden cards, and how likely each is."""

    layouts: Layouts
    shares: NDArray[np.float64]  # of the probability; they add up to one


class Simulation:
    """The search for one decision, from the view of the seat that must make it."""

    def __init__(self, view: View) -> None:
        assert view.my_turn is not None
        self.view = view
        self._payoff = cache(partial(payoff, view))
        self._positions = positions_in(view)
        self._memo = np.zeros(MEMO_SHAPE)
        self.candidates = candidates_in(self._positions[-1:], view.my_turn)
        self._constraints = constraints_from(view, self._positions[-1])

    def worlds(self, size: int, rng: Random) -> Worlds:
        """Draws at most `size` worlds that fit what the seat has seen, each with a style for every opponent."""
        now = self._positions[-1]
        draws = size * DRAWS_PER_WORLD if len(self._positions) > 1 else size
        generator = np.random.default_rng(rng.getrandbits(64))
        layouts = np.empty((draws, COLUMNS), np.int64)
        likelihoods = np.empty(draws, "f4")
        draw_layouts(self._constraints, now, rng.getrandbits(32), layouts, likelihoods)

        # A world's weight is how well it explains the cards played, summed over the styles that each seat may have.
        odds = np.tile(SHARES * len(SEATS), draws).reshape(draws, len(SEATS), -1)
        weigh(_TABLES[0], self._positions, layouts, self._memo, odds)
        explained = prod(map(sum, odds.transpose(1, 2, 0)))

        # Systematic resampling. A world picked twice is played once and counted twice.
        cumulative = np.cumsum(likelihoods * explained)
        points = (np.arange(size) + rng.random()) * cumulative[-1] / size
        picked, times = np.unique(np.searchsorted(cumulative[:-1], points), return_counts=True)
        layouts = layouts[picked]

        # Each opponent's style is drawn by its odds in that world.
        cumulative_odds = odds[picked].cumsum(axis=2)
        thresholds = cumulative_odds[:, :, -1:] * generator.random((len(picked), len(SEATS), 1))
        layouts[:, STYLE:NOISE] = (cumulative_odds < thresholds).sum(axis=2)
        layouts[:, STYLE + now.seat] = SHARP
        layouts[:, NOISE] = generator.integers(1 << 63, size=len(picked))
        return Worlds(layouts, times / size)

    def payoffs(self, move: Move, layouts: Layouts) -> NDArray[np.void]:
        """Plays the deal out after `move` in each world, and returns an array with the fields of `Payoff`."""
        ends = np.repeat(self._positions[-1:], len(layouts))
        play_out(_TABLES, ends, np.array(choices_in(self.view, move)), layouts)
        endings = np.column_stack([ends["major"], ends["trump"], ends["bid"], ends["taken"]])
        # Many worlds end alike, so each ending is packed into one number, and each distinct one is valued once.
        keys = endings @ (TRICKS + 1) ** np.arange(6)
        _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
        return np.array([self._payoff(*ending) for ending in endings[firsts].tolist()], _PAYOFF)[which]
