"""What the network is told of a position, and which choice each of its scores stands for.

A suit is its live cards from the top down, or in misère from the bottom up, so that cards close up as others go.
"""

import numpy as np
from numpy.typing import NDArray

from bot.computer.bits import MISERE, NO_TRUMP, NOT_NAMED, count, highest, lowest, suit_of, whole_suit
from bot.computer.compiling import Floats, compiled, inner
from bot.computer.learned import position
from bot.computer.learned.position import BID, DISCARD, GIVE, PLAY, TRUMP, Position, Positions, role_of, target_of
from bot.computer.learned.simulator import NAME, PASS
from bot.engine.bidding import LOWEST_BID
from bot.engine.cards import RANKS
from bot.engine.deal import KITTY, TRICKS

Options = NDArray[np.int64]  # the choice for each score, or -1

PLACES = len(RANKS)  # for the live cards of a suit
MARKS = 6  # flags for each card, which say where it is or cannot be
SUIT_INPUTS = PLACES * MARKS + 22  # the cards' marks, and then figures for the suit as a whole
TABLE_INPUTS = 52
IS_TRUMP = PLACES * MARKS  # the index of the first of those figures, which says whether the suit is trump
SUIT_SCORES = PLACES + 1  # each card, then naming it trump
OTHER_SCORES = 7  # no trump, misère, a pass, the three least bids, and the top one
SCORES = 4 * SUIT_SCORES + OTHER_SCORES


def observed(positions: Positions, *, face_up: bool = False) -> tuple[Floats, Floats, Options]:
    """Returns the network's inputs for each suit and for the table, and the choice that each score stands for.

    Only training's critic sees the cards `face_up`.
    """
    size = len(positions)
    suits = np.empty((size, 4, SUIT_INPUTS), "f4")
    tables = np.empty((size, TABLE_INPUTS), "f4")
    options = np.empty((size, SCORES), "i8")
    _observe_all(positions, face_up, suits, tables, options)
    return suits, tables, options


@compiled
def _observe_all(positions: Positions, face_up: bool, suits: Floats, tables: Floats, options: Options) -> None:
    for row in range(len(positions)):
        _observe(positions[row], face_up, suits[row], tables[row], options[row])


@inner
def _observe(at: Position, face_up: bool, suits: Floats, table: Floats, options: Options) -> None:
    """Fills in one position's inputs and options. The trained weights depend on the order of the inputs."""
    suits[:], table[:], options[:] = 0, 0, -1
    left, right = (at.seat + 1) % 3, (at.seat + 2) % 3
    hand = position.hand_of(at)
    hidden = position.unseen(at)
    cards = 0 if at.stage in (BID, TRUMP) else position.distinct(at, position.legal(at, hand), hidden)
    # The cards on the table, each as a pile that is empty until it has been played.
    first, second = (at.on_table > 0) << at.trick[0], (at.on_table > 1) << at.trick[1]
    put_aside = at.gifts[0] | at.gifts[1] | (at.discards if at.seat == at.major else 0)
    marks = (hand, hidden & at.lacks[left], hidden & at.lacks[right], hidden, first, second)
    if face_up:
        marks = (at.hands[at.seat], at.hands[left], at.hands[right], at.kitty, first, second)
    for suit in range(4):
        whole = whole_suit(suit)
        row = suits[suit]
        live = whole & (marks[0] | marks[1] | marks[2] | marks[3] | first | second)
        for place in range(count(live)):
            card = lowest(live) if at.trump == MISERE else highest(live)
            live ^= 1 << card
            for mark in range(MARKS):
                row[place * MARKS + mark] = marks[mark] >> card & 1
            options[suit * SUIT_SCORES + place] = card if cards >> card & 1 else -1
        may_name = at.trump == NOT_NAMED and at.trumps >> suit & 1 == 1
        options[suit * SUIT_SCORES + PLACES] = NAME + suit if may_name and at.stage == TRUMP else -1
        is_led = at.on_table > 0 and suit == suit_of(at.trick[0])
        is_void = marks[0] & whole == 0
        voids = at.lacks[left] & whole == whole, at.lacks[right] & whole == whole
        for number, flag in enumerate((suit == at.trump, may_name, is_led, is_void, voids[0], voids[1])):
            row[IS_TRUMP + number] = flag
        for number, pile in enumerate((marks[0], marks[1], marks[2], marks[3], put_aside, first | second, cards)):
            row[IS_TRUMP + 6 + number] = count(pile & whole) / 3
        for step in range(3):  # how many of the suit each seat has led, thrown and followed with
            for number, pile in enumerate((at.leads, at.throws, ~(at.leads | at.throws))):
                row[IS_TRUMP + 13 + 3 * step + number] = count(at.played[(at.seat + step) % 3] & pile & whole) / 2
    _observe_table(at, table)
    _other_options(at, options[4 * SUIT_SCORES :])


