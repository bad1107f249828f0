"""House rules: named changes to a rule set. Those that only one rule set takes are declared beside it."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum, auto

from bot.engine.cards import NoSuit, Suit
from bot.engine.parsing import excerpt
from bot.engine.ruleset import Goal, HouseRule, HouseValue, RuleSet

NO_TRUMP = HouseRule("no_trump", "trumps", {False: tuple(Suit), True: (*Suit, NoSuit.NO_TRUMP)})
DUTY = HouseRule("duty", "must_beat", {"follow": False, "beat": True})


class HouseFault(Enum):
    """What is wrong with a house rule that was asked for."""

    UNKNOWN = auto()  # no rule set takes it
    MISPLACED = auto()  # only other rule sets take it
    BAD_VALUE = auto()
    OUT_OF_RANGE = auto()


class BadHouseRule(ValueError):
    """A house rule that cannot be applied. `bot.text.house_errors` has the sentences."""

    def __init__(self, reason: HouseFault, **facts: int | str) -> None:
        super().__init__(reason.name)
        self.reason = reason
        self.facts = facts


def goal_between(least: int, most: int) -> HouseRule:
    """Returns the house rule that lets a table choose the winning total, within these limits."""
    return HouseRule("goal", "goal", {total: Goal(total=total) for total in range(least, most + 1)})


def spelled(value: object) -> str:
    """Returns a house rule's name or value as text that `rules_for` accepts, such as `first`, `true` or `12`."""
    return str(value).strip().casefold()


def with_house(rules: RuleSet, house: Mapping[str, object]) -> RuleSet:
    """Returns the rule set with these house rules applied.

    `rules` must have no house rules yet, and must take all of these, by their exact names.
    """
    changed = rules
    for rule in rules.house_rules:
        if rule.name not in house:
            continue
        value = _read_value(rules, rule, house[rule.name])
        if value != rule.value_in(rules):
            fields = {rule.field: rule.settings[value], "house": (*changed.house, (rule.name, value))}
            changed = replace(changed, **fields)
    return changed


def _read_value(rules: RuleSet, rule: HouseRule, given: object) -> HouseValue:
    """Returns the house rule's value that is spelled like `given`, or raises `BadHouseRule`."""
    for value in rule.values:
        if spelled(value) == spelled(given):
            return value
    reason = HouseFault.OUT_OF_RANGE if rule.is_number else HouseFault.BAD_VALUE
    first, last = spelled(rule.values[0]), spelled(rule.values[-1])
    raise BadHouseRule(reason, name=rule.name, rules=rules.id, first=first, last=last, text=excerpt(spelled(given)))
