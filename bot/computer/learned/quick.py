"""A far smaller network that copies other players' cards. It plays the rollouts, and explains past plays.

A card's hidden layer is the sum of a few rows of weights, looked up by what the card is like. Each style has a row
that turns the hidden layer into a logit.
"""

from itertools import accumulate
from math import prod

import numpy as np

from bot.computer.bits import MISERE, NO_TRUMP, SUIT_WIDTH, Pile, count, highest, holding, lowest, suit_of, trump_cards
from bot.computer.compiling import Floats, inlined
from bot.computer.learned.position import Position, distinct, legal, next_seat, role_of, unseen, winning

PLAIN, SHARP, LOOSE = STYLES = range(3)  # copies of `normal` and of the network, and a blend for everyone else
# Each style's parts of the two that are learnt. Smaller weights leave more to noise and to chance.
BLENDS = ((0.35, 0.0), (0.0, 0.9), (0.1, 0.4))
NOISE_STEP = 0.25  # what each of a card's eight levels of noise adds to its logit

WIDTH = 32
# Leading; following second or third; void second or third. Each for a side suit, a trump, no trump and misère.
SITUATIONS = 5 * 4
# The sizes of the digits of each table's index, in the order that they are used. The styles' rows come first.
TABLES = ((3,), (5, 5, 5), (8, 10), (8, 9), (3, 9, 2, 2), (8, 5), (2,) * 7, (7, 4, 2, 2), (7, 4, 3, 2))
_STARTS = tuple(accumulate(map(prod, TABLES)))
ROWS = _STARTS[-1]  # for each situation

Rows = tuple[int, ...]  # the first of the situation, then one from each table


def aligned(rows: Floats) -> Floats:
    """Returns the weights as a flat array that starts on a cache line, so that a row takes two lines, not three."""
    room = np.empty(rows.size + 16, "f4")
    start = -room.ctypes.data % 64 // 4  # in floats, to the next multiple of 64 bytes
    return np.concatenate([rows.ravel()], out=room[start : start + rows.size])


def blended(copies: Floats) -> Floats:
    """Returns the weights with each style's row mixed from the two learnt ones, as `BLENDS` says."""
    rows = copies.copy()
    rows[:, : len(STYLES)] = np.array(BLENDS) @ copies[:, [PLAIN, SHARP]]
    return rows


@inlined
def _threat(at: Position, seat: int, suit: int, hidden: Pile) -> int:
    """Returns 0 if `seat` may follow `suit`, 1 if it cannot, and 2 if it cannot and might ruff."""
    may_ruff = (trump_cards(at.trump) & hidden != 0) & (trump_cards(at.trump) & ~at.lacks[seat] != 0)
    return (holding(hidden & ~at.lacks[seat], suit) == 0) << may_ruff


@inlined
def _best_three(mine: int, theirs: int, is_misere: bool) -> int:
    """Returns three base-5 digits: for each of a holding's best three cards, how many of `theirs` are better.

    A count stops at 3, and 4 means that the holding has no such card.
    """
    index = 0
    for _ in range(3):
        card = lowest(mine | 1 << SUIT_WIDTH) if is_misere else highest(mine | 1)
        better = count(theirs & (1 << card) - 1 if is_misere else theirs >> card)
        index = index * 5 + (min(better, 3) if mine else 4)
        mine &= ~(1 << card)
    return index


@inlined
def rows_for(at: Position, hand: Pile, hidden: Pile, card: int) -> Rows:
    """Returns the rows of weights that describe playing this card.

    Inference caches logits, so anything more that this reads of the two piles must go into its key too.
    """
    return _card_rows(at, hand, hidden, card, _suit_rows(at, hand, hidden, suit_of(card)))


