"""Everything that can happen to a tournament, and what each event does."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.model.scores import GameScore
from bot.model.tournament import Ending, Fixture, Tournament
from bot.tables.tournaments import entries, rounds


@dataclass(frozen=True, slots=True)
class SignedUp:
    """Someone enters for the next round."""

    user_id: int
    name: str


@dataclass(frozen=True, slots=True)
class Withdrew:
    """Someone will not play the next round."""

    user_id: int


@dataclass(frozen=True, slots=True)
class Started:
    """The organiser or a moderator starts the first round."""


@dataclass(frozen=True, slots=True)
class DeadlinePassed:
    """The sign-up, or the pause after a round, has run out of time."""


@dataclass(frozen=True, slots=True)
class TableSeated:
    """One of the round's tables has opened, or is expected to at that time."""

    at: float


@dataclass(frozen=True, slots=True)
class TableFinished:
    """One of the round's tables is over."""

    fixture: Fixture
    result: Sequence[tuple[int | None, GameScore]]  # each player's id and score; empty if the game was not finished
    round_pause: float  # seconds until the next round, if this was the last table


@dataclass(frozen=True, slots=True)
class Closed:
    """The tournament ends before its last round has been played."""

    ending: Ending


Event = SignedUp | Withdrew | Started | DeadlinePassed | TableSeated | TableFinished | Closed


def apply(tournament: Tournament, event: Event, now: float) -> Tournament:
    """Returns the tournament after an event, or refuses. Only the draw that breaks ties in the seating is random."""
    match event:
        case SignedUp(user_id, name):
            return entries.sign_up(tournament, user_id, name)
        case Withdrew(user_id):
            return entries.withdraw(tournament, user_id)
        case Started():
            return rounds.start(tournament, now)
        case DeadlinePassed():
            return rounds.after_deadline(tournament, now)
        case TableSeated(at):
            return rounds.with_full_time_from(tournament, at)
        case TableFinished(fixture, result, round_pause):
            return rounds.record(tournament, fixture, result, now, round_pause)
        case Closed(ending):
            return rounds.close(tournament, ending)
