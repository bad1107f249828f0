"""Choosing house rules, for one table or as a server's defaults."""

from collections.abc import Callable, Iterator
from functools import partial

from bot.engine.house import spelled
from bot.engine.ruleset import HouseRule, HouseValue
from bot.model.options import TableOptions
from bot.model.table import TableState
from bot.screens.controls import Verb, control
from bot.screens.screen import Button, ButtonRow, Choice, Screen, Select, screen
from bot.text.catalogue import N_
from bot.text.formatter import Formatter
from bot.text.markup import small
from bot.text.options import house_rule_name, rules_name

MEANINGS: dict[tuple[str, HouseValue], str] = {
    ("bids", "free"): N_("The highest bidder needs 8, whatever they bid"),
    ("bids", "binding"): N_("The highest bidder must make their bid"),
    ("targets", "8-5-3"): N_("From the dealer, going left"),
    ("targets", "9-5-2"): N_("From the dealer, going left"),
    ("kitty", "blind"): N_("Discard four cards, then see the kitty"),
    ("kitty", "first"): N_("Take the kitty, then discard any four"),
    ("exchange", True): N_("Whoever was up trades with whoever was down"),
    ("exchange", False): N_("Everyone keeps the cards they were dealt"),
    ("no_trump", False): N_("One of the four must be named"),
    ("no_trump", True): N_("A deal may be played without trumps"),
    ("duty", "follow"): N_("Winning a trick, or trumping it, is up to you"),
    ("duty", "beat"): N_("Beat it if you can, and trump if you can't follow"),
}


def table_house_rules(t: Formatter, state: TableState) -> Screen:
    return screen(
        "### " + t("House rules: {rules}", rules=rules_name(t, state.options.rules)),
        small(t("Saved as you choose, and fixed once the game begins. If anyone has joined, changes are announced.")),
        *house_controls(t, state.options, partial(control, Verb.HOUSE, state.id)),
    )


def house_controls(
    t: Formatter, options: TableOptions, control_for: Callable[..., str]
) -> Iterator[Select | ButtonRow]:
    """Yields a select for each house rule.

    `control_for(name)` gives its id, and `control_for(name, None)` a reset's.
    """
    for rule in options.house_rules:
        choices = tuple(_choice(t, options, rule, value) for value in rule.values)
        yield Select(control_for(rule.name), house_label(t, options, rule.name), choices)
        # Classic's goals fill a select's 25 places, so the way back to twelve tricks is a button.
        reset = options.with_house_rule(rule.name, None)
        goal_was_changed = rule.is_number and reset != options
        if goal_was_changed and reset.rule_set.goal.tricks:
            yield (Button(t("Twelve tricks win instead"), control_for(rule.name, None)),)


def house_label(t: Formatter, options: TableOptions, name: str) -> str:
    """Returns the phrase for a house rule's current value, with a capital letter to begin a line."""
    return t.capitalised(house_rule_name(t, options.rule_set, name))


def _choice(t: Formatter, options: TableOptions, rule: HouseRule, value: HouseValue) -> Choice:
    chosen = options.with_house_rule(rule.name, value)
    if rule.is_number:
        note = None if chosen.goal_matters else t("The deal limit will come first")
    else:
        note = t(MEANINGS[rule.name, value])
    return Choice(house_label(t, chosen, rule.name), spelled(value), note, chosen=chosen == options)
