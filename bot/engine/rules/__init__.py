"""The rule sets, by id."""

from collections.abc import Mapping

from bot.engine.house import BadHouseRule, HouseFault, spelled, with_house
from bot.engine.parsing import excerpt
from bot.engine.rules.auction import AUCTION
from bot.engine.rules.canadian import CANADIAN
from bot.engine.rules.classic import CLASSIC
from bot.engine.rules.polish import POLISH
from bot.engine.ruleset import RuleSet

RULE_SETS = {rules.id: rules for rules in (AUCTION, CLASSIC, CANADIAN, POLISH)}
DEFAULT_RULES = AUCTION.id
DAILY_RULES = CLASSIC.id  # with no bidding, everyone plays the day's cards for the same target
TOURNAMENT_RULES = CLASSIC.id  # unless its organiser chooses: in three deals, each player has each target once


def rules_for(rules_id: str, house: Mapping[str, object] | None = None) -> RuleSet:
    """Returns a rule set with house rules applied, or raises `BadHouseRule`. The id must be in `RULE_SETS`."""
    rules = RULE_SETS[rules_id]
    named = {spelled(name).replace(" ", "_").replace("-", "_"): value for name, value in (house or {}).items()}
    for name in named:
        takers = rule_sets_taking(name)
        if rules_id not in takers:
            fault = HouseFault.MISPLACED if takers else HouseFault.UNKNOWN
            raise BadHouseRule(fault, name=excerpt(name), rules=rules_id)
    return with_house(rules, named)


def rule_sets_taking(name: str) -> list[str]:
    """Returns the ids of the rule sets that take this house rule."""
    return [rules.id for rules in RULE_SETS.values() if any(rule.name == name for rule in rules.house_rules)]
