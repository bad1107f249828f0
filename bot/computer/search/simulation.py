"""One decision, set up for the compiled search: it draws worlds, and says how a move ends in each."""

from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.computer.bits import NO_SUIT, NUMBERS, SUITS, pile_of
from bot.computer.search.clues import clues_from
from bot.computer.search.inference import blank_memo, weigh
from bot.computer.search.instinct import load_weights
from bot.computer.search.position import OUTCOMES, Contract, Position, after, opening, redealt
from bot.computer.search.rollouts import Endings, Packet, Plan, after_card, after_plan
from bot.computer.search.sampler import COLUMNS, Layouts, draw_layouts
from bot.computer.search.stakes import stakes_of
from bot.engine.deal import SEATS, Call, left_of
from bot.engine.moves import Bid, Discard, Give, Kind, Move, Play, Trump
from bot.engine.rules.auction import highest_bidder, legal_bids
from bot.engine.view import View

DRAWS_PER_WORLD = 5  # once there are plays to explain, the likelier worlds are picked from a larger draw

_WEIGHTS = load_weights()


class Worlds(NamedTuple):
    layouts: Layouts
    shares: NDArray[np.float64]  # of the probability; they add up to one


class Simulation:
    def __init__(self, view: View) -> None:
        assert view.my_turn is not None
        self.view = view
        self.seat = view.my_turn.seat
        self.stakes = stakes_of(view)
        self._clues = clues_from(view)
        self._plays = np.array(_plays(view), np.int64)
        self._memo = blank_memo()
        if view.my_turn.kind is Kind.PLAY:
            self._start, self._now = _start(view), position_in(view)
            first = self._now.contract.major * OUTCOMES
            self._prizes = self.stakes.prizes[:, first : first + OUTCOMES].copy()

    def worlds(self, size: int, rng: Random) -> Worlds:
        """At most `size` worlds, in no particular order."""
        draws = size * DRAWS_PER_WORLD if len(self._plays) else size
        layouts, likelihoods = np.empty((draws, COLUMNS), np.int64), np.ones(draws)
        draw_layouts(self._clues, rng.getrandbits(32), layouts)
        if len(self._plays):
            seed = rng.getrandbits(32)
            weigh(_WEIGHTS, self._clues, self._start, self._plays, seed, self._memo, layouts, likelihoods)
        # Systematic resampling. A world picked twice is played once and counted twice.
        ladder = np.cumsum(likelihoods)
        rungs = (np.arange(size) + rng.random()) * ladder[-1] / size
        picked, times = np.unique(np.searchsorted(ladder[:-1], rungs), return_counts=True)
        # Neighbours on the walk are alike, and a race reads the worlds a stretch at a time.
        order = np.random.default_rng(rng.getrandbits(32)).permutation(len(picked))
        return Worlds(layouts[picked[order]], times[order] / size)

    def endings(self, move: Move, layouts: Layouts) -> Endings:
        """Indexes into the tables of `stakes`."""
        endings = np.empty(len(layouts), np.int64)
        if isinstance(move, Play):
            after_card(_WEIGHTS, self._prizes, self._now, NUMBERS[move.card], layouts, endings)
        else:
            after_plan(_WEIGHTS, _plan(self.view, move), layouts, endings)
        return endings


def position_in(view: View) -> Position:
    """The play so far. Only the seat's own hand is filled in."""
    now = _start(view)
    for card in _plays(view):
        now = after(now, card)
    first, second, third = (pile_of(view.hand) if seat == view.seat else 0 for seat in SEATS)
    return redealt(now, (first, second, third), now.contract.discards)


def _plays(view: View) -> list[int]:
    return [NUMBERS[card] for trick in (*view.tricks, view.trick) for card in trick.cards]


def _start(view: View) -> Position:
    """The first lead, with each hand holding just the cards it has played since."""
    assert view.major is not None
    assert view.trump is not None
    plays = [play for trick in (*view.tricks, view.trick) for play in trick.plays]
    first, second, third = (pile_of(card for player, card in plays if player == seat) for seat in SEATS)
    contract = Contract(view.major, SUITS.index(view.trump), pile_of(view.discards))
    return opening(contract, (first, second, third), left_of(view.dealer))


def _plan(view: View, move: Move) -> Plan:
    assert view.seat is not None
    bidding = view.major is None
    calls = (*view.calls, Call(view.seat, move.tricks if isinstance(move, Bid) else None)) if bidding else ()
    trump = move.suit if isinstance(move, Trump) else view.trump
    return Plan(
        seat=view.seat,
        leader=left_of(view.dealer),
        calls_made=len(calls) if bidding else len(SEATS),
        least_bid=legal_bids(calls).start,
        major=highest_bidder(calls, view.dealer) if view.major is None else view.major,
        has_bid=any(call.bid for call in calls),
        packets=_packets(view, move) if isinstance(move, Give) else (Packet(), Packet()),
        sees_kitty=bidding or bool(view.kitty),
        trump=NO_SUIT if trump is None else SUITS.index(trump),
        discards=pile_of(move.cards if isinstance(move, Discard) else view.discards),
    )


def _packets(view: View, move: Give) -> tuple[Packet, Packet]:
    """All the deal's trades. A giver has seen no return yet, so its worlds are dealt as they were before any."""
    assert view.turn is not None
    chosen = (view.seat, view.turn.receiver)
    packets = [
        Packet(t.giver, t.receiver, t.size, pile_of(move.cards if (t.giver, t.receiver) == chosen else t.gave))
        for t in view.trades
    ]
    return packets[0], packets[1] if len(packets) > 1 else Packet()
