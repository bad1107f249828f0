"""A table's options in words. Each `_NAMES` table is also what a command offers."""

from bot.engine.rules import RULE_SETS
from bot.engine.ruleset import HouseValue, RuleSet, Unit
from bot.model.levels import Level
from bot.model.options import Pace, TableOptions
from bot.text.catalogue import N_, Catalogue

# A rule set that is not listed for translation here is shown by its id.
RULES_NAMES = {rules: rules for rules in RULE_SETS} | {
    name: name for name in (N_("auction"), N_("classic"), N_("canadian"), N_("polish"))
}
LENGTH_NAMES = {
    None: N_("full game"),
    12: N_("twelve deals"),
    9: N_("nine deals"),
    6: N_("six deals"),
    3: N_("three deals"),
    1: N_("one deal"),
}
PACE_NAMES = {Pace.LIVE: N_("live"), Pace.STEADY: N_("steady"), Pace.RELAXED: N_("relaxed")}
LEVEL_NAMES = {Level.EASY: N_("easy"), Level.NORMAL: N_("normal"), Level.HARD: N_("hard")}
# Each value of each house rule but the goal, short enough for a panel.
HOUSE_NAMES: dict[tuple[str, HouseValue | None], str] = {
    ("bids", "free"): N_("free bids"),
    ("bids", "binding"): N_("binding bids"),
    ("targets", "8-5-3"): N_("targets 8-5-3"),
    ("targets", "9-5-2"): N_("targets 9-5-2"),
    ("kitty", "blind"): N_("blind discard"),
    ("kitty", "first"): N_("kitty first"),
    ("exchange", True): N_("cards exchanged"),
    ("exchange", False): N_("no exchange"),
    ("no_trump", False): N_("trump is always a suit"),
    ("no_trump", True): N_("may name no trump"),
    ("duty", "follow"): N_("just follow suit"),
    ("duty", "beat"): N_("must beat the trick"),
}


def rules_name(t: Catalogue, rules: str) -> str:
    return t(RULES_NAMES.get(rules, rules))


def length_name(t: Catalogue, deal_limit: int | None) -> str:
    if deal_limit in LENGTH_NAMES:
        return t(LENGTH_NAMES[deal_limit])
    return t.plural("{count} deal", "{count} deals", deal_limit or 0)


def goal_of(t: Catalogue, rules: RuleSet) -> str:
    """Returns a phrase for how a game under these rules is won."""
    if rules.goal.deals:
        return t.plural("best total after {count} deal", "best total after {count} deals", rules.goal.deals)
    total = rules.goal.total
    if not total:
        return t("twelve tricks in one deal win")
    if rules.unit is Unit.TRICKS:
        return t("first to {total} up", total=total)
    if total == 5:
        return t("first to five pluses")
    return t.plural("first to {count} plus", "first to {count} pluses", total)


def house_rule_name(t: Catalogue, rules: RuleSet, name: str) -> str:
    """Returns a phrase for one house rule's value under these rules, even if that is the default."""
    (rule,) = (rule for rule in rules.house_rules if rule.name == name)
    return goal_of(t, rules) if rule.is_number else t(HOUSE_NAMES[name, rule.value_in(rules)])


def house_rules_of(t: Catalogue, rules: RuleSet, deal_limit: int | None = None) -> list[str]:
    """Returns a phrase for each house rule that differs from the default.

    A rule that the deal limit makes irrelevant is left out. The phrase for a goal is that of `goal_of`.
    """
    options = TableOptions(rules.id, deal_limit, house=rules.house)
    return [house_rule_name(t, rules, name) for name, _ in rules.house if options.has_use_for(name)]


def house_line(t: Catalogue, options: TableOptions) -> str | None:
    """Returns the line that lists a table's house rules, or None if it has none."""
    phrases = house_rules_of(t, options.rule_set, options.deal_limit)
    return t("House rules: **{rules}**", rules=", ".join(phrases)) if phrases else None


def up_or_down(t: Catalogue, score: int) -> str:
    """Writes a score in tricks over or under the target: "up 2", "down 1" or "level"."""
    if score > 0:
        return t("up {tricks}", tricks=score)
    if score < 0:
        return t("down {tricks}", tricks=-score)
    return t("level")
