"""Why a person may not do something, as data. `bot.text.refusals` has the sentences."""

from enum import Enum
from typing import NamedTuple, TypeAlias

from bot.engine.deal import Seat
from bot.engine.errors import MoveError
from bot.model.table import Player
from bot.model.venue import Venue

Why = Enum(
    "Why",
    # Finding a game
    "NO_SUCH_GAME DAMAGED_GAME NO_GAME_HERE SEVERAL_TABLES SERVER_ONLY "
    # Opening a table
    "CANNOT_POST NOT_IN_SERVER MISSING_PERMISSIONS LOCKED_THREAD PRIVATE_THREAD NO_THREAD CHANNEL_TAKEN DAILY_BEGUN "
    "DAILY_ERASED DM_TAKEN REMATCH_BLOCKED THREAD_WAIT THREAD_LIMIT BOT_BUSY "
    "PERSON_AT_LIMIT SERVER_AT_LIMIT BOT_AT_LIMIT TOO_MANY_SEATS BOT_INVITED SOLO_ONLY TOO_SLOW_FOR_A_GROUP "
    # The lobby
    "ALREADY_SEATED NOT_SEATED NOT_THE_HOST LOBBY_CLOSED TABLE_FULL SEATS_KEPT HOST_SETS_RULES RULES_FIXED "
    "HOST_OPENS_SEATS "
    # Taking over a seat
    "NO_NEWCOMERS UNSEATED SEAT_LOST MAY_NOT_UNSEAT THEY_HAVE_NO_SEAT "
    # Moving
    "NOT_PLAYING NOT_STARTED GAME_OVER DEALING TOO_LATE TOO_LATE_FOR_LAST_TURN STALE_BUTTON STALE_CHOICE "
    "TABLE_CHANGED BACK_ANYWAY "
    "OTHER_TO_BID OTHER_TO_GIVE OTHER_TO_DISCARD OTHER_TO_TRUMP OTHER_TO_PLAY "
    # Coming and going
    "RESUME_ELSEWHERE NOT_IN_THAT_GAME NOT_PAUSED NO_PAUSED_GAME MAY_NOT_END NEXT_GAME_STARTED NOT_ASKED_TO_PLAY "
    "BREAK_USED BREAK_RUNNING NO_BREAK_NEEDED "
    # The coach
    "NO_HINTS STALE_HINT COACH_BUSY COACH_AT_LIMIT FACE_DOWN DEAL_UNFINISHED RECORD_NOT_READY NOTHING_TO_REVIEW "
    "NOTHING_TO_SHARE ALREADY_SHARED "
    # Tournaments
    "NO_SUCH_TOURNAMENT NO_TOURNAMENT_HERE TOURNAMENT_HERE NO_THREADS_HERE THREADS_NOT_ALLOWED "
    "UNREADABLE_START AMBIGUOUS_START START_OUT_OF_RANGE TOURNAMENT_OVER TOURNAMENT_BEGUN TOURNAMENT_FULL "
    "ORGANISER_AT_LIMIT LAST_ROUND_BEGUN NOT_SIGNED_UP TOO_FEW_SIGNED_UP NOT_THE_ORGANISER MUST_FINISH PLAYED_OUT "
    # Managing a server
    "NOT_A_MANAGER ONE_AT_A_TIME ALREADY_VOID NOT_VOID SEASON_ENDED NO_SUCH_SEASON NO_SUCH_ZONE "
    "NOT_A_MODERATOR ALREADY_HIDDEN NOT_HIDDEN "
    # Any request
    "UNKNOWN_CONTROL TOO_MANY_TAPS",
)


class PlayerAt(NamedTuple):
    """A name depends on who else is at the table."""

    players: tuple[Player, ...]
    seat: Seat


class Moment(NamedTuple):
    time: float


class Link(NamedTuple):
    url: str


Fact: TypeAlias = "int | PlayerAt | Moment | Link | tuple[str, ...] | Refusal | MoveError"


class Refusal(Exception):
    def __init__(self, why: Why, **facts: Fact) -> None:
        super().__init__(why.name)
        self.why, self.facts = why, facts


def taken(venue: Venue) -> Why:
    """A game is in the way. What can be done about it depends on where."""
    return Why.DM_TAKEN if venue.private else Why.CHANNEL_TAKEN
