"""Decides when a group DM's board is posted again, and when its game must pause.

In a group the bot can write only through interactions' tokens, which last 15 minutes. So a board has to be posted
again through a newer token before its own expires.
"""

from enum import Enum, auto

from bot.delivery.api.tokens import Token

MARGIN = 20  # seconds of a token's life, in which to replace its board or draw the pause on it


class BoardToken(Enum):
    GOOD = auto()
    REPLACEABLE = auto()  # it is about to expire, and a newer token can post the board again
    RUNNING_OUT = auto()  # it is about to expire, and there is no other


def check_board_token(own: Token | None, newest: Token | None) -> tuple[BoardToken, float | None]:
    """Returns how the board's `own` token stands, and the seconds until time alone would change that."""
    if own and own.seconds_left > MARGIN:
        return BoardToken.GOOD, own.seconds_left - MARGIN
    if newest and newest.seconds_left > 2 * MARGIN:
        return BoardToken.REPLACEABLE, newest.seconds_left - 2 * MARGIN
    return BoardToken.RUNNING_OUT, None
