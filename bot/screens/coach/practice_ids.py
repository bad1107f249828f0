"""Writes and reads the key that takes the place of a game's number in the controls of a lesson or a second try.

Neither is stored, so a second try's key holds all its moves. An id has 100 characters at most, so most moves take one.
"""

import re
from collections.abc import Iterable
from string import ascii_letters, digits
from typing import NamedTuple

from bot.engine.bidding import LOWEST_BID
from bot.engine.cards import DECK, NoSuit, Suit, TrumpChoice
from bot.engine.deal import TRICKS
from bot.engine.moves import Bid, Discard, Give, Move, Pass, Play, Trump
from bot.model.practice import Lesson
from bot.screens.controls import read_number

_LETTER_BY_CARD = dict(zip(DECK, ascii_letters, strict=True))
_CARD_BY_LETTER = dict(zip(ascii_letters, DECK, strict=True))

_TRUMPS: tuple[TrumpChoice, ...] = (*Suit, *NoSuit)
_ONE_CHARACTER_MOVES: tuple[Move, ...] = (
    *(Play(card) for card in DECK),
    *(Bid(tricks) for tricks in range(LOWEST_BID, TRICKS + 1)),
    Pass(),
    *(Trump(trump) for trump in _TRUMPS),
)
_CODE_BY_MOVE = dict(zip(_ONE_CHARACTER_MOVES, ascii_letters + digits + "!$%&+=", strict=True))
_MOVE_BY_CODE = {code: move for move, code in _CODE_BY_MOVE.items()}

# A gift or a discard is its cards' letters and then a mark. A played card is a letter too, but none is played before
# a gift or a discard, so a run of letters can be read only one way.
_GIVE_MARK = "."
_DISCARD_MARK = ","
_ONE_CODE = re.compile(f"[a-zA-Z]+[{_GIVE_MARK}{_DISCARD_MARK}]|.")


class RetryKey(NamedTuple):
    """A second try: the game that it comes from, and every seat's moves since the decision being tried again."""

    game_id: int
    moves: tuple[Move, ...]


PracticeKey = Lesson | RetryKey


def is_practice(key: str) -> bool:
    """Whether a control belongs to a lesson or a second try, and not to a game."""
    return not key.isdecimal()


def lesson_key(lesson: Lesson) -> str:
    return f"lesson{lesson.value}"


def retry_key(game_id: int, moves: Iterable[Move]) -> str:
    codes = "".join(_encode(move) for move in moves)
    return f"{game_id}-{codes}"


def read_key(key: str) -> PracticeKey:
    """Reads what `lesson_key` or `retry_key` wrote. Raises `ValueError` or `KeyError` for anything else."""
    for lesson in Lesson:
        if key == lesson_key(lesson):
            return lesson
    game, _, codes = key.partition("-")
    moves = tuple(_decode(code) for code in _ONE_CODE.findall(codes))
    return RetryKey(read_number(game), moves)


def _encode(move: Move) -> str:
    if not isinstance(move, Give | Discard):
        return _CODE_BY_MOVE[move]
    letters = "".join(_LETTER_BY_CARD[card] for card in move.cards)
    return letters + (_GIVE_MARK if isinstance(move, Give) else _DISCARD_MARK)


def _decode(code: str) -> Move:
    if len(code) == 1:
        return _MOVE_BY_CODE[code]
    cards = tuple(_CARD_BY_LETTER[letter] for letter in code[:-1])
    return Give(cards) if code.endswith(_GIVE_MARK) else Discard(cards)
