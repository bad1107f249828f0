"""The public record format: a game as JSON."""

import json
from collections.abc import Sequence
from enum import Enum, auto
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, ValidationError

from bot.engine.deal import Result
from bot.engine.errors import IllegalMove, UnreadableMove
from bot.engine.game import Game
from bot.engine.house import BadHouseRule
from bot.engine.moves import read_move
from bot.engine.parsing import excerpt
from bot.engine.rules import RULE_SETS, rules_for
from bot.engine.ruleset import Deal

MAX_RECORD_BYTES = 5_000_000
MAX_RECORD_MOVES = 100_000
FORMAT_1_RULES = ("auction", "classic")


class Fault(Enum):
    """What is wrong with a record. `bot.cli.faults` has the sentences."""

    TOO_BIG = auto()
    TOO_DEEP = auto()
    NOT_UTF8 = auto()
    NOT_JSON = auto()
    NOT_AN_OBJECT = auto()
    MISSING_FIELD = auto()
    BAD_FIELD = auto()
    UNKNOWN_RULES = auto()
    NEEDS_FORMAT_2 = auto()
    BAD_HOUSE_RULE = auto()
    TOO_MANY_MOVES = auto()
    MOVE_NOT_TEXT = auto()
    UNREADABLE_MOVE = auto()
    ILLEGAL_MOVE = auto()


class BadRecord(ValueError):
    """A record that cannot be read or replayed.

    `move` counts from 1, and is None when no move is at fault. If a move or a house rule was refused, that error is the
    `__cause__`.
    """

    def __init__(self, reason: Fault, move: int | None = None, **facts: int | str) -> None:
        super().__init__(reason.name)
        self.reason = reason
        self.move = move
        self.facts = facts


def _reject_boolean(value: object) -> object:
    """Refuses `true` and `false`, which pydantic would otherwise read as 1 and 0."""
    if isinstance(value, bool):
        raise ValueError
    return value


Number = Annotated[int, BeforeValidator(_reject_boolean)]


class Record(BaseModel):
    """A game's rules, players and moves. Unknown fields are ignored, since later releases may add some."""

    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)

    format: Annotated[Literal[1, 2], BeforeValidator(_reject_boolean)]
    rules: Annotated[str, StringConstraints(to_lower=True)]
    house: dict[str, Any] | None = None  # checked by `replay`
    deal_limit: Annotated[Number, Field(ge=1)] | None = None
    players: Annotated[list[str], Field(min_length=3, max_length=3)] = ["North", "East", "West"]
    first_dealer: Annotated[Number, Field(ge=0, le=2)]
    moves: list[Any]  # checked by `replay`, which can name the move at fault


def read_record(data: bytes) -> Record:
    """Parses a record and checks its fields, or raises `BadRecord`. `replay` checks the moves."""
    if len(data) > MAX_RECORD_BYTES:
        raise BadRecord(Fault.TOO_BIG, megabytes=MAX_RECORD_BYTES // 1_000_000)
    try:
        fields = json.loads(data)
    except RecursionError:
        raise BadRecord(Fault.TOO_DEEP) from None
    except UnicodeDecodeError:
        raise BadRecord(Fault.NOT_UTF8) from None
    except ValueError as error:
        raise BadRecord(Fault.NOT_JSON, detail=str(error)) from None
    if not isinstance(fields, dict):
        raise BadRecord(Fault.NOT_AN_OBJECT)
    try:
        record = Record.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        reason = Fault.MISSING_FIELD if fault["type"] == "missing" else Fault.BAD_FIELD
        raise BadRecord(reason, field=fault["loc"][0]) from None
    if record.rules not in RULE_SETS:
        raise BadRecord(Fault.UNKNOWN_RULES, text=excerpt(record.rules))
    if record.format == 1 and (record.house or record.rules not in FORMAT_1_RULES):
        raise BadRecord(Fault.NEEDS_FORMAT_2)
    if len(record.moves) > MAX_RECORD_MOVES:
        raise BadRecord(Fault.TOO_MANY_MOVES, most=MAX_RECORD_MOVES)
    return record


def replay(record: Record) -> Game:
    """Returns the game that the record's moves lead to, or raises `BadRecord`."""
    try:
        game = Game(rules_for(record.rules, record.house), record.first_dealer, record.deal_limit)
    except BadHouseRule as error:
        raise BadRecord(Fault.BAD_HOUSE_RULE) from error
    for number, text in enumerate(record.moves, 1):
        if not isinstance(text, str):
            raise BadRecord(Fault.MOVE_NOT_TEXT, number)
        try:
            game = game.after(read_move(text))
        except UnreadableMove as error:
            raise BadRecord(Fault.UNREADABLE_MOVE, number) from error
        except IllegalMove as error:
            by = {"player": excerpt(record.players[game.turn.seat])} if game.turn else {}
            raise BadRecord(Fault.ILLEGAL_MOVE, number, text=excerpt(text), **by) from error
    return game


def record_of(game: Game, players: Sequence[str]) -> Record:
    return Record(
        format=2,
        rules=game.rules.id,
        house=dict(game.rules.house),
        deal_limit=game.deal_limit,
        players=list(players),
        first_dealer=game.first_dealer,
        moves=[str(move) for move in game.moves],
    )


def summary_of(game: Game) -> dict[str, Any]:
    """Returns the game's results, as `replay --json` prints them."""
    return {
        "deals": list(map(_deal_summary, game.deals, game.results)),
        "totals": game.totals,
        "finished": game.finished,
        "winners": game.winners,
    }


def _deal_summary(deal: Deal, result: Result) -> dict[str, Any]:
    return {
        "dealer": result.dealer,
        "major": result.contract.major,
        "trump": result.contract.trump,
        "targets": result.contract.targets,
        "trick_winners": [trick.winner for trick in deal.tricks],
        "tricks": result.tricks,
        "scores": result.scores,
        "trades": [
            {
                "from": trade.giver,
                "to": trade.receiver,
                "gave": list(map(str, trade.gave)),
                "got": list(map(str, trade.got)),
                "shown": list(map(str, trade.shown)),
            }
            for trade in deal.trades
        ],
    }
