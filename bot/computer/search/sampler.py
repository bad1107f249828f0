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
STYLE = SPARE + 1
NOISE = STYLE + 3
COLUMNS = NOISE + 1

FIRST_STEPS = 400
STEPS_BETWEEN = 12
MOST_MENDING = 100_000  # steps; far more than any position needs, but compiled code cannot be interrupted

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
    """Four for an ace, down to one for a jack."""
    return (
        4 * count(pile & _TWOS << ACE_BIT)
        + 3 * count(pile & _TWOS << KING_BIT)
        + 2 * count(pile & _TWOS << QUEEN_BIT)
        + count(pile & _TWOS << JACK_BIT)
    )


@inlined
def _implausibility(kept: Pile, discards: Pile, trump: int, by_length: bool) -> float:
    """How strange it would be to name this trump and make these discards."""
    if trump == MISERE:
        return -MISERE_POINT * _points(discards)
    trumps = count(kept & trump_cards(trump))
    penalty = DISCARDED_POINT * _points(discards) + DISCARDED_TRUMP * count(discards & trump_cards(trump))
    for suit in range(4):
        held, thrown = holding(kept, suit), holding(discards, suit)
        penalty += KEPT_LOWER * count(held & (1 << highest(thrown | 1)) - 1)
        penalty += KEPT_AFTER_DISCARDING * min(count(held), 4) * (thrown != 0)
        excess, is_side_suit = count(held | thrown) - trumps, (suit != trump) & by_length
        penalty += is_side_suit * (LONGER_THAN_TRUMPS * max(excess, 0) + AS_LONG_AS_TRUMPS * (excess >= 0))
    return penalty


@inlined
def _unlikely_penalty(constraints: Constraints, left: Pile, right: Pile) -> float:
    return UNLIKELY_CARD * count(left & constraints.unlikely[0] | right & constraints.unlikely[1])


@inner
def _log_odds(constraints: Constraints, now: Position, piles: Hidden) -> float:
    left, right, spare = piles
    odds = constraints.biases[0] * _points(left) + constraints.biases[1] * _points(right)
    if now.stage == PLAY and now.major != now.seat:
        kept = (left if now.major == next_seat(now.seat) else right) | now.played[now.major]
        odds -= _implausibility(kept, spare, now.trump, constraints.trump_by_length)
    return odds - _unlikely_penalty(constraints, left, right)


@inlined
def _any_card(pile: Pile, draws: int) -> Pile:
    """The card of the pile that the lowest draw picks, as a pile; an empty pile gives an empty one.

    A binary search without branches, since a loop of random length mispredicts at every step of the walk.
    """
    nth, place = (draws & _DRAW_VALUES - 1) * count(pile) >> _DRAW_BITS, 0
    for width in (32, 16, 8, 4, 2, 1):
        place += width * (count(pile & ~(-1 << place + width)) <= nth)
    return pile & 1 << place


@inlined
def _neighbour(piles: Hidden, movable: Pile, draws: int) -> Hidden:
    """Swap cards between two piles, or pass them round all three, which some constraints leave as the only way on."""
    left, right, spare = piles
    a, b, way = (
        _any_card(left & movable, draws),
        _any_card(right & movable, draws >> _DRAW_BITS),
        draws >> 3 * _DRAW_BITS,
    )
    if way < 4 or not spare:
        # Now and then stand still, or an even number of swaps would always undo itself on the last trick.
        swapped = a | b if a and b and (way or spare) else 0
        return left ^ swapped, right ^ swapped, spare
    c = _any_card(spare & movable, draws >> 2 * _DRAW_BITS)
    if not c or not (a or way == 5) or not (b or way == 4):
        return piles
    if way == 4:
        return left ^ a ^ c, right, spare ^ c ^ a
    if way == 5:
        return left, right ^ b ^ c, spare ^ c ^ b
    if way == 6:
        return left ^ a ^ b, right ^ b ^ c, spare ^ c ^ a
    return left ^ a ^ c, right ^ b ^ a, spare ^ c ^ b


@inlined
def _misplaced(constraints: Constraints, piles: Hidden) -> int:
    on_left, on_right, in_spare = constraints.allowed
    return count(piles[0] & ~on_left | piles[1] & ~on_right | piles[2] & ~in_spare)


@inner
def _first_layout(constraints: Constraints, hidden: Pile) -> Hidden:
    """Any layout, mended by the walk's own steps. With only three piles, one of them always helps."""
    left = bottom(hidden, constraints.sizes[0])
    right = bottom(hidden ^ left, constraints.sizes[1])
    piles = left, right, hidden ^ left ^ right
    for _ in range(MOST_MENDING):
        if not _misplaced(constraints, piles):
            break
        tried = _neighbour(piles, hidden, random.getrandbits(3 * _DRAW_BITS + 3))
        piles = tried if _misplaced(constraints, tried) <= _misplaced(constraints, piles) else piles
    return piles


@compiled
def draw_layouts(constraints: Constraints, now: Position, seed: int, layouts: Layouts, weights: Floats) -> None:
    """Fill in the cards of `layouts`, and the `weights` that undo the steering."""
    random.seed(seed)  # compiled code has a generator for each thread, so this disturbs nobody
    on_left, on_right, in_spare = constraints.allowed
    movable, left = on_left & on_right | (on_left | on_right) & in_spare, next_seat(now.seat)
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
        own = 0
        for _ in range(constraints.face_down):
            own |= _any_card(piles[2] ^ own, random.getrandbits(_DRAW_BITS))
        layouts[world, now.seat], layouts[world, SPARE] = now.hands[now.seat] | own, piles[2] ^ own | now.discards
        layouts[world, left], layouts[world, next_seat(left)] = piles[0], piles[1]
        weights[world] = np.exp(_unlikely_penalty(constraints, piles[0], piles[1]))
