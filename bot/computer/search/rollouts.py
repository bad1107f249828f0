"""Plays a deal to its end in each world."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from bot.computer.bits import NOT_NAMED, lowest
from bot.computer.compiling import Floats, compiled, inner
from bot.computer.evaluation import best_call, best_discards, best_gifts, best_trump
from bot.computer.learned.network import weights
from bot.computer.learned.position import BID, GIVE, OVER, PLAY, TRUMP, Position, Positions, hand_of, legal, next_seat
from bot.computer.learned.quick import aligned, blended, quick_card
from bot.computer.learned.simulator import NAME, PASS, make, play
from bot.computer.search.constraints import SPARE
from bot.computer.search.sampler import NOISE, STYLE, Layouts
from bot.engine.bidding import LOWEST_BID

Tables = tuple[Floats, Floats]  # the quick network's weights for the opponents, and for the searching seat


@cache
def opponents_weights() -> Floats:
    """Returns the quick network's weights for any seat that is not searching."""
    return aligned(blended(weights()["copies"]))


@compiled
def play_out(tables: Tables, ends: Positions, choices: NDArray[np.int64], layouts: Layouts) -> None:
    """Makes `choices` in each world, and plays the deal out.

    Each of `ends` is passed in as the present position, and is changed in place to how that world ends.
    """
    for world in range(len(layouts)):
        at, layout = ends[world], layouts[world]
        seat = at.seat
        for other in range(3):
            at.hands[other] = layout[other]
        at.kitty, at.discards = (0, layout[SPARE]) if at.stage == PLAY else (layout[SPARE] & ~at.discards, at.discards)
        for choice in choices:
            make(at, choice)
        prepare(at)
        finish(tables, at, seat, layout)


@inner
def finish(tables: Tables, at: Position, seat: int, layout: Layouts) -> None:
    """Plays the remaining cards with the quick network. `seat` is the one that is searching.

    The other seats have noise, or the search would lay traps that only this exact model of them falls into.
    """
    while at.stage != OVER:
        quick, noise = (tables[1], 0) if at.seat == seat else (tables[0], layout[NOISE])
        play(at, quick_card(quick, at, layout[STYLE + at.seat], noise))


@inner
def prepare(at: Position) -> None:
    """Makes any moves that remain before the first lead, as most people would make them."""
    while at.stage != PLAY and at.stage != OVER:
        _usual_move(at)


@inner
def _usual_move(at: Position) -> None:
    """Makes the next bid, trump, gift or discard by the rules of thumb in `evaluation`."""
    hand = hand_of(at)
    packet = at.packet
    if at.stage == BID:
        calls_made = (at.seat + 3 - at.leader) % 3
        right_has_bid = at.bid > 0 and next_seat(at.major) == at.seat
        least = max(at.bid + 1, LOWEST_BID)
        make(at, PASS + best_call(hand, at.trumps, calls_made, least, right_has_bid, at.binding_bids == 1))
    elif at.stage == TRUMP:
        make(at, NAME + best_trump(hand, at.trumps))
    else:
        trump = best_trump(hand, at.trumps) if at.trump == NOT_NAMED else at.trump
        cards = best_gifts(legal(at, hand), at.owed[packet]) if at.stage == GIVE else best_discards(hand, trump)
        while cards:
            make(at, lowest(cards))
            cards &= cards - 1
        if at.stage == GIVE and at.packet == packet:
            make(at, PASS)  # it has nothing more that it may give
