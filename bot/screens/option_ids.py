"""Writes and reads a table's options as the arguments of a control's id, which Discord limits to 100 characters."""

from bot.engine.house import spelled
from bot.engine.rules import RULE_SETS, rules_for
from bot.engine.ruleset import HouseValue
from bot.model.levels import Level
from bot.model.options import Pace, TableOptions, TableRequest
from bot.screens.controls import read_number, read_user_id


def _code_for(name: str, value: HouseValue) -> str:
    """Abbreviates a house rule to its initial, and its value's initial or whole number: `kf`, `g12`."""
    is_number = type(value) is int  # `isinstance` would take in True and False
    return name[0] + (str(value) if is_number else spelled(value)[0])


_HOUSE_RULES = [rule for rules in RULE_SETS.values() for rule in rules.house_rules]
_NAME_BY_INITIAL = {rule.name[0]: rule.name for rule in _HOUSE_RULES}
_VALUE_BY_CODE = {_code_for(rule.name, value): value for rule in _HOUSE_RULES for value in rule.values}


def rules_arguments(options: TableOptions) -> tuple[str, int | None]:
    """Returns two arguments: the rule set with its house rules, as in `classic.kf.g12`, and the limit on deals."""
    codes = [_code_for(name, value) for name, value in options.house]
    return ".".join([options.rules, *codes]), options.deal_limit


def read_rules(rules: str, deal_limit: str) -> TableOptions:
    """Reads what `rules_arguments` wrote. Raises `BadHouseRule` for a house rule that the rule set does not allow."""
    rules_id, *codes = rules.split(".")
    house = {}
    for code in codes:
        # An unknown name or value is passed on as it is, so that the refusal can quote it.
        name = _NAME_BY_INITIAL.get(code[:1], code)
        house[name] = _VALUE_BY_CODE.get(code, code[1:])
    limit = read_number(deal_limit) if deal_limit else None
    return TableOptions(rules_id, limit, house=rules_for(rules_id, house).house)


def request_arguments(request: TableRequest) -> tuple[object, ...]:
    """Returns the arguments for a request to open a table: its rules, pace, computers, their level, and any guests."""
    options = request.options
    return (*rules_arguments(options), options.pace, request.computers, options.level, *request.invited)


def read_request(rules: str, deal_limit: str, pace: str, computers: str, level: str, *invited: str) -> TableRequest:
    """Reads what `request_arguments` wrote."""
    options = read_rules(rules, deal_limit).choosing(pace=Pace(pace), level=Level(level))
    guests = tuple(read_user_id(guest) for guest in invited)
    return TableRequest(options, read_number(computers), guests)
