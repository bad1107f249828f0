"""One decision, set up for the compiled search: it draws worlds, and says how a move ends in each."""

from functools import cache, partial
from math import prod
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.computer.learned.network import weights
from bot.computer.learned.quick import SHARP, aligned, blended
from bot.computer.learned.reading import choices_in, positions_in
from bot.computer.search.candidates import candidates_in
from bot.computer.search.constraints import constraints_from
from bot.computer.search.inference import MEMO_SHAPE, SHARES, weigh
from bot.computer.search.payoffs import Payoff, payoff
from bot.computer.search.rollouts import play_out
from bot.computer.search.sampler import COLUMNS, NOISE, STYLE, Layouts, draw_layouts
from bot.engine.deal import SEATS, TRICKS
from bot.engine.moves import Move
from bot.engine.view import View

DRAWS_PER_WORLD = 5  # once there are plays to explain, the likelier worlds are picked from a larger draw

_TABLES = aligned(blended(weights()["copies"])), aligned(weights()["practised"])
_PAYOFF = np.dtype([(name, float) for name in Payoff._fields])


class Worlds(NamedTuple):
    layouts: Layouts
    shares: NDArray[np.float64]  # of the probability; they add up to one


class Simulation:
    def __init__(self, view: View) -> None:
        assert view.my_turn is not None
        self.view = view
        self._payoff = cache(partial(payoff, view))
        self._positions, self._memo = positions_in(view), np.zeros(MEMO_SHAPE)
        self.candidates = candidates_in(self._positions[-1:], view.my_turn)
        self._constraints = constraints_from(view, self._positions[-1])

    def worlds(self, size: int, rng: Random) -> Worlds:
        """At most `size` worlds."""
        draws = size * DRAWS_PER_WORLD if len(self._positions) > 1 else size
        generator = np.random.default_rng(rng.getrandbits(64))
        layouts, likelihoods = np.empty((draws, COLUMNS), np.int64), np.empty(draws, "f4")
        draw_layouts(self._constraints, self._positions[-1], rng.getrandbits(32), layouts, likelihoods)
        odds = np.tile(SHARES * len(SEATS), draws).reshape(draws, len(SEATS), -1)
        weigh(_TABLES[0], self._positions, layouts, self._memo, odds)
        # Systematic resampling. A world picked twice is played once and counted twice.
        cumulative = np.cumsum(likelihoods * prod(map(sum, odds.transpose(1, 2, 0))))
        points = (np.arange(size) + rng.random()) * cumulative[-1] / size
        picked, times = np.unique(np.searchsorted(cumulative[:-1], points), return_counts=True)
        layouts, odds = layouts[picked], odds[picked].cumsum(axis=2)
        layouts[:, STYLE:NOISE] = (odds < odds[:, :, -1:] * generator.random((len(picked), len(SEATS), 1))).sum(axis=2)
        layouts[:, STYLE + self._positions[-1].seat] = SHARP
        layouts[:, NOISE] = generator.integers(1 << 63, size=len(picked))
        return Worlds(layouts, times / size)

    def payoffs(self, move: Move, layouts: Layouts) -> NDArray[np.void]:
        """For each world, the fields of a `Payoff`."""
        ends = np.repeat(self._positions[-1:], len(layouts))
        play_out(_TABLES, ends, np.array(choices_in(self.view, move)), layouts)
        endings = np.column_stack([ends["major"], ends["trump"], ends["bid"], ends["taken"]])
        _, firsts, which = np.unique(endings @ (TRICKS + 1) ** np.arange(6), return_index=True, return_inverse=True)
        return np.array([self._payoff(*ending) for ending in endings[firsts].tolist()], _PAYOFF)[which]
