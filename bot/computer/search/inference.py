"""Weighs a world by how well it explains the cards that the other two seats chose to play."""

from math import exp

import numpy as np
from numpy.typing import NDArray

from bot.computer.bits import MISERE, WHOLE_DECK, Pile, count, holding, lowest, suit_of, trump_cards, whole_suit
from bot.computer.compiling import Floats, compiled, inlined, inner
from bot.computer.learned.position import Position, Positions, distinct, legal
from bot.computer.learned.quick import logit, rows_for
from bot.computer.search.constraints import SPARE
from bot.computer.search.sampler import Layouts

SHARES = (0.45, 0.15, 0.4)  # of opponents who have each style, until their plays say otherwise
# Opponents have their own ideas, so each style is trusted only so far, and no legal card rules a world out.
INVERSE_TEMPERATURE = 0.7
RANDOM_SHARE = 0.05
NOT_LOWEST_OF_EQUALS = 0.5

Odds = NDArray[np.float64]  # by world, seat and style

# Worlds share most of their suits, so the odds of a suit's cards at a play are worked out once and then looked up.
# A row is a key, then for each style the odds of the whole suit, then those of the card played.
Memo = NDArray[np.float64]
_KEY, _SUIT, _PLAYED, _COLUMNS = 0, 1, 4, 7
_MEMO_BITS = 11
MEMO_SHAPE = (1 << _MEMO_BITS, _COLUMNS)
_HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing; unsigned, so that the product may wrap


@inner
def _note_odds(quick: Floats, at: Position, hand: Pile, hidden: Pile, cards: Pile, played: int, row: Memo) -> None:
    row[_SUIT:] = 0.0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        rows = rows_for(at, hand, hidden, card)
        for style in range(3):
            odds = exp(INVERSE_TEMPERATURE * logit(quick, rows, style))
            row[_SUIT + style] += odds
            if suit_of(card) == suit_of(played) and card <= played:
                row[_PLAYED + style] = odds * (1.0 if card == played or at.trump == MISERE else NOT_LOWEST_OF_EQUALS)


@inlined
def _on_seeing(quick: Floats, at: Position, hand: Pile, hidden: Pile, played: int, memo: Memo, odds: Odds) -> None:
    """Multiply the odds of each style by its chance of choosing this card."""
    cards = legal(at, hand)
    at_random, cards = RANDOM_SHARE / count(cards), distinct(at, cards, hidden)
    # The key holds all that `rows_for` reads of a world: the card's own suit, and the trumps.
    trumps, every, chosen = trump_cards(at.trump), (0.0, 0.0, 0.0), (0.0, 0.0, 0.0)
    moment = (played << 4 | count(hand & trumps)) << 4 | count(hidden & trumps)
    while cards:
        suit = suit_of(lowest(cards))
        key = ((moment << 2 | suit) << 16 | holding(hand, suit)) << 16 | holding(hidden, suit)
        row = memo[np.uint64(key) * _HASH_FACTOR >> np.uint64(64 - _MEMO_BITS)]
        if row[_KEY] != key:
            row[_KEY] = key
            _note_odds(quick, at, hand, hidden, cards & whole_suit(suit), played, row)
        every = every[0] + row[_SUIT], every[1] + row[_SUIT + 1], every[2] + row[_SUIT + 2]
        chosen = chosen[0] + row[_PLAYED], chosen[1] + row[_PLAYED + 1], chosen[2] + row[_PLAYED + 2]
        cards &= ~whole_suit(suit)
    for style in range(3):
        odds[style] *= (1 - RANDOM_SHARE) * chosen[style] / every[style] + at_random


@compiled
def weigh(quick: Floats, positions: Positions, layouts: Layouts, memo: Memo, odds: Odds) -> None:
    """Go through the deal so far in each world. A `memo` serves one set of `positions` only."""
    now = positions[-1]
    for number in range(len(positions) - 1):
        at = positions[number]
        played, since = lowest(positions[number + 1].gone ^ at.gone), now.played[at.seat] & ~at.gone
        for world in range(len(layouts) * (at.seat != now.seat)):
            hand = layouts[world, at.seat] | since
            hidden = WHOLE_DECK & ~(at.gone | hand | layouts[world, SPARE] * (at.seat == at.major))
            _on_seeing(quick, at, hand, hidden, played, memo, odds[world, at.seat])
