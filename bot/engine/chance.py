"""Moves drawn from a source of randomness that the caller supplies."""

from collections.abc import Iterator
from random import Random

from bot.engine.cards import DECK, in_order
from bot.engine.game import Game
from bot.engine.moves import Bid, Discard, Give, Kind, Move, NewDeal, Pass, Play, Trump
from bot.engine.ruleset import RuleSet
from bot.engine.view import View, view_of


def shuffled(rng: Random) -> NewDeal:
    """Returns the move that deals a freshly shuffled deck."""
    return NewDeal(tuple(rng.sample(DECK, len(DECK))))


def random_move(view: View, rng: Random) -> Move:
    """Returns a random legal move for the seat whose turn it is."""
    turn = view.my_turn
    assert turn is not None
    match turn.kind:
        case Kind.BID:
            return Pass() if rng.random() < 0.5 else Bid(rng.choice(turn.bids))
        case Kind.GIVE:
            size = turn.cards
            if turn.may_pass:
                size = rng.randint(0, min(turn.cards, len(view.legal_cards)))
            return Give(in_order(rng.sample(view.legal_cards, size))) if size else Pass()
        case Kind.DISCARD:
            return Discard(in_order(rng.sample(view.hand, turn.cards)))
        case Kind.TRUMP:
            return Trump(rng.choice(turn.trumps))
        case _:
            return Play(rng.choice(view.legal_cards))


def random_turns(rules: RuleSet, rng: Random) -> Iterator[View]:
    """Plays one deal at random, and yields the view of the seat to act before each move."""
    game = Game(rules, 0).after(shuffled(rng))
    while game.turn:
        view = view_of(game, game.turn.seat)
        yield view
        game = game.after(random_move(view, rng))
