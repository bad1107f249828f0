"""Compiles the search ahead of need, by running each compiled function once."""

from random import Random

from bot.computer.search.options import options_in
from bot.computer.search.simulation import Simulation
from bot.engine.cards import DECK, Suit
from bot.engine.deal import TRICKS, Trick, Turn
from bot.engine.moves import Kind
from bot.engine.rules import DEFAULT_RULES, RULE_SETS
from bot.engine.view import View


def run_everything() -> None:
    for view in (_view(Kind.BID), _view(Kind.PLAY)):
        simulation = Simulation(view)
        simulation.endings(options_in(view)[0], simulation.worlds(1, Random(0)).layouts)


def _view(kind: Kind) -> View:
    """Seat 0 is to make the first call, or else to play second to the first trick."""
    playing = kind is Kind.PLAY
    return View(
        seat=0,
        rules=RULE_SETS[DEFAULT_RULES],
        deal_limit=None,
        move_count=0,
        results=(),
        totals=(0, 0, 0),
        deal_number=1,
        dealer=1 if playing else 2,
        turn=Turn(0, kind),
        calls=(),
        major=1 if playing else None,
        trump=Suit.SPADES if playing else None,
        trades=(),
        trades_made=0,
        trick=Trick(2, DECK[-1:]) if playing else Trick(0),
        tricks=(),
        hand=DECK[:TRICKS],
        kitty=(),
        discards=(),
    )
