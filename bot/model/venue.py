"""Where a table is, and who is asking for something there."""

from dataclasses import dataclass, field

from bot.model.languages import ENGLISH


@dataclass(frozen=True, slots=True)
class Venue:
    """Where a table is, which decides who sees its messages and which leaderboard it feeds."""

    server_id: int | None
    channel_id: int | None  # None where the bot may not post
    private: bool = False  # one person alone sees its messages, so a hand may be posted there
    group_id: int | None = None  # of a group DM, or a DM between two people
    parent_id: int | None = field(default=None, compare=False)  # of a public thread
    own_thread: bool = field(default=False, compare=False)  # the bot opened it, and so names and closes it

    @property
    def can_post(self) -> bool:
        return self.channel_id is not None

    @property
    def has_onlookers(self) -> bool:
        """Whether the bot posts in a channel that more than one person can read."""
        return self.can_post and not self.private

    @property
    def in_group(self) -> bool:
        """Whether this is a group DM, where the bot is no member and can only answer a recent tap or command."""
        return self.group_id is not None

    @property
    def leaderboard_id(self) -> int | None:
        return self.server_id or self.group_id


@dataclass(frozen=True, slots=True)
class Caller:
    """The person who is asking for something: where they are, their powers there, and their language."""

    user_id: int
    name: str
    venue: Venue
    is_moderator: bool = False  # of the channel
    is_manager: bool = False  # of the server
    language: str = ENGLISH  # their Discord's, if the bot speaks it
