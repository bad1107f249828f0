"""Draws worlds that fit the constraints: a first layout that is merely possible, then a random walk by swapping cards.

The walk is Metropolis's. It never breaks a constraint, and lingers where the bids, trump and discards make sense.
"""

import random

import numpy as np
from numpy.typing import NDArray

from bot.computer.bits import MISERE, SUIT_WIDTH, Pile, bottom, count, highest, holding, trump_cards
from bot.computer.compiling import Floats, compiled, inlined, inner
from bot.computer.evaluation import ACE_BIT, JACK_BIT, KING_BIT, QUEEN_BIT
from bot.computer.learned.position import PLAY, Position, next_seat
from bot.computer.search.constraints import SPARE, Constraints, Hidden

Layouts = NDArray[np.int64]  # a row for each world: the three hands by seat, the spare pile, three styles and noise
STYLE = SPARE + 1  # the column of the first seat's style
NOISE = STYLE + 3  # the column of the random bits that vary the opponents' play
COLUMNS = NOISE + 1

FIRST_STEPS = 400  # of the walk, before the first world is taken
STEPS_BETWEEN = 12  # one world and the next
MAX_REPAIR_STEPS = 100_000  # far more than any position needs, but compiled code cannot be interrupted

# Log odds against a Sergeant Major having made these choices.
DISCARDED_POINT = 1.2
MISERE_POINT = 0.4  # in misère, for each point that it could have discarded
DISCARDED_TRUMP = 4.0
KEPT_LOWER = 1.0  # for each card kept below a discard of its suit
KEPT_AFTER_DISCARDING = 0.35  # for each card left in a suit that it discarded from
LONGER_THAN_TRUMPS = 1.6  # for each card by which a side suit was longer
AS_LONG_AS_TRUMPS = 0.6

# Log odds against each unlikely card. This only steers the walk toward worlds that inference will favour.
UNLIKELY_CARD = 1.5

# One call of the generator gives a step of the walk four draws of this many bits, and three bits more.
_DRAW_BITS = 15
_DRAW_VALUES = 1 << _DRAW_BITS
_LOG_UNIFORM = np.log((np.arange(_DRAW_VALUES) + 0.5) / _DRAW_VALUES).astype(np.float32)

_TWOS = sum(1 << SUIT_WIDTH * suit for suit in range(4))


@inlined
def _points(pile: Pile) -> int:
    """Counts a pile's high-card points: four for an ace, down to one for a jack."""
    return (
        4 * count(pile & _TWOS << ACE_BIT)
        + 3 * count(pile & _TWOS << KING_BIT)
        + 2 * count(pile & _TWOS << QUEEN_BIT)
        + count(pile & _TWOS << JACK_BIT)
    )


@inlined
def _implausibility(kept: Pile, discards: Pile, trump: int, by_length: bool) -> float:
    """Returns the log odds against a Sergeant Major naming this trump and making these discards."""
    if trump == MISERE:
        return -MISERE_POINT * _points(discards)
    trumps = count(kept & trump_cards(trump))
    penalty = DISCARDED_POINT * _points(discards) + DISCARDED_TRUMP * count(discards & trump_cards(trump))
    for suit in range(4):
        held, thrown = holding(kept, suit), holding(discards, suit)
        penalty += KEPT_LOWER * count(held & (1 << highest(thrown | 1)) - 1)
        penalty += KEPT_AFTER_DISCARDING * min(count(held), 4) * (thrown != 0)
        excess = count(held | thrown) - trumps
        is_side_suit = (suit != trump) & by_length
        penalty += is_side_suit * (LONGER_THAN_TRUMPS * max(excess, 0) + AS_LONG_AS_TRUMPS * (excess >= 0))
    return penalty


@inlined
def _unlikely_penalty(constraints: Constraints, left: Pile, right: Pile) -> float:
    return UNLIKELY_CARD * count(left & constraints.unlikely[0] | right & constraints.unlikely[1])


@inner
def _log_odds(constraints: Constraints, now: Position, piles: Hidden) -> float:
    """Returns how well a layout fits the bids, trades, trump, discards and plays, as log odds."""
    left, right, spare = piles
    odds = constraints.biases[0] * _points(left) + constraints.biases[1] * _points(right)
    if now.stage == PLAY and now.major != now.seat:
        kept = (left if now.major == next_seat(now.seat) else right) | now.played[now.major]
        odds -= _implausibility(kept, spare, now.trump, constraints.trump_by_length)
    return odds - _unlikely_penalty(constraints, left, right)


