"""What stands for the game's number in the controls of a lesson or a second try. An id has 100 characters at most."""

import re
from collections.abc import Iterable
from string import ascii_letters

from bot.engine.bidding import LOWEST_BID
from bot.engine.cards import DECK, NoSuit, Suit, TrumpChoice
from bot.engine.deal import TRICKS
from bot.engine.moves import Bid, Discard, Give, Move, Pass, Play, Trump
from bot.model.practice import Lesson
from bot.model.refusals import Refusal, Why

_LETTERS = dict(zip(DECK, ascii_letters, strict=True))
_CARDS = dict(zip(ascii_letters, DECK, strict=True))
_TRUMPS: tuple[TrumpChoice, ...] = (*Suit, *NoSuit)
_SINGLE: tuple[Move, ...] = (*map(Play, DECK), *map(Bid, range(LOWEST_BID, TRICKS + 1)), Pass(), *map(Trump, _TRUMPS))
_CODES = dict(zip(_SINGLE, ascii_letters + "0123456789" + "!$%&+=", strict=True))
_MOVES = {code: move for move, code in _CODES.items()}
# A packet is its cards and then a mark. No card is played before one, so a run of letters can be read only one way.
_PACKETS: dict[str, type[Give | Discard]] = {".": Give, ",": Discard}


def is_practice(key: str) -> bool:
    return not key.isdecimal()


def lesson_key(lesson: Lesson) -> str:
    return f"lesson{lesson.value}"


def retry_key(game_id: int, moves: Iterable[Move]) -> str:
    return f"{game_id}-{''.join(map(_code, moves))}"


def read_key(key: str) -> Lesson | tuple[int, tuple[Move, ...]]:
    if lesson := next((each for each in Lesson if key == lesson_key(each)), None):
        return lesson
    game, _, codes = key.partition("-")
    try:
        return int(game), tuple(map(_move, re.findall(r"[a-zA-Z]+[.,]|.", codes)))
    except (KeyError, ValueError):
        raise Refusal(Why.UNKNOWN_CONTROL) from None


def _code(move: Move) -> str:
    if isinstance(move, Give | Discard):
        return "".join(_LETTERS[card] for card in move.cards) + ("." if isinstance(move, Give) else ",")
    return _CODES[move]


def _move(code: str) -> Move:
    return _PACKETS[code[-1]](tuple(_CARDS[letter] for letter in code[:-1])) if code[1:] else _MOVES[code]
