"""Between the engine's views and moves, and the simulator's positions and choices."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from bot.computer.bits import CARDS, NOT_NAMED, NUMBERS, TRUMPS, pile_of, trump_set
from bot.computer.compiling import compiled
from bot.computer.learned.position import BID, DISCARD, GIVE, PLAY, POSITION, TAKE_KITTY, TRUMP, Positions
from bot.computer.learned.simulator import NAME, PASS, make
from bot.engine.cards import in_order
from bot.engine.deal import SEATS, Turn, highest_bid, highest_bidder, left_of
from bot.engine.exchange import Exchanging
from bot.engine.moves import Bid, Discard, Give, Kind, Move, Pass, Play, Trump
from bot.engine.ruleset import Step
from bot.engine.view import View

_STEPS = {Step.BID: BID, Step.NAME_TRUMP: TRUMP, Step.TAKE_KITTY: TAKE_KITTY, Step.DISCARD: DISCARD, Step.PLAY: PLAY}
_KINDS = {Kind.BID: BID, Kind.GIVE: GIVE, Kind.TRUMP: TRUMP, Kind.DISCARD: DISCARD, Kind.PLAY: PLAY}


def positions_in(view: View) -> Positions:
    """The position before each card played so far, and last the present one. Only the seat's own cards are placed."""
    positions = np.repeat(_before_any_card(view), len(plays := view.plays) + 1)
    _replay(positions, np.array([NUMBERS[card] for _, card in plays], np.int64))
    positions["hands"][-1, view.seat] = pile_of(view.hand)
    return positions


@compiled
def _replay(positions: Positions, cards: NDArray[np.int64]) -> None:
    for number, card in enumerate(cards):
        positions[number + 1] = positions[number]
        make(positions[number + 1], card)


def _before_any_card(view: View) -> Positions:
    rules, turn = view.rules, view.my_turn
    assert turn is not None
    exchanges = [phase for phase in rules.phases if isinstance(phase, Exchanging)]
    stages = [_STEPS[p.step] if p.step else GIVE for p in rules.phases if p in exchanges or p.step in _STEPS]
    position = np.zeros(1, POSITION)
    at = position[0]
    at.stages[: len(stages)], at.stage, at.stages_done = stages, _KINDS[turn.kind], stages.index(_KINDS[turn.kind])
    at.targets, at.trumps = rules.targets, trump_set(turn.trumps or rules.trumps)
    at.in_pluses, at.binding_bids, at.must_beat = view.in_pluses, rules.binding_bids, rules.must_beat
    at.may_decline = any(phase.optional for phase in exchanges)
    at.leader = left_of(view.dealer)
    at.seat = at.leader if turn.kind is Kind.PLAY else turn.seat
    calls = {call.seat: call.bid or 0 for call in view.calls}
    at.calls, at.bid = [calls.get(seat, -1) for seat in SEATS], highest_bid(view.calls) or 0
    at.major = highest_bidder(view.calls, view.dealer) if view.major is None else view.major
    at.trump, at.discards = TRUMPS.index(view.trump) if view.trump else NOT_NAMED, pile_of(view.discards)
    for packet, trade in enumerate(view.trades):
        at.givers[packet], at.receivers[packet], at.owed[packet] = trade.giver, trade.receiver, trade.size
        at.gifts[packet] = 0 if trade.got else pile_of(trade.gave)
    at.packet = view.trades_made + np.count_nonzero(at.gifts)
    return position


def choices_in(view: View, move: Move) -> list[int]:
    assert view.turn is not None
    match move:
        case Play():
            return [NUMBERS[move.card]]
        case Give() | Discard():
            return [NUMBERS[card] for card in move.cards] + [PASS] * (len(move.cards) < view.turn.cards)
        case Trump():
            return [NAME + TRUMPS.index(move.choice)]
    return [PASS + (move.tricks if isinstance(move, Bid) else 0)]


def move_of(turn: Turn, choices: Collection[int]) -> Move:
    cards, last = in_order(CARDS[choice] for choice in choices if choice < NAME), max(choices)
    if cards:
        return Play(cards[0]) if turn.kind is Kind.PLAY else Give(cards) if turn.kind is Kind.GIVE else Discard(cards)
    return Trump(TRUMPS[last - NAME]) if last < PASS else Bid(last - PASS) if last > PASS else Pass()
