"""What a failed request to Discord means."""

from enum import Enum, auto

import aiohttp
import discord

from bot.store.sitting import Pause

FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)  # OSError covers timeouts

UNKNOWN_CHANNEL, UNKNOWN_GUILD, UNKNOWN_MESSAGE, UNKNOWN_USER, UNKNOWN_WEBHOOK = 10003, 10004, 10008, 10013, 10015
OLD_MESSAGE_EDITS, OPENING_DMS_TOO_FAST, BAD_TOKEN, THREAD_ARCHIVED = 30046, 40003, 50027, 50083
THREAD_LOCKED, AUTOMOD = 160005, 200000

PAUSES = {
    UNKNOWN_CHANNEL: Pause.NO_CHANNEL,
    UNKNOWN_GUILD: Pause.REMOVED,
    THREAD_LOCKED: Pause.LOCKED,
    AUTOMOD: Pause.BLOCKED,
}


class Failure(Enum):
    PASSING = auto()  # try again later
    POST_AFRESH = auto()  # the message is gone or cannot be edited, but a new one would do
    TOKEN_DEAD = auto()
    SHUT_OUT = auto()  # asking again would only bring the IP address nearer to a ban
    REJECTED = auto()  # Discord objects to the message itself


def _code(error: Exception) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def failure_of(error: Exception) -> Failure:
    code = _code(error)
    if code in (UNKNOWN_MESSAGE, OLD_MESSAGE_EDITS, THREAD_ARCHIVED):
        return Failure.POST_AFRESH
    if code in (UNKNOWN_WEBHOOK, BAD_TOKEN):
        return Failure.TOKEN_DEAD
    if not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500:
        return Failure.PASSING
    if error.status in (401, 403, 404) or code in PAUSES or code in (OPENING_DMS_TOO_FAST, UNKNOWN_USER):
        return Failure.SHUT_OUT
    return Failure.REJECTED


def pause_for(error: Exception) -> Pause:
    return PAUSES.get(_code(error), Pause.NO_PERMISSION)


def described(error: Exception) -> str:
    """For the log. An error's own text may quote a token or a card."""
    return (
        f"HTTP {error.status}, code {error.code}" if isinstance(error, discord.HTTPException) else type(error).__name__
    )
