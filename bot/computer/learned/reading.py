"""Converts the engine's views and moves to the simulator's positions and choices, and back."""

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
from bot.engine.ruleset import RuleSet, Step
from bot.engine.view import View

_STAGE_OF_STEP = {
    Step.BID: BID,
    Step.NAME_TRUMP: TRUMP,
    Step.TAKE_KITTY: TAKE_KITTY,
    Step.DISCARD: DISCARD,
    Step.PLAY: PLAY,
}
_STAGE_OF_KIND = {Kind.BID: BID, Kind.GIVE: GIVE, Kind.TRUMP: TRUMP, Kind.DISCARD: DISCARD, Kind.PLAY: PLAY}


def positions_in(view: View) -> Positions:
    """Returns the position before each card played so far, and last the present one.

    Only the present one has a hand filled in, and that is the seat's own.
    """
    plays = view.plays
    positions = np.repeat(_before_any_card(view), len(plays) + 1)
    _replay(positions, np.array([NUMBERS[card] for _, card in plays], np.int64))
    positions["hands"][-1, view.seat] = pile_of(view.hand)
    return positions


@compiled
def _replay(positions: Positions, cards: NDArray[np.int64]) -> None:
    for number, card in enumerate(cards):
        positions[number + 1] = positions[number]
        make(positions[number + 1], card)


def _before_any_card(view: View) -> Positions:
    """Returns an array of one position: the deal as it is now or, if play has begun, as it was at the first lead."""
    rules, turn = view.rules, view.my_turn
    assert turn is not None
    position = np.zeros(1, POSITION)
    at = position[0]

    stages = _stages_of(rules)
    at.stages[: len(stages)] = stages
    at.targets = rules.targets
    at.trumps = trump_set(turn.trumps or rules.trumps)
    at.in_pluses = view.in_pluses
    at.binding_bids = rules.binding_bids
    at.must_beat = rules.must_beat
    at.may_decline = any(isinstance(phase, Exchanging) and phase.optional for phase in rules.phases)
    at.leader = left_of(view.dealer)

    at.stage = _STAGE_OF_KIND[turn.kind]
    at.stages_done = stages.index(_STAGE_OF_KIND[turn.kind])
    at.seat = at.leader if turn.kind is Kind.PLAY else turn.seat
    calls = {call.seat: call.bid or 0 for call in view.calls}
    at.calls = [calls.get(seat, -1) for seat in SEATS]
    at.bid = highest_bid(view.calls) or 0
    at.major = highest_bidder(view.calls, view.dealer) if view.major is None else view.major
    at.trump = TRUMPS.index(view.trump) if view.trump else NOT_NAMED
    at.discards = pile_of(view.discards)

    for packet, trade in enumerate(view.trades):
        at.givers[packet] = trade.giver
        at.receivers[packet] = trade.receiver
        at.owed[packet] = trade.size
        at.gifts[packet] = 0 if trade.got else pile_of(trade.gave)
    at.packet = view.trades_made + np.count_nonzero(at.gifts)
    return position


def _stages_of(rules: RuleSet) -> list[int]:
    """Returns the simulator's stages for these rules, in order. Some of the engine's phases need none."""
    stages = []
    for phase in rules.phases:
        if phase.step in _STAGE_OF_STEP:
            stages.append(_STAGE_OF_STEP[phase.step])
        elif isinstance(phase, Exchanging):
            stages.append(GIVE)
    return stages


def choices_in(view: View, move: Move) -> list[int]:
    """Returns the simulator's choices that make up a move."""
    assert view.turn is not None
    match move:
        case Play():
            return [NUMBERS[move.card]]
        case Give() | Discard():
            cards = [NUMBERS[card] for card in move.cards]
            return [*cards, PASS] if len(cards) < view.turn.cards else cards
        case Trump():
            return [NAME + TRUMPS.index(move.choice)]
    return [PASS + (move.tricks if isinstance(move, Bid) else 0)]


def move_of(turn: Turn, choices: Collection[int]) -> Move:
    """Returns the move that these choices make up. It is the inverse of `choices_in`."""
    cards = in_order(CARDS[choice] for choice in choices if choice < NAME)
    if cards:
        if turn.kind is Kind.PLAY:
            return Play(cards[0])
        return Give(cards) if turn.kind is Kind.GIVE else Discard(cards)
    choice = max(choices)
    if choice < PASS:
        return Trump(TRUMPS[choice - NAME])
    return Pass() if choice == PASS else Bid(choice - PASS)
