"""Why a table exists. That decides its decks, what counts, and what follows its game."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar

from bot.engine.deal import Seat

DAILY_SEAT = 0  # the person's, who is also the dealer


class Sequel(Enum):
    """What follows a finished game."""

    REMATCH = auto()
    RANKING = auto()  # against everyone who had the same cards
    NEXT_ROUND = auto()


@dataclass(frozen=True, slots=True)
class Casual:
    """The origin of an ordinary table, which someone opened to play a game."""

    counts: ClassVar[bool] = True  # on a leaderboard
    allows_hints: ClassVar[bool] = True
    allows_newcomers: ClassVar[bool] = True  # once the game has begun
    counts_towards_limits: ClassVar[bool] = True  # it counts towards a person's and a server's limit of open tables
    must_finish: ClassVar[bool] = False  # other tables wait for it, so it can be neither put off nor given up
    sequel: ClassVar[Sequel] = Sequel.REMATCH
    first_dealer: ClassVar[Seat | None] = None  # None to draw one at random
    preset_deal: ClassVar[str | None] = None  # None to shuffle every deck
    face_down_until: ClassVar[float] = 0  # before this time, its finished deals may not be seen face up


@dataclass(frozen=True, slots=True)
class Daily:
    """The origin of one person's attempt at a daily deal."""

    day: str  # as 2026-12-25
    face_down_until: float  # the end of that day, as it stood when the deal was drawn

    counts: ClassVar[bool] = False
    allows_hints: ClassVar[bool] = False
    allows_newcomers: ClassVar[bool] = False
    counts_towards_limits: ClassVar[bool] = False
    must_finish: ClassVar[bool] = False
    sequel: ClassVar[Sequel] = Sequel.RANKING
    first_dealer: ClassVar[Seat | None] = DAILY_SEAT

    @property
    def preset_deal(self) -> str:
        """The name that its deck is stored under. The cards themselves must not travel with a table's state."""
        return self.day


@dataclass(frozen=True, slots=True)
class InTournament:
    """The origin of one table in a round of a tournament."""

    tournament_id: int
    round: int
    table: int

    counts: ClassVar[bool] = True
    allows_hints: ClassVar[bool] = False
    allows_newcomers: ClassVar[bool] = False
    counts_towards_limits: ClassVar[bool] = False
    must_finish: ClassVar[bool] = True
    sequel: ClassVar[Sequel] = Sequel.NEXT_ROUND
    first_dealer: ClassVar[Seat | None] = None
    preset_deal: ClassVar[str | None] = None
    face_down_until: ClassVar[float] = 0


Origin = Casual | Daily | InTournament
