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
    """Loads all that training made: these layers, the quick network, and the worth of each set of contracts."""
    with np.load(WEIGHTS_FILE) as stored:
        return {name: stored[name].astype("f4") for name in stored.files}


def chances_in(positions: Positions) -> list[dict[int, float]]:
    """Returns, for each position, the learned player's chance of making each choice that is open to it."""
    suits, table, options = observed(positions)

    # Each suit goes through the same layers, beside what is known of the table.
    per_suit = _relu(_layer("suit", suits) + _layer("table", table)[:, None])
    per_suit = _relu(_layer("deeper", per_suit))

    # The side suits are pooled, and joined with the trump suit, into one summary of the position.
    trump = (per_suit * suits[:, :, IS_TRUMP, None]).sum(axis=1)
    side_suits = per_suit.sum(axis=1) - trump
    whole = _relu(_layer("whole", np.hstack([side_suits, trump, table])))

    # That summary goes back to each suit to score its cards, and scores the other choices itself.
    suit_scores = _layer("suit_scores", _relu(_layer("again", per_suit) + _layer("back", whole)[:, None]))
    scores = np.hstack([*suit_scores.swapaxes(0, 1), _layer("other_scores", whole)])

    # A softmax over the choices that are open.
    scores = np.where(options < 0, -np.inf, scores)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True), dtype="f8")
    chances = []
    for choices, row in zip(options, odds, strict=True):
        is_open = choices >= 0
        chances.append(dict(zip(choices[is_open].tolist(), (row[is_open] / row.sum()).tolist(), strict=True)))
    return chances


def _relu(values: Floats) -> Floats:
    return values.clip(0)


def _layer(name: str, inputs: Floats) -> Floats:
    """Applies a linear layer. The last row of its weights is the bias."""
    return np.asarray(inputs @ weights()[name][:-1] + weights()[name][-1])
