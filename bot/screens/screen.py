"""A message as plain data, so that two can be compared without asking Discord."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from functools import cached_property
from hashlib import blake2b
from typing import Any

import orjson

from bot.engine.cards import Suit
from bot.pictures.scenes import Scene

BUTTONS_A_ROW = 4  # more wrap raggedly on a phone


class Colour(IntEnum):
    """The colour of a message's frame: green in use, and grey for something closed or paused."""

    FELT = 0x2E8B57
    AT_REST = 0x80848E


class ButtonStyle(IntEnum):
    """Discord's own numbers for button styles."""

    MAIN = 1
    PLAIN = 2
    GO = 3
    DANGER = 4
    LINK = 5


class Topic(Enum):
    """What a notification is about, when one person has caused it for another."""

    INVITATION = auto()
    LOBBY_CLOSED = auto()
    PLAY_AGAIN = auto()


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    control: str  # its id, which Discord sends back when it is tapped; or the address that a `LINK` opens
    style: ButtonStyle = ButtonStyle.PLAIN
    suit: Suit | None = None  # drawn as our emoji once there is one


@dataclass(frozen=True, slots=True)
class Choice:
    """One option of a `Select`."""

    label: str
    value: str
    note: str | None = None
    chosen: bool = False
    suit: Suit | None = None


@dataclass(frozen=True, slots=True)
class Select:
    """A drop-down menu, from which between `least` and `most` choices are picked."""

    control: str
    prompt: str
    choices: tuple[Choice, ...]
    least: int = 1
    most: int = 1


@dataclass(frozen=True, slots=True)
class Picture:
    scene: Scene
    alt: str
    # Writes the text that stands in its place when it cannot be sent, which is seldom. It tells no more than the scene.
    instead: Callable[[], str] = field(default=str, compare=False)


@dataclass(frozen=True, slots=True)
class Download:
    """A file attached to a message."""

    name: str
    data: bytes


ButtonRow = tuple[Button, ...]
Part = str | ButtonRow | Select | Picture | Download


@dataclass(frozen=True)
class Screen:
    """The whole of one message: its parts from top to bottom, and how it is sent."""

    parts: tuple[Part, ...]
    colour: Colour | None = Colour.FELT  # of its frame; None for no frame
    # How it is sent, which is no part of its fingerprint.
    pings: tuple[int, ...] = ()  # the only people it may notify
    text_only: bool = False
    notifies: bool = False  # sent as ordinary text, the only kind that a push can show
    topic: Topic | None = None  # its pings are then limited, so that nobody can be pestered

    @cached_property
    def fingerprint(self) -> str:
        """A short hash of what the message shows, which tells whether a sent message is out of date."""
        return blake2b(orjson.dumps((self.parts, self.colour), default=_for_json), digest_size=8).hexdigest()


def _for_json(value: Any) -> object:
    """Converts what orjson cannot write: a named tuple, a file, or the function that writes a picture's text."""
    if isinstance(value, bytes):  # listing megabytes would stall every table
        return blake2b(value).hexdigest()
    return None if callable(value) else list(value)


def screen(*parts: Part | None, colour: Colour | None = Colour.FELT) -> Screen:
    """Builds a framed screen. Empty parts are left out, and neighbouring lines of text are joined."""
    kept: list[Part] = []
    for part in filter(None, parts):
        if isinstance(part, str) and kept and isinstance(kept[-1], str):
            kept[-1] += "\n" + part
        else:
            kept.append(part)
    return Screen(tuple(kept), colour)


def plain(*parts: Part | None) -> Screen:
    """Builds a screen with no frame."""
    return screen(*parts, colour=None)


def notification(text: str, *buttons: Button, pings: Sequence[int] = (), topic: Topic | None = None) -> Screen:
    """Builds a message whose text can show in a push notification. It may ping only the user ids in `pings`."""
    parts = (text, buttons) if buttons else (text,)
    return Screen(parts, colour=None, pings=tuple(pings), notifies=True, topic=topic)


def rows(buttons: Iterable[Button | None]) -> list[ButtonRow]:
    """Arranges buttons in rows that fit a phone, leaving out any that is None."""
    kept = tuple(filter(None, buttons))
    return [kept[start : start + BUTTONS_A_ROW] for start in range(0, len(kept), BUTTONS_A_ROW)]