@inlined
def _suit_rows(at: Position, hand: Pile, hidden: Pile, suit: int) -> Rows:
    """Returns the rows that all of a suit's cards share.

    After the situation's first row, they describe: the best three cards, the suit's length, the trumps, the seat's role
    and the threat of a ruff, how far the deal has gone and the rivals that could win, and who has led or thrown the
    suit.
    """
    mine, theirs = holding(hand, suit), holding(hidden, suit)
    trumps = trump_cards(at.trump)
    left, right = next_seat(at.seat), next_seat(next_seat(at.seat))
    contested = suit_of(at.trick[0]) if at.on_table and suit == at.trump else suit
    order = at.on_table + 2 * ((at.on_table > 0) & (suit != suit_of(at.trick[0])))
    suit_kind = 2 + (at.trump == MISERE) if at.trump >= NO_TRUMP else suit == at.trump
    first = (order * 4 + suit_kind) * ROWS

    threats = _threat(at, left, suit, hidden) * 3 + _threat(at, right, suit, hidden)
    if contested != suit:
        threats = (holding(at.lacks[left], contested) & 1) * 3 + (holding(at.lacks[right], contested) & 1)
    leader_ahead = (at.on_table == 2) & (at.best == at.trick[0])
    history = int(holding(at.played[at.seat] & at.leads, suit) != 0)
    for seat in (left, right):
        led, thrown = holding(at.played[seat] & at.leads, suit), holding(at.played[seat] & at.throws, suit)
        history = history << 3 | (led != 0) << 2 | (thrown != 0) << 1 | (trumps & ~at.lacks[seat] == 0)

    return (
        first,
        first + _STARTS[0] + _best_three(mine, theirs, at.trump == MISERE),
        first + _STARTS[1] + (min(count(mine), 8) - 1) * 10 + min(count(theirs), 9),
        first + _STARTS[2] + min(count(hand & trumps), 7) * 9 + min(count(hidden & trumps), 8),
        first + _STARTS[3] + ((role_of(at, at.seat) * 9 + threats) * 2 + at.must_beat) * 2 + leader_ahead,
        first + _STARTS[4] + count(at.played[at.seat]) // 2 * 5 + min(count(theirs & holding(winning(at), suit)), 4),
        first + _STARTS[5] + history,
    )


@inlined
def _card_rows(at: Position, hand: Pile, hidden: Pile, card: int, suit_rows: Rows) -> Rows:
    """Returns `suit_rows` and two more for the card itself: one for the cards above it, and one for those below."""
    suit, rank = suit_of(card), card & SUIT_WIDTH - 1
    mine, theirs = holding(hand, suit), holding(hidden, suit)
    ahead = holding(winning(at), suit)
    lower = mine & (1 << rank) - 1  # the seat's own cards below this one
    above = theirs >> rank  # the unseen cards above it
    goes_ahead = ahead >> rank & 1
    equals = min(count(mine >> rank & (above & -above) - 1) - 1, 2)
    higher = min(count(above), 6) * 4 + min(count(mine >> rank) - 1, 3)
    beneath = min(count(theirs) - count(above), 6) * 4 + min(count(lower), 3)
    from_above = suit_rows[0] + _STARTS[6] + (higher * 2 + goes_ahead) * 2 + (lower & ahead == 0)
    from_below = suit_rows[0] + _STARTS[7] + (beneath * 3 + equals) * 2 + goes_ahead
    return (*suit_rows, from_above, from_below)


@inlined
def logit(quick: Floats, rows: Rows, style: int) -> float:
    """Returns the log of how likely a player of this style is to choose the card, give or take a constant."""
    total = np.float32(0)
    for unit in range(WIDTH):
        # The indices are unsigned, which spares the check for an index from the end.
        level = np.float32(0)
        for table in range(1, len(rows)):
            level += quick[np.uint64(rows[table] * WIDTH + unit)]
        total += max(level, np.float32(0)) * quick[np.uint64((rows[0] + style) * WIDTH + unit)]
    return float(total)


@inlined
def quick_card(quick: Floats, at: Position, style: int, noise: int) -> int:
    """Returns the card that a player of this style is likeliest to play.

    `noise` is random bits, which add a little to each card's logit. Pass 0 for none.
    """
    hand = at.hands[at.seat]
    hidden = unseen(at)
    cards = distinct(at, legal(at, hand), hidden)
    best, most = lowest(cards), -np.inf
    cards *= cards & cards - 1 != 0  # emptied if there is only one, since a forced card needs no thought
    while cards:
        suit = suit_of(lowest(cards))
        suit_rows = _suit_rows(at, hand, hidden, suit)
        while holding(cards, suit):
            card = lowest(cards)
            cards &= cards - 1
            rows = _card_rows(at, hand, hidden, card, suit_rows)
            value = logit(quick, rows, style) + NOISE_STEP * (noise >> card & 7)
            best, most = (card, value) if value > most else (best, most)
    return best
