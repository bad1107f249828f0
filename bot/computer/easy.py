"""The `easy` computer, which knows the rules of thumb, but often goes by the size of the cards alone."""

from operator import attrgetter
from random import Random

from bot.computer.evaluation import CHEAP_BID, OPENING_BID
from bot.computer.normal import normal_move
from bot.engine.cards import Card, in_order, of_suit
from bot.engine.moves import Bid, Discard, Give, Kind, Move, Pass, Play
from bot.engine.tricks import winners_among
from bot.engine.view import View

CARELESS_SHARE = 0.6  # the share of decisions made without thought
# The chances of two slips, within a careless decision.
FORGETS_TO_RUFF = 0.4
BIDS_BLINDLY = 0.5

_RANK = attrgetter("rank")


def easy_move(view: View, rng: Random) -> Move:
    turn = view.my_turn
    assert turn is not None
    if turn.kind is Kind.TRUMP or rng.random() >= CARELESS_SHARE:
        return normal_move(view)
    if turn.kind is Kind.BID:
        is_cheap = turn.bids[0] <= (OPENING_BID if view.rules.binding_bids else CHEAP_BID)
        return Bid(turn.bids[0]) if rng.random() < BIDS_BLINDLY and is_cheap else Pass()
    if turn.kind is Kind.PLAY:
        return Play(_hasty_card(view, rng) if view.wants_tricks else min(view.legal_cards, key=_RANK))
    by_size = sorted(view.legal_cards, key=lambda card: (card.suit is view.trump_suit, card.rank))
    cards = in_order(by_size[: turn.cards] if view.wants_tricks else by_size[-turn.cards :])
    if turn.kind is Kind.DISCARD:
        return Discard(cards)
    return Give(cards) if cards else Pass()


def _hasty_card(view: View, rng: Random) -> Card:
    """Returns a careless card: the top of a random suit to lead, or the biggest winner, whatever is still out."""
    legal, trick = view.legal_cards, view.trick.cards
    if not trick:
        return max(of_suit(legal, rng.choice(legal).suit), key=_RANK)
    winners = winners_among(legal, trick, view.trump_suit)
    if winners and legal[0].suit is trick[0].suit:
        return max(winners, key=_RANK)
    if winners and rng.random() >= FORGETS_TO_RUFF:
        return min(winners, key=_RANK)
    return min(legal, key=lambda card: (card.suit is view.trump_suit, card.rank))
