"""Weighs a world by how well it explains the cards that the other two seats chose to play."""

from math import exp

import numpy as np
from numpy.typing import NDArray

from bot.computer.bits import count, highest, lowest
from bot.computer.search.clues import SPARE
from bot.computer.search.compiling import compiled, inlined
from bot.computer.search.instinct import Weights, appeal
from bot.computer.search.position import Position, after, distinct, legal, redealt, unseen
from bot.computer.search.sampler import Layouts

# Opponents have their own ideas, so instinct is trusted only so far, and no legal card rules a world out.
TRUST = 0.6
WHIM = 0.06
NOT_LOWEST_OF_EQUALS = 0.5


@inlined
def _chance_of(weights: Weights, at: Position, played: int) -> float:
    cards = distinct(at, unseen(at))
    equal = highest(cards & (2 << played) - 1)
    chosen = total = 1.0
    if cards & cards - 1:
        total = 0.0
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            odds = exp(TRUST * appeal(weights, at, card))
            total += odds
            if card == equal:
                chosen = odds
    by_instinct = chosen / total * (1.0 if played == equal else NOT_LOWEST_OF_EQUALS)
    return (1 - WHIM) * by_instinct + WHIM / count(legal(at))


@compiled
def weigh(
    weights: Weights,
    start: Position,
    plays: NDArray[np.int64],
    seat: int,
    layouts: Layouts,
    likelihoods: NDArray[np.float64],
) -> None:
    """Fill `likelihoods` by replaying the deal in each world. The hands of `start` are the cards each has played."""
    first, second, third = start.hands
    for world in range(len(layouts)):
        hands = (first | layouts[world, 0], second | layouts[world, 1], third | layouts[world, 2])
        at = redealt(start, hands, layouts[world, SPARE])
        likelihood = 1.0
        for played in plays:
            if at.seat != seat:
                likelihood *= _chance_of(weights, at, played)
            at = after(at, played)
        likelihoods[world] = likelihood
