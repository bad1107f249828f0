"""The public record format: a game as JSON."""

import json
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, ValidationError

from bot.engine.deal import Deal, Result
from bot.engine.errors import IllegalMove, UnreadableMove
from bot.engine.game import Game
from bot.engine.moves import read_move
from bot.engine.rules import RULE_SETS
from bot.engine.spelling import quoted

MOST_BYTES = 5_000_000
MOST_MOVES = 100_000


class BadRecord(ValueError):
    """`move` counts from 1, and is None when no move is at fault."""

    def __init__(self, reason: str, move: int | None = None) -> None:
        super().__init__(reason)
        self.move = move


def _not_a_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("a number is needed")
    return value


Number = Annotated[int, BeforeValidator(_not_a_boolean)]


class Record(BaseModel):
    """Unknown fields are ignored, since later releases may add some."""

    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)

    format: Annotated[Literal[1], BeforeValidator(_not_a_boolean)]
    rules: Annotated[str, StringConstraints(to_lower=True)]
    deal_limit: Annotated[Number, Field(ge=1)] | None = None
    players: Annotated[list[str], Field(min_length=3, max_length=3)] = ["North", "East", "West"]
    first_dealer: Annotated[Number, Field(ge=0, le=2)]
    moves: list[Any]  # checked by `replay`, which can name the move at fault


def read_record(data: bytes) -> Record:
    if len(data) > MOST_BYTES:
        raise BadRecord(f"The record is over the limit of {MOST_BYTES // 1_000_000} MB.")
    try:
        fields = json.loads(data)
    except RecursionError:
        raise BadRecord("The record is nested too deeply.") from None
    except UnicodeDecodeError:
        raise BadRecord("The record is not UTF-8 text. Save it as UTF-8.") from None
    except ValueError as error:
        raise BadRecord(f"The record is not valid JSON: {error}.") from None
    if not isinstance(fields, dict):
        raise BadRecord("A record is one JSON object, with format, rules, players, first_dealer and moves.")
    try:
        record = Record.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        raise BadRecord(f"The field {'.'.join(map(str, fault['loc']))} is wrong: {fault['msg']}.") from None
    if record.rules not in RULE_SETS:
        raise BadRecord(f"The rules must be {' or '.join(RULE_SETS)}, not {quoted(record.rules)}.")
    if len(record.moves) > MOST_MOVES:
        raise BadRecord(f"The record is over the limit of {MOST_MOVES:,} moves.")
    return record


def replay(record: Record) -> Game:
    game = Game(RULE_SETS[record.rules], record.first_dealer, record.deal_limit)
    for number, text in enumerate(record.moves, 1):
        if not isinstance(text, str):
            raise BadRecord(f'Move {number} must be text in quotes, such as "play QS".', number)
        try:
            game = game.after(read_move(text))
        except UnreadableMove as error:
            raise BadRecord(f"Move {number} cannot be read. {error}", number) from None
        except IllegalMove as error:
            by = f" by {quoted(record.players[game.turn.seat])}" if game.turn else ""
            raise BadRecord(f"Move {number}, {quoted(text)}{by}, is not allowed. {error}", number) from None
    return game


def record_of(game: Game, players: Sequence[str]) -> Record:
    return Record(
        format=1,
        rules=game.rules.id,
        deal_limit=game.deal_limit,
        players=list(players),
        first_dealer=game.first_dealer,
        moves=[str(move) for move in game.moves],
    )


def summary_of(game: Game) -> dict[str, Any]:
    """What `replay --json` prints."""
    return {
        "deals": list(map(_deal_summary, game.deals, game.results)),
        "totals": game.totals,
        "finished": game.finished,
        "winners": game.winners,
    }


def _deal_summary(deal: Deal, result: Result) -> dict[str, Any]:
    return {
        "dealer": result.dealer,
        "major": result.major,
        "trump": result.trump,
        "targets": result.targets,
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
