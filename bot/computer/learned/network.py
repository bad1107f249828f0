"""The learned player: how likely it is to make each choice. `training/models.py` has the same layers."""

from functools import cache
from pathlib import Path

import numpy as np

from bot.computer.compiling import Floats
from bot.computer.learned.observation import IS_TRUMP, observed
from bot.computer.learned.position import Positions

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")


@cache
def weights() -> dict[str, Floats]:
    """All that training made: these layers, the quick network, and the worth of each set of contracts."""
    with np.load(WEIGHTS_FILE) as stored:
        return {name: stored[name].astype("f4") for name in stored.files}


def chances_in(positions: Positions) -> list[dict[int, float]]:
    suits, table, options = observed(positions)
    each = _layer("deeper", (_layer("suit", suits) + _layer("table", table)[:, None]).clip(0)).clip(0)
    trump = (each * suits[:, :, IS_TRUMP, None]).sum(axis=1)
    whole = _layer("whole", np.hstack([each.sum(axis=1) - trump, trump, table])).clip(0)
    by_suit = _layer("suit_scores", (_layer("again", each) + _layer("back", whole)[:, None]).clip(0))
    scores = np.where(options < 0, -np.inf, np.hstack([*by_suit.swapaxes(0, 1), _layer("other_scores", whole)]))
    odds = np.exp(scores - scores.max(axis=1, keepdims=True), dtype="f8")
    return [
        dict(zip(choices[choices >= 0].tolist(), (row[choices >= 0] / row.sum()).tolist(), strict=True))
        for choices, row in zip(options, odds, strict=True)
    ]


def _layer(name: str, inputs: Floats) -> Floats:
    return np.asarray(inputs @ weights()[name][:-1] + weights()[name][-1])
