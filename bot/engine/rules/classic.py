"""The `classic` rules: the dealer's target is 8, cards are exchanged, and twelve tricks in one deal win."""

from bot.engine.exchange import Exchanging, OwingTrades, Showing
from bot.engine.house import DUTY, NO_TRUMP, goal_between
from bot.engine.phases import Discarding, MajorBySeat, NamingTrump, PlayingTricks, TakingKitty
from bot.engine.ruleset import Goal, HouseRule, RuleSet, Unit

_OPENING = (MajorBySeat(from_dealer=0), OwingTrades(), Exchanging(), NamingTrump())
_BLIND = (*_OPENING, Discarding(), TakingKitty(), Showing(), PlayingTricks())
_KITTY_FIRST = (*_OPENING, TakingKitty(), Showing(), Discarding(), PlayingTricks())

TARGETS = HouseRule("targets", "targets", {"8-5-3": (8, 5, 3), "9-5-2": (9, 5, 2)})
KITTY = HouseRule("kitty", "phases", {"blind": _BLIND, "first": _KITTY_FIRST})
EXCHANGE = HouseRule("exchange", "exchange", {True: True, False: False})

CLASSIC = RuleSet(
    id="classic",
    phases=_BLIND,
    unit=Unit.TRICKS,
    goal=Goal(tricks=12),
    exchange=True,
    house_rules=(TARGETS, KITTY, EXCHANGE, NO_TRUMP, DUTY, goal_between(6, 30)),
)
