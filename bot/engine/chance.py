"""Moves drawn from a source of randomness that the caller supplies."""

from random import Random

from bot.engine.cards import DECK, Suit, in_order
from bot.engine.moves import Bid, Discard, Give, Kind, Move, NewDeal, Pass, Play, Trump
from bot.engine.rules.auction import legal_bids
from bot.engine.view import View


def shuffled(rng: Random) -> NewDeal:
    return NewDeal(tuple(rng.sample(DECK, len(DECK))))


def random_move(view: View, rng: Random) -> Move:
    """Any legal move for the seat whose turn it is."""
    turn = view.my_turn
    assert turn is not None
    match turn.kind:
        case Kind.BID:
            return Pass() if rng.random() < 0.5 else Bid(rng.choice(legal_bids(view.calls)))
        case Kind.GIVE:
            return Give(in_order(rng.sample(view.hand, turn.cards)))
        case Kind.DISCARD:
            return Discard(in_order(rng.sample(view.hand, turn.cards)))
        case Kind.TRUMP:
            return Trump(rng.choice(list(Suit)))
        case _:
            return Play(rng.choice(view.legal_cards))
