"""What a table is opened with."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from typing import Any, Self

from bot.engine.rules import DEFAULT_RULES, RULE_SETS, rules_for
from bot.engine.ruleset import HouseRule, HouseValue, RuleSet, Unit
from bot.model.levels import Level

FULL_GAME = 6  # deals

House = tuple[tuple[str, HouseValue], ...]


class Pace(StrEnum):
    LIVE = "live"
    STEADY = "steady"
    RELAXED = "relaxed"


@dataclass(frozen=True, slots=True)
class TableOptions:
    rules: str = DEFAULT_RULES
    deal_limit: int | None = None
    pace: Pace = Pace.LIVE
    level: Level = Level.NORMAL  # of any computer seated
    house: House = ()  # the house rules that differ from the rule set's own

    @property
    def rule_set(self) -> RuleSet:
        return _with_house(self.rules, self.house) if self.house else RULE_SETS[self.rules]

    @property
    def is_full_game(self) -> bool:
        """Whether it is long enough to be rated."""
        return self.deal_limit is None or self.deal_limit >= FULL_GAME

    @property
    def goal_matters(self) -> bool:
        """Whether the rule set's own win can come before the deal limit."""
        rules, limit = self.rule_set, self.deal_limit
        soonest = rules.goal.deals or (rules.unit is Unit.PLUSES and rules.goal.total) or 1
        return limit is None or soonest < limit

    @property
    def house_rules(self) -> list[HouseRule]:
        """Those that could make a difference in a game of this length. The lowest goal is the likeliest to."""
        taken = self.rule_set.house_rules
        return [rule for rule in taken if self.with_house_rule(rule.name, rule.values[0]).has_use_for(rule.name)]

    def has_use_for(self, house_rule: str) -> bool:
        return {"goal": self.goal_matters, "exchange": self.deal_limit != 1}.get(house_rule, True)

    def choosing(self, **choices: Any) -> Self:
        """Each choice is a field, or a house rule by its name. Raises `BadHouseRule`."""
        options = self.under(choices.pop("rules", self.rules))
        for name, value in choices.items():
            is_field = name in ("deal_limit", "pace", "level")
            options = replace(options, **{name: value}) if is_field else options.with_house_rule(name, value)
        return options

    def with_house_rule(self, name: str, value: HouseValue | None) -> Self:
        """None goes back to the rule set's own. Raises `BadHouseRule`."""
        chosen = {key: each for key, each in (dict(self.house) | {name: value}).items() if each is not None}
        return replace(self, house=rules_for(self.rules, chosen).house)

    def under(self, rules: str) -> Self:
        """Keeps the house rules that both rule sets take. A goal in pluses and a goal in tricks are two rules."""
        shared = {rule.name for rule in self.rule_set.house_rules if rule in RULE_SETS[rules].house_rules}
        kept = {name: value for name, value in self.house if name in shared}
        return replace(self, rules=rules, house=rules_for(rules, kept).house)


@cache
def _with_house(rules: str, house: House) -> RuleSet:
    return rules_for(rules, dict(house))


@dataclass(frozen=True, slots=True)
class TableRequest:
    options: TableOptions
    computers: int = 0
    invited: tuple[int, ...] = ()
