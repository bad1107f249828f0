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
def _fill_memo_row(quick: Floats, at: Position, hand: Pile, hidden: Pile, cards: Pile, played: int, row: Memo) -> None:
    """Writes into `row`, for each style, the summed odds of one suit's `cards` and those of the card played."""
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
def _update_odds(quick: Floats, at: Position, hand: Pile, hidden: Pile, played: int, memo: Memo, odds: Odds) -> None:
    """Multiplies the odds of each style by its chance of choosing the card that was played."""
    cards = legal(at, hand)
    at_random = RANDOM_SHARE / count(cards)
    cards = distinct(at, cards, hidden)
    all_odds, played_odds = (0.0, 0.0, 0.0), (0.0, 0.0, 0.0)  # by style; tuples, since nothing may be allocated
    # The key holds all that `rows_for` reads of a world: the card's own suit, and the trumps.
    trumps = trump_cards(at.trump)
    moment = (played << 4 | count(hand & trumps)) << 4 | count(hidden & trumps)
    while cards:
        suit = suit_of(lowest(cards))
        key = ((moment << 2 | suit) << 16 | holding(hand, suit)) << 16 | holding(hidden, suit)
        row = memo[np.uint64(key) * _HASH_FACTOR >> np.uint64(64 - _MEMO_BITS)]
        if row[_KEY] != key:
            row[_KEY] = key
            _fill_memo_row(quick, at, hand, hidden, cards & whole_suit(suit), played, row)
        all_odds = all_odds[0] + row[_SUIT], all_odds[1] + row[_SUIT + 1], all_odds[2] + row[_SUIT + 2]
        played_odds = (
            played_odds[0] + row[_PLAYED],
            played_odds[1] + row[_PLAYED + 1],
            played_odds[2] + row[_PLAYED + 2],
        )
        cards &= ~whole_suit(suit)
    for style in range(3):
        odds[style] *= (1 - RANDOM_SHARE) * played_odds[style] / all_odds[style] + at_random


@compiled
def weigh(quick: Floats, positions: Positions, layouts: Layouts, memo: Memo, odds: Odds) -> None:
    """Multiplies `odds` by the chance that each style would have played each opponent's cards, in each world.

    A `memo` serves one set of `positions` only.
    """
    now = positions[-1]
    for number in range(len(positions) - 1):
        at = positions[number]
        played = lowest(positions[number + 1].gone ^ at.gone)
        played_since = now.played[at.seat] & ~at.gone  # and so still in its hand at that point
        for world in range(len(layouts) * (at.seat != now.seat)):  # none, for the searching seat's own plays
            hand = layouts[world, at.seat] | played_since
            hidden = WHOLE_DECK & ~(at.gone | hand | layouts[world, SPARE] * (at.seat == at.major))
            _update_odds(quick, at, hand, hidden, played, memo, odds[world, at.seat])
