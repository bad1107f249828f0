"""Draws worlds that fit the clues: a first layout that is merely possible, then a random walk by swapping cards.

The walk is Metropolis's. It never breaks a hard clue, and lingers where the bids, trump and discards make sense.
"""

import random

import numpy as np
from numpy.typing import NDArray

from bot.computer.bits import SUIT_WIDTH, Pile, count, highest, holding
from bot.computer.hands import ACE_BIT, JACK_BIT, KING_BIT, QUEEN_BIT
from bot.computer.search.clues import NOBODY, SPARE, Clues, Hidden
from bot.computer.search.compiling import compiled, inlined, inner
from bot.computer.search.instinct import SHARES, any_styles
from bot.computer.search.position import next_seat

Layouts = NDArray[np.int64]  # a row for each world: the three hands by seat, the spare pile, styles and quirks
STYLES = SPARE + 1
QUIRKS = STYLES + 1
COLUMNS = QUIRKS + 1

FIRST_STEPS = 400
STEPS_BETWEEN = 12

# Log odds against a Sergeant Major having made these choices.
DISCARDED_POINT = 1.2
DISCARDED_TRUMP = 4.0
KEPT_LOWER = 1.0  # for each card kept below a discard of its suit
KEPT_AFTER_DISCARDING = 0.35  # for each card left in a suit that it discarded from
LONGER_THAN_TRUMPS = 1.6  # for each card by which a side suit was longer
AS_LONG_AS_TRUMPS = 0.6

# Log odds against each shunned card. This only steers the walk toward worlds that inference will favour.
SHUNNED = 1.5

# One call of the generator gives a step of the walk four dice of this many bits, and three bits more.
_DIE = 15
_FACES = 1 << _DIE
_LOG_ROLLS = np.log((np.arange(_FACES) + 0.5) / _FACES).astype(np.float32)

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
def _oddness(kept: Pile, discards: Pile, trump: int) -> float:
    """How strange it would be to name this trump and make these discards."""
    trumps = count(holding(kept, trump))
    oddness = DISCARDED_POINT * _points(discards) + DISCARDED_TRUMP * count(holding(discards, trump))
    for suit in range(4):
        held, thrown = holding(kept, suit), holding(discards, suit)
        oddness += KEPT_LOWER * count(held & (1 << highest(thrown | 1)) - 1)
        oddness += KEPT_AFTER_DISCARDING * min(count(held), 4) * (thrown != 0)
        excess = count(held | thrown) - trumps
        oddness += (suit != trump) * (LONGER_THAN_TRUMPS * max(excess, 0) + AS_LONG_AS_TRUMPS * (excess >= 0))
    return oddness


@inlined
def shunning(clues: Clues, left: Pile, right: Pile) -> float:
    return SHUNNED * count(left & clues.shunned[0] | right & clues.shunned[1])


@inner
def _log_odds(clues: Clues, piles: Hidden) -> float:
    left, right, spare = piles
    odds = clues.leans[0] * _points(left) + clues.leans[1] * _points(right) - shunning(clues, left, right)
    if clues.major_side != NOBODY:
        odds -= _oddness((right if clues.major_side else left) | clues.major_played, spare, clues.trump)
    return odds


@inlined
def _any_card(pile: Pile, dice: int) -> Pile:
    """The card of the pile that the lowest die picks, as a pile; an empty pile gives an empty one.

    A binary search without branches, since a loop of random length mispredicts at every step of the walk.
    """
    nth, place = (dice & _FACES - 1) * count(pile) >> _DIE, 0
    for width in (32, 16, 8, 4, 2, 1):
        place += width * (count(pile & ~(-1 << place + width)) <= nth)
    return pile & 1 << place


@inner
def _can_finish(clues: Clues, piles: Hidden) -> bool:
    """Hall's condition: every group of piles has room for the loose cards that can go nowhere else."""
    loose = clues.hidden & ~(piles[0] | piles[1] | piles[2])
    for group in range(8):
        confined, room = loose, 0
        for pile in range(3):
            if group >> pile & 1:
                room += clues.sizes[pile] - count(piles[pile])
            else:
                confined &= ~clues.allowed[pile]
        if count(confined) > room:
            return False
    return True


@inner
def _first_layout(clues: Clues) -> Hidden:
    piles, loose = (0, 0, 0), clues.hidden
    while loose:
        card = _any_card(loose, random.getrandbits(_DIE))
        loose ^= card
        for pile in range(3):
            tried = (piles[0] | card * (pile == 0), piles[1] | card * (pile == 1), piles[2] | card * (pile == 2))
            if card & clues.allowed[pile] and _can_finish(clues, tried):
                piles = tried
                break
    return piles


@inlined
def _neighbour(piles: Hidden, movable: Pile, dice: int) -> Hidden:
    """Swap cards between two piles, or pass them round all three, which some clues leave as the only way on."""
    left, right, spare = piles
    a, b, way = _any_card(left & movable, dice), _any_card(right & movable, dice >> _DIE), dice >> 3 * _DIE
    if way < 4 or not spare:
        # Now and then stand still, or an even number of swaps would always undo itself on the last trick.
        swapped = a | b if a and b and (way or spare) else 0
        return left ^ swapped, right ^ swapped, spare
    c = _any_card(spare & movable, dice >> 2 * _DIE)
    if way == 4:
        return left ^ a ^ c, right, spare ^ c ^ a
    if way == 5:
        return left, right ^ b ^ c, spare ^ c ^ b
    if way == 6:
        return left ^ a ^ b, right ^ b ^ c, spare ^ c ^ a
    return left ^ a ^ c, right ^ b ^ a, spare ^ c ^ b


@inlined
def _fits(clues: Clues, piles: Hidden) -> bool:
    left, right, spare = piles
    misplaced = left & ~clues.allowed[0] | right & ~clues.allowed[1] | spare & ~clues.allowed[2]
    return not misplaced and count(left) == clues.sizes[0] and count(right) == clues.sizes[1]


@compiled
def draw_layouts(clues: Clues, seed: int, layouts: Layouts) -> None:
    """Fill `layouts`. Compiled code has a generator for each thread, so seeding it disturbs nobody."""
    random.seed(seed)
    piles = _first_layout(clues)
    odds = _log_odds(clues, piles)
    left = next_seat(clues.seat)
    on_left, on_right, in_spare = clues.allowed
    movable = on_left & on_right | (on_left | on_right) & in_spare
    for world in range(len(layouts)):
        for _ in range(STEPS_BETWEEN if world else FIRST_STEPS):
            dice = random.getrandbits(4 * _DIE + 3)
            tried = _neighbour(piles, movable, dice >> _DIE)
            if _fits(clues, tried):
                tried_odds = _log_odds(clues, tried)
                if tried_odds - odds > _LOG_ROLLS[dice & _FACES - 1]:
                    piles, odds = tried, tried_odds
        layouts[world, clues.seat] = clues.hand
        layouts[world, left] = piles[0]
        layouts[world, next_seat(left)] = piles[1]
        layouts[world, SPARE] = piles[2] | clues.discards
        layouts[world, STYLES] = any_styles(clues.seat, SHARES, SHARES)
        layouts[world, QUIRKS] = random.getrandbits(63)
