"""The `auction` rules: players bid for the kitty, and the first to five pluses wins."""

from bot.engine.bidding import Bidding
from bot.engine.house import DUTY, NO_TRUMP, goal_between
from bot.engine.phases import Discarding, NamingTrump, PlayingTricks, TakingKitty
from bot.engine.ruleset import Goal, HouseRule, RuleSet, Unit

BIDS = HouseRule("bids", "binding_bids", {"free": False, "binding": True})

AUCTION = RuleSet(
    id="auction",
    phases=(Bidding(), TakingKitty(), Discarding(), NamingTrump(), PlayingTricks()),
    unit=Unit.PLUSES,
    goal=Goal(total=5),
    house_rules=(BIDS, NO_TRUMP, DUTY, goal_between(3, 10)),
)
