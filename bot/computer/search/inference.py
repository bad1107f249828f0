"""Weighs a world by how well it explains the cards that the other two seats chose to play."""

import random
from math import exp

import numpy as np
from numpy.typing import NDArray

from bot.computer.bits import count, highest, lowest
from bot.computer.search.clues import SPARE, Clues
from bot.computer.search.compiling import compiled, inlined
from bot.computer.search.instinct import PLAIN, PLAIN_SHARE, SHARP, Weights, appeal
from bot.computer.search.position import Position, after, distinct, legal, next_seat, redealt, unseen
from bot.computer.search.sampler import STYLES, Layouts, shunning

# Opponents have their own ideas, so each style is trusted only so far, and no legal card rules a world out.
TRUST_IN_PLAIN = 0.5
TRUST_IN_SHARP = 0.4
WHIM = 0.05
NOT_LOWEST_OF_EQUALS = 0.5


@inlined
def _chances_of(weights: Weights, at: Position, played: int) -> tuple[float, float]:
    """How likely a plain player and a sharp one are to choose this card."""
    cards = distinct(at, unseen(at))
    equal = highest(cards & (2 << played) - 1)
    plain = sharp = 1.0
    if cards & cards - 1:
        all_plain = all_sharp = 0.0
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            plain_odds = exp(TRUST_IN_PLAIN * appeal(weights, PLAIN, at, card))
            sharp_odds = exp(TRUST_IN_SHARP * appeal(weights, SHARP, at, card))
            all_plain, all_sharp = all_plain + plain_odds, all_sharp + sharp_odds
            if card == equal:
                plain, sharp = plain_odds, sharp_odds
        plain, sharp = plain / all_plain, sharp / all_sharp
    by_style = (1 - WHIM) * (1.0 if played == equal else NOT_LOWEST_OF_EQUALS)
    by_whim = WHIM / count(legal(at))
    return by_style * plain + by_whim, by_style * sharp + by_whim


@compiled
def weigh(
    weights: Weights,
    clues: Clues,
    start: Position,
    plays: NDArray[np.int64],
    seed: int,
    layouts: Layouts,
    likelihoods: NDArray[np.float64],
) -> None:
    """Replay the deal in each world, to fill `likelihoods` and give the other seats the styles their plays suggest.

    The hands of `start` are the cards that each seat has played.
    """
    random.seed(seed)
    first, second, third = start.hands
    left = next_seat(clues.seat)
    right = next_seat(left)
    for world in range(len(layouts)):
        hands = (first | layouts[world, 0], second | layouts[world, 1], third | layouts[world, 2])
        at = redealt(start, hands, layouts[world, SPARE])
        left_plain = right_plain = PLAIN_SHARE
        left_sharp = right_sharp = 1 - PLAIN_SHARE
        for played in plays:
            if at.seat != clues.seat:
                plain, sharp = _chances_of(weights, at, played)
                if at.seat == left:
                    left_plain, left_sharp = left_plain * plain, left_sharp * sharp
                else:
                    right_plain, right_sharp = right_plain * plain, right_sharp * sharp
            at = after(at, played)
        on_left, on_right = left_plain + left_sharp, right_plain + right_sharp
        # The sampler has already counted the shunned cards against this world once.
        likelihoods[world] = on_left * on_right * exp(shunning(clues, layouts[world, left], layouts[world, right]))
        layouts[world, STYLES] = (
            SHARP << clues.seat
            | (random.random() * on_left < left_sharp) << left
            | (random.random() * on_right < right_sharp) << right
        )
