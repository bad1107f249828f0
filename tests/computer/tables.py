"""Positions for the computers' tests."""

from random import Random

from bot.computer.normal import normal_move
from bot.engine.cards import DECK
from bot.engine.chance import shuffled
from bot.engine.game import Game
from bot.engine.moves import NewDeal, Play
from bot.engine.parsing import read_cards
from bot.engine.rules import rules_for
from bot.engine.view import view_of
from tests.support.games import after, cards, positions

# Seat 2 is to play, and holds the king and three of hearts.
KING_UNDER_ACE = (
    [
        "AS KS 9S 8S 7S 6S QH 9H 8H AD 9D 8D KC 9C 8C 7C",
        "QS 5S 4S AH JH TH 6H 5H KD 7D 6D 5D QC 6C 5C 4C",
        "JS TS 3S 2S KH 3H QD JD TD 4D 3D 2D AC JC TC 3C",
    ],
    "S",
    "AH",
)


def turns(rules, seed, deals=3):
    """Each position of a randomly played game in which someone must act, with that seat's view."""
    return [(game, view_of(game, game.turn.seat)) for game in positions(rules, seed, deals) if game.turn]


def deal_by_normal(rules, seed):
    game = Game(rules_for(rules), 0, 1).after(shuffled(Random(seed)))
    while game.turn:
        game = game.after(normal_move(view_of(game, game.turn.seat)))
    return game


def position(hands, trump, plays="", rules=None):
    """The view of whoever is to play when seat 0, dealer and Sergeant Major, has discarded the rest."""
    first, second, third = map(cards, hands)
    rest = tuple(card for card in DECK if card not in (*first, *second, *third))
    deck = NewDeal((*first[4:], *rest, *second, *third, *first[:4]))
    game = Game(rules or rules_for("classic"), 0).after(deck)
    naming = [f"trump {trump}", "discard " + " ".join(map(str, rest))]
    game = after(game, *(["pass", "pass", "bid 8", *reversed(naming)] if game.turn.bids else naming))
    game = after(game, *map(Play, read_cards(plays) if plays else ()))
    return view_of(game, game.turn.seat)
