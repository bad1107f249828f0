"""What to do after a request fails. Pure."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.delivery.api.failures import Failure
from bot.delivery.api.message import SentMessage
from bot.delivery.api.tokens import Token

LONGEST_RETRY = 60  # seconds


@dataclass(frozen=True, slots=True)
class Request:
    """Edits a message, or else sends one: by token, to a channel, or with neither, after opening a DM."""

    editing: SentMessage | None = None
    token: Token | None = None  # without one, the request counts against the global limit
    channel_id: int | None = None
    by_dm: bool = False
    text_only: bool = False


class Recovery(Enum):
    RETRY = auto()
    SEND_AGAIN = auto()  # the message has gone
    REPLACE = auto()  # it is still there, but cannot be edited
    DROP_TOKEN = auto()
    LEAVE_OUT_PICTURE = auto()
    USE_CHANNEL = auto()  # in place of DMs
    PAUSE_TABLE = auto()
    GIVE_UP = auto()  # until the table next changes


def next_step(request: Request, failure: Failure) -> Recovery:
    if failure is Failure.PASSING:
        return Recovery.RETRY
    if request.editing and failure in (Failure.GONE, Failure.UNEDITABLE):
        return Recovery.SEND_AGAIN if failure is Failure.GONE else Recovery.REPLACE
    if failure is Failure.REJECTED:
        return Recovery.GIVE_UP if request.text_only else Recovery.LEAVE_OUT_PICTURE
    if request.token:
        return Recovery.DROP_TOKEN
    return Recovery.USE_CHANNEL if request.by_dm else Recovery.PAUSE_TABLE


def seconds_before(step: Recovery, failures: int) -> float:
    """A different request may go at once, unless those keep failing too."""
    return min(2.0 ** min(failures - 1, 10), LONGEST_RETRY) if step is Recovery.RETRY or failures > 3 else 0
