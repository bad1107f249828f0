"""The things that Discord keeps. Times are `time.monotonic()`."""

import asyncio
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from tests.support.strictness import AMONG_PEOPLE, IN_SERVER, WITH_BOT

Json = dict[str, Any]

DISCORD_EPOCH_MS = 1_420_070_400_000
USUAL_PERMISSIONS = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 38  # view, send, embed, attach, send in threads
CREATE_THREADS = 1 << 35
TEXT_DISPLAY, MEDIA_GALLERY = 10, 12

_serial = count()


def snowflake() -> int:
    """Dated truly, since the bot reads a message's age from its id."""
    return (int(time.time() * 1000) - DISCORD_EPOCH_MS) << 22 | next(_serial) % (1 << 22)


def flattened(components: list[Json]) -> Iterator[Json]:
    for component in components:
        yield component
        yield from flattened(component.get("components", []))


class ApiError(Exception):
    def __init__(self, status: int, code: int, text: str) -> None:
        super().__init__(text)
        self.status, self.code = status, code


@dataclass(slots=True, eq=False)
class Channel:
    guild_id: int | None
    id: int = field(default_factory=snowflake)
    messages: dict[int, "Message"] = field(default_factory=dict, repr=False)
    closed: bool = False  # a DM whose owner takes none from the bot
    type: int = 0  # in a server: text, voice or a thread. Among people: a DM or a group DM
    people: list["User"] = field(default_factory=list, repr=False)  # of a DM or group DM that the bot is not in
    bot_invited: bool = True  # to its server
    permissions: int = USUAL_PERMISSIONS  # the bot's
    foreign: bool = False  # a DM with another application
    has_bot: bool = False  # of a private thread
    name: str = "cards"
    parent: "Channel | None" = field(default=None, repr=False)  # of a public thread
    owner_id: int = 1  # of a thread
    threads: list["Channel"] = field(default_factory=list, repr=False)
    watcher: Callable[["Message"], None] | None = field(default=None, repr=False)  # told of every change

    @property
    def context(self) -> int:
        return IN_SERVER if self.guild_id else AMONG_PEOPLE if self.people else WITH_BOT

    @property
    def without_bot(self) -> bool:
        """Then only those who have added the app have its commands, and the bot has only tokens."""
        return bool(self.people) or not self.bot_invited


@dataclass(slots=True, eq=False)
class User:
    name: str
    id: int = field(default_factory=snowflake)
    dm: Channel = field(default_factory=lambda: Channel(None), repr=False)
    has_app: bool = False  # on their own account
    departed: bool = False  # from every server


@dataclass(slots=True, eq=False)
class Message:
    channel: Channel
    only_for: User | None = None  # if it is ephemeral
    id: int = field(default_factory=snowflake)
    flags: int = 0
    content: str = ""
    components: list[Json] = field(default_factory=list, repr=False)
    files: dict[str, int] = field(default_factory=dict)  # sizes by name
    controls: dict[str, Json] = field(default_factory=dict, repr=False)  # by custom id
    author_id: int = 0
    changed_at: float = 0
    deleted: bool = False

    @property
    def text(self) -> str:
        parts = [part["content"] for part in flattened(self.components) if part["type"] == TEXT_DISPLAY]
        return self.content or "\n".join(parts)

    @property
    def has_picture(self) -> bool:
        return any(part["type"] == MEDIA_GALLERY for part in flattened(self.components))

    def offering(self, verb: str) -> list[str]:
        """The ids of its controls that have this verb."""
        return [custom_id for custom_id in self.controls if custom_id.split(":")[1] == verb]


@dataclass(slots=True, eq=False)
class Interaction:
    user: User
    channel: Channel
    tapped: Message | None
    asked: str  # the control's id, or the command's name
    id: int = field(default_factory=snowflake)
    made_at: float = field(default_factory=time.monotonic)
    answered_at: float | None = None  # when the first response left the bot; it may be a deferral
    tried_at: float | None = None  # likewise, whether or not Discord took it
    troubled: bool = False  # an injected fault failed one of its requests
    original: Message | None = None
    follow_ups: list[Message] = field(default_factory=list, repr=False)
    reply: str | None = None  # the first text that came of it
    reply_in: Message | None = field(default=None, repr=False)
    replied: asyncio.Event = field(default_factory=asyncio.Event, repr=False)  # or its maker has stopped waiting

    @property
    def token(self) -> str:
        return f"token-{self.id}"

    @property
    def in_place(self) -> bool:
        """Whether its reply went into the tapped message."""
        return self.tapped is not None and self.reply_in is self.tapped

    @property
    def wait(self) -> float:
        """Seconds until the first response, or infinity."""
        return float("inf") if self.answered_at is None else self.answered_at - self.made_at


@dataclass(slots=True, eq=False)
class Call:
    """One request from the bot."""

    action: str  # the name of the handler in `routes`
    counted: bool  # against the global limit
    arrived_at: float
    body: Any = field(default=None, repr=False)
    files: dict[str, int] = field(default_factory=dict)
    channel: Channel | None = None
    interaction: Interaction | None = None
    query: Mapping[str, str] = field(default_factory=dict)
    message_id: str = ""
    user_id: int = 0
    guild_id: int = 0
    message: Message | None = None  # that it wrote
    status: int = 0
    over_global_limit: bool = False
    blank_push: bool = False