@inlined
def _any_card(pile: Pile, draws: int) -> Pile:
    """Picks a card of the pile by the lowest of `draws`, and returns it as a pile. An empty pile gives an empty one.

    It is a binary search without branches, since a loop of random length mispredicts at every step of the walk.
    """
    nth = (draws & _DRAW_VALUES - 1) * count(pile) >> _DRAW_BITS
    place = 0
    for width in (32, 16, 8, 4, 2, 1):
        place += width * (count(pile & ~(-1 << place + width)) <= nth)
    return pile & 1 << place


@inlined
def _neighbour(piles: Hidden, movable: Pile, draws: int) -> Hidden:
    """Returns the piles after one random step: a swap between two of them, or a card passed round all three.

    Some constraints leave passing round as the only way on. The top three bits of `draws` choose the way: 0 to 3 swap
    left and right, 4 swaps left and spare, 5 swaps right and spare, and 6 and 7 pass round in each direction.
    """
    left, right, spare = piles
    left_card = _any_card(left & movable, draws)
    right_card = _any_card(right & movable, draws >> _DRAW_BITS)
    way = draws >> 3 * _DRAW_BITS
    if way < 4 or not spare:
        # Now and then stand still, or an even number of swaps would always undo itself on the last trick.
        swapped = left_card | right_card if left_card and right_card and (way or spare) else 0
        return left ^ swapped, right ^ swapped, spare
    spare_card = _any_card(spare & movable, draws >> 2 * _DRAW_BITS)
    if not spare_card or not (left_card or way == 5) or not (right_card or way == 4):
        return piles  # a pile that this way needs has no card to move
    if way == 4:
        return left ^ left_card ^ spare_card, right, spare ^ spare_card ^ left_card
    if way == 5:
        return left, right ^ right_card ^ spare_card, spare ^ spare_card ^ right_card
    if way == 6:
        return left ^ left_card ^ right_card, right ^ right_card ^ spare_card, spare ^ spare_card ^ left_card
    return left ^ left_card ^ spare_card, right ^ right_card ^ left_card, spare ^ spare_card ^ right_card


@inlined
def _misplaced(constraints: Constraints, piles: Hidden) -> int:
    """Counts the cards that are in a pile where the constraints do not allow them."""
    on_left, on_right, in_spare = constraints.allowed
    return count(piles[0] & ~on_left | piles[1] & ~on_right | piles[2] & ~in_spare)


@inner
def _first_layout(constraints: Constraints, hidden: Pile) -> Hidden:
    """Returns a layout that meets the constraints, by dealing in order and repairing that with the walk's steps.

    With only three piles, some step always helps.
    """
    left = bottom(hidden, constraints.sizes[0])
    right = bottom(hidden ^ left, constraints.sizes[1])
    piles = left, right, hidden ^ left ^ right
    for _ in range(MAX_REPAIR_STEPS):
        if not _misplaced(constraints, piles):
            break
        tried = _neighbour(piles, hidden, random.getrandbits(3 * _DRAW_BITS + 3))
        piles = tried if _misplaced(constraints, tried) <= _misplaced(constraints, piles) else piles
    return piles


@compiled
def draw_layouts(constraints: Constraints, now: Position, seed: int, layouts: Layouts, weights: Floats) -> None:
    """Fills in the cards of each of `layouts`, and the `weights` that undo the steering by `UNLIKELY_CARD`."""
    random.seed(seed)  # compiled code has a generator for each thread, so this disturbs nobody
    on_left, on_right, in_spare = constraints.allowed
    movable = on_left & on_right | (on_left | on_right) & in_spare  # the cards allowed in more than one pile
    left = next_seat(now.seat)
    piles = _first_layout(constraints, on_left | on_right | in_spare)
    odds = _log_odds(constraints, now, piles)
    for world in range(len(layouts)):
        for _ in range(STEPS_BETWEEN if world else FIRST_STEPS):
            draws = random.getrandbits(4 * _DRAW_BITS + 3)
            tried = _neighbour(piles, movable, draws >> _DRAW_BITS)
            if not _misplaced(constraints, tried):
                tried_odds = _log_odds(constraints, now, tried)
                if tried_odds - odds > _LOG_UNIFORM[draws & _DRAW_VALUES - 1]:
                    piles, odds = tried, tried_odds
        own = 0  # the seat's own cards that are still face down
        for _ in range(constraints.face_down):
            own |= _any_card(piles[2] ^ own, random.getrandbits(_DRAW_BITS))
        layouts[world, now.seat] = now.hands[now.seat] | own
        layouts[world, SPARE] = piles[2] ^ own | now.discards
        layouts[world, left], layouts[world, next_seat(left)] = piles[0], piles[1]
        weights[world] = np.exp(_unlikely_penalty(constraints, piles[0], piles[1]))
