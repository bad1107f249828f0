"""What is wrong with a record, in English."""

from bot.cli.transcript import listed
from bot.engine.errors import MoveError
from bot.engine.house import BadHouseRule
from bot.engine.records import BadRecord, Fault
from bot.engine.rules import RULE_SETS
from bot.text.catalogue import Catalogue
from bot.text.house_errors import house_error_sentence
from bot.text.move_errors import move_error_sentence

SENTENCES = {
    Fault.TOO_BIG: "The record is over the limit of {megabytes} MB.",
    Fault.TOO_DEEP: "The record is nested too deeply.",
    Fault.NOT_UTF8: "The record is not UTF-8 text. Save it as UTF-8.",
    Fault.NOT_JSON: "The record is not valid JSON: {detail}.",
    Fault.NOT_AN_OBJECT: "A record is one JSON object, with format, rules, players, first_dealer and moves.",
    Fault.MISSING_FIELD: "The record has no field {field}, which must be {expected}.",
    Fault.BAD_FIELD: "The field {field} must be {expected}.",
    Fault.UNKNOWN_RULES: "The rules must be {known}, not “{text}”.",
    Fault.NEEDS_FORMAT_2: "Format 1 has only auction and classic, with no house rules. Set the format to 2.",
    Fault.BAD_HOUSE_RULE: "{why}",
    Fault.TOO_MANY_MOVES: "The record is over the limit of {most:,} moves.",
    Fault.MOVE_NOT_TEXT: 'Move {move} must be text in quotes, such as "play QS".',
    Fault.UNREADABLE_MOVE: "Move {move} cannot be read. {why}",
    Fault.ILLEGAL_MOVE: "Move {move}, “{text}”{by}, is not allowed. {why}",
}
EXPECTED_IN_FIELD = {
    "format": "1 or 2",
    "rules": listed(RULE_SETS, "or"),
    "house": 'an object of house rules, such as {"kitty": "first"}',
    "deal_limit": "a whole number from 1 up, or null",
    "players": "a list of three names",
    "first_dealer": "a seat: 0, 1 or 2",
    "moves": 'a list of moves, such as ["pass", "bid 9"]',
}


class NoAnswer(Exception):
    """A fault that lies outside the record's contents. Its message is the sentence to print."""


def described(error: BadRecord) -> str:
    """Returns the sentence that says what is wrong with a record."""
    cause = error.__cause__
    why = ""
    if isinstance(cause, MoveError):
        why = move_error_sentence(Catalogue(), cause)
    elif isinstance(cause, BadHouseRule):
        why = house_error_sentence(Catalogue(), cause)
    by = f" by “{error.facts['player']}”" if "player" in error.facts else ""
    expected = EXPECTED_IN_FIELD.get(str(error.facts.get("field")))
    return SENTENCES[error.reason].format(
        move=error.move, why=why, by=by, expected=expected, known=listed(RULE_SETS, "or"), **error.facts
    )
