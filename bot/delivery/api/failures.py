"""What a failed request to Discord means."""

from enum import Enum, auto

import aiohttp
import discord

from bot.delivery.api.dms import DmNotOpened
from bot.model.table import PauseReason


class TooLateToAnswer(Exception):
    """An interaction's three seconds are up, so the bot did not spend a request on it."""


# OSError covers timeouts.
FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError, DmNotOpened, TooLateToAnswer)


class Failure(Enum):
    PASSING = auto()  # try again later
    GONE = auto()  # the message has been deleted
    UNEDITABLE = auto()  # though a new message would do
    TOKEN_DEAD = auto()
    SHUT_OUT = auto()  # asking again would only bring the IP address nearer to a ban
    REJECTED = auto()  # Discord objects to the message itself


PAUSES = {
    10003: PauseReason.NO_CHANNEL,
    10004: PauseReason.REMOVED,
    160005: PauseReason.LOCKED,
    200000: PauseReason.BLOCKED,
}
# A code comes with more than one status: closed DMs have been both a 403 and a 400.
BY_CODE = {
    **dict.fromkeys(PAUSES, Failure.SHUT_OUT),
    10008: Failure.GONE,  # unknown message
    10013: Failure.SHUT_OUT,  # unknown user
    10015: Failure.TOKEN_DEAD,  # unknown webhook
    10062: Failure.TOKEN_DEAD,  # unknown interaction
    20026: Failure.SHUT_OUT,  # the bot is quarantined
    30046: Failure.UNEDITABLE,  # too many edits to old messages
    40003: Failure.SHUT_OUT,  # opening DMs too fast
    40058: Failure.SHUT_OUT,  # a forum takes no messages
    40060: Failure.TOKEN_DEAD,  # answered already
    40094: Failure.TOKEN_DEAD,  # out of follow-ups
    50001: Failure.SHUT_OUT,  # missing access
    50005: Failure.GONE,  # another application wrote it, so to this one it is as good as deleted
    50007: Failure.SHUT_OUT,  # cannot message this user
    50013: Failure.SHUT_OUT,  # missing permissions
    50027: Failure.TOKEN_DEAD,  # invalid webhook token
    50035: Failure.REJECTED,  # invalid form body
    50083: Failure.UNEDITABLE,  # archived thread
    50278: Failure.SHUT_OUT,  # no server in common, or its DMs are off
    130000: Failure.PASSING,  # overloaded
    400001: Failure.REJECTED,  # this server may not have uploads, though text would do
}


def _code(error: Exception) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def failure_of(error: Exception) -> Failure:
    """Classifies an error: by Discord's code if that is a known one, and otherwise by its HTTP status."""
    if failure := BY_CODE.get(_code(error)):
        return failure
    if isinstance(error, DmNotOpened):
        return Failure.SHUT_OUT
    if isinstance(error, TooLateToAnswer):
        return Failure.TOKEN_DEAD
    if not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500:
        return Failure.PASSING
    return Failure.SHUT_OUT if error.status in (401, 403, 404) else Failure.REJECTED


def is_unknown_channel(error: Exception) -> bool:
    """Whether the channel is gone or is not this bot's, as a DM channel that another application opened is not."""
    return _code(error) in (10003, 50001)


def told_to_wait(error: Exception) -> float:
    """The seconds that must pass before the request is worth making again, or 0 if no limit refused it."""
    return error.retry_after if isinstance(error, discord.RateLimited) else 0


def pause_for(error: Exception) -> PauseReason:
    """Returns the reason to give players when that error has shut the bot out of their channel."""
    return PAUSES.get(_code(error), PauseReason.NO_PERMISSION)


def described(error: Exception) -> str:
    """Describes an error for the log. Its own text is left out, since that may quote a token or a card."""
    if wait := told_to_wait(error):
        return f"rate limited for {wait:.0f} s"
    return (
        f"HTTP {error.status}, code {error.code}" if isinstance(error, discord.HTTPException) else type(error).__name__
    )
