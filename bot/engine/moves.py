"""Moves and their notation: `str(move)` writes it and `read_move` reads it."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from bot.engine.cards import DECK, Card, Cards, TrumpChoice, in_order
from bot.engine.errors import Illegality, UnreadableMove
from bot.engine.parsing import excerpt, read_card, read_cards, read_trump

MAX_MOVE_LENGTH = 2000  # characters; a deck spelled out in words takes about 900


class Kind(StrEnum):
    """What a seat is asked for. Screens and computers switch on this, never on the rule set."""

    DEAL = "deal"
    BID = "bid"
    GIVE = "give"
    DISCARD = "discard"
    TRUMP = "trump"
    PLAY = "play"


@dataclass(frozen=True, slots=True)
class _WithCards:
    kind: ClassVar[Kind]
    cards: Cards

    def __str__(self) -> str:
        return " ".join([self.kind, *map(str, self.cards)])


class NewDeal(_WithCards):
    """A shuffled deck: sixteen cards for each of seats 0, 1 and 2, then the kitty."""

    __slots__ = ()
    kind = Kind.DEAL


class Give(_WithCards):
    __slots__ = ()
    kind = Kind.GIVE


class Discard(_WithCards):
    __slots__ = ()
    kind = Kind.DISCARD


@dataclass(frozen=True, slots=True)
class Bid:
    kind: ClassVar[Kind] = Kind.BID
    tricks: int

    def __str__(self) -> str:
        return f"bid {self.tricks}"


@dataclass(frozen=True, slots=True)
class Pass:
    kind: ClassVar[Kind] = Kind.BID

    def __str__(self) -> str:
        return "pass"


@dataclass(frozen=True, slots=True)
class Trump:
    kind: ClassVar[Kind] = Kind.TRUMP
    choice: TrumpChoice

    def __str__(self) -> str:
        return f"trump {self.choice}"


@dataclass(frozen=True, slots=True)
class Play:
    kind: ClassVar[Kind] = Kind.PLAY
    card: Card

    def __str__(self) -> str:
        return f"play {self.card}"


Move = NewDeal | Bid | Pass | Give | Discard | Trump | Play

_PLAYS = {card: Play(card) for card in DECK}  # live tables share the 52 plays
_PLAYS_AS_WRITTEN = {str(play): play for play in _PLAYS.values()}  # nearly every stored or tapped move is one


def read_move(text: str) -> Move:
    """Parses a move such as `Play 10♥`, or raises `UnreadableMove`. Gifts and discards come back in hand order."""
    if text in _PLAYS_AS_WRITTEN:
        return _PLAYS_AS_WRITTEN[text]
    if len(text) > MAX_MOVE_LENGTH:
        raise UnreadableMove(Illegality.TOO_LONG, count=MAX_MOVE_LENGTH)
    first_word = text.casefold().split()[:1]
    remainder = text.split(maxsplit=1)[1:]
    match first_word, remainder:
        case ["play"], [rest]:
            return _PLAYS[read_card(rest)]
        case ["pass"], []:
            return Pass()
        case ["bid"], [rest] if re.fullmatch(r"\d{1,3}\s*", rest):
            return Bid(int(rest))
        case ["trump"], [rest]:
            return Trump(read_trump(rest))
        case ["discard"], [rest]:
            return Discard(in_order(read_cards(rest)))
        case ["give"], [rest]:
            return Give(in_order(read_cards(rest)))
        case ["deal"], [rest]:
            return NewDeal(read_cards(rest))
    raise UnreadableMove(Illegality.NOT_A_MOVE, text=excerpt(text))
