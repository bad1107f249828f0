"""Interaction tokens. Requests made with one are exempt from the global rate limit. They are never stored."""

import asyncio
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import inf

TOKEN_LIFE = 14 * 60  # of Discord's 15 minutes
FOLLOW_UPS_IN_A_GROUP = 5
ANYONE = 0  # in place of a user's id, for a group's newest token whoever brought it


@dataclass(slots=True, eq=False)
class Token:
    """The right to answer one interaction and edit the answer. It is kept for minutes, so it holds little else."""

    user_id: int
    place_id: int  # of its server, or else of its channel
    secret: str = field(repr=False)
    follow_ups: float = inf  # that it may still send
    expires: float = field(default_factory=lambda: time.monotonic() + TOKEN_LIFE)
    in_use: asyncio.Lock = field(default_factory=asyncio.Lock, repr=False)

    @property
    def seconds_left(self) -> float:
        return self.expires - time.monotonic()

    @property
    def alive(self) -> bool:
        return self.seconds_left > 0

    def retire(self) -> None:
        """Marks it as expired, after Discord has refused it."""
        self.expires = -inf


class Tokens:
    """The newest token of each person in each channel, for sending a new message. A DM's channel is None."""

    def __init__(self) -> None:
        self._newest: dict[tuple[int, int | None], Token] = {}

    def keep(self, user_id: int, channel_id: int | None, token: Token) -> None:
        """Stores a token in place of that person's last in that channel, and drops those that have expired."""
        self._newest.pop((user_id, channel_id), None)  # so that the dictionary stays in order of age
        self._newest[user_id, channel_id] = token
        while self._newest:
            oldest = next(iter(self._newest))
            if self._newest[oldest].alive:
                break
            del self._newest[oldest]

    def get(self, user_id: int, channel_id: int | None) -> Token | None:
        """Returns that person's newest token in that channel, if it can still post a message."""
        token = self._newest.get((user_id, channel_id))
        return token if token and token.alive and token.follow_ups > 0 else None

    def newest(self, user_ids: Iterable[int], channel_id: int | None) -> Token | None:
        """Returns the newest token that can still post in a channel: the last to arrive there, or one of theirs."""
        usable = filter(None, (self.get(user_id, channel_id) for user_id in (ANYONE, *user_ids)))
        return max(usable, key=lambda token: token.expires, default=None)

    def forget(self, user_id: int) -> None:
        self._newest = {key: token for key, token in self._newest.items() if token.user_id != user_id}