@inner
def _observe_table(at: Position, table: Floats) -> None:
    """Fills in the inputs that belong to no suit: the stage, the rules, and each seat's bid, trades and target."""
    tricks_left = TRICKS - count(at.gone) // 3
    # One-hot: the stage, the seat's role, the cards on the table, and before play the seat's place from the leader.
    table[at.stage] = table[5 + role_of(at, at.seat)] = table[8 + at.on_table] = 1
    table[11 + (at.seat + 3 - at.leader) % 3] = at.stage != PLAY
    table[14] = tricks_left / 8
    table[15] = (at.owed[at.packet] - count(at.gifts[at.packet])) / 2 if at.stage == GIVE else 0
    table[16] = (KITTY - count(at.discards)) / 2 if at.stage == DISCARD else 0
    unnamed = at.trumps * (at.trump == NOT_NAMED)
    flags = (
        at.trump == NO_TRUMP,
        at.trump == MISERE,
        unnamed >> NO_TRUMP & 1 == 1,
        unnamed >> MISERE & 1 == 1,
        at.must_beat == 1,
        at.in_pluses == 1,
        at.binding_bids == 1,
        at.may_decline == 1 and at.stage != PLAY,
        at.stage == DISCARD and count(at.hands[at.seat] | at.discards) == TRICKS,  # the kitty is still to come
        at.stage == GIVE and at.receivers[at.packet] == (at.seat + 1) % 3,
        at.on_table == 2 and at.best == at.trick[0],
    )
    for number, flag in enumerate(flags):
        table[17 + number] = flag
    for step in range(3):
        seat = (at.seat + step) % 3
        row = table[28 + 8 * step :]
        row[0] = at.calls[seat] == 0  # it passed
        row[1] = max(at.calls[seat] - LOWEST_BID + 1, 0) / 4
        for packet in range(2):  # the cards that it gives in trades, less those that it is given
            row[2] += at.owed[packet] * (int(at.givers[packet] == seat) - int(at.receivers[packet] == seat)) / 3
        if at.in_pluses:  # otherwise every trick counts the same
            needed = target_of(at, seat) - at.taken[seat]
            row[3], row[4], row[5], row[6] = needed <= 0, needed == 1, needed == 2, needed > tricks_left
            row[7] = min(max(needed / tricks_left, 0), 1) * 2


@inner
def _other_options(at: Position, options: Options) -> None:
    """Fills in the options that belong to no suit: no trump, misère, a pass and the bids."""
    for number, trump in enumerate((NO_TRUMP, MISERE)):
        options[number] = NAME + trump if at.stage == TRUMP and at.trumps >> trump & 1 else -1
    options[2] = PASS if at.stage == BID or (at.stage == GIVE and at.may_decline) else -1
    if at.stage == BID:
        least = max(at.bid + 1, LOWEST_BID)
        is_last = (at.seat + 1) % 3 == at.leader  # the last to call need never bid more than the least
        for number, bid in enumerate((least, least + 1, least + 2, TRICKS)):
            if number == 0 or (not is_last and least < bid < TRICKS + (number == 3)):
                options[3 + number] = PASS + bid
