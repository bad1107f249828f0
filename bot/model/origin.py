"""Why a table exists. That decides its decks, what counts, and what follows its game."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar

from bot.engine.deal import Seat

DAILY_SEAT = 0  # the person's, who is also the dealer


class Sequel(Enum):
    REMATCH = auto()
    RANKING = auto()  # against everyone who had the same cards
    NEXT_ROUND = auto()


@dataclass(frozen=True, slots=True)
class Casual:
    counts: ClassVar[bool] = True  # on a leaderboard
    allows_hints: ClassVar[bool] = True
    allows_newcomers: ClassVar[bool] = True  # once the game has begun
    takes_a_table: ClassVar[bool] = True  # of those that a person and a server may have
    must_finish: ClassVar[bool] = False  # other tables wait for it, so it can be neither put off nor given up
    sequel: ClassVar[Sequel] = Sequel.REMATCH
    first_dealer: ClassVar[Seat | None] = None  # drawn
    preset_deal: ClassVar[str | None] = None  # every deck is shuffled
    face_down_until: ClassVar[float] = 0


@dataclass(frozen=True, slots=True)
class Daily:
    day: str  # as 2026-12-25
    face_down_until: float  # the end of that day, as it stood when the deal was drawn

    counts: ClassVar[bool] = False
    allows_hints: ClassVar[bool] = False
    allows_newcomers: ClassVar[bool] = False
    takes_a_table: ClassVar[bool] = False
    must_finish: ClassVar[bool] = False
    sequel: ClassVar[Sequel] = Sequel.RANKING
    first_dealer: ClassVar[Seat | None] = DAILY_SEAT

    @property
    def preset_deal(self) -> str:
        """The name that its deck is stored under. The cards themselves must not travel with a table's state."""
        return self.day


@dataclass(frozen=True, slots=True)
class InTournament:
    tournament_id: int
    round: int
    table: int

    counts: ClassVar[bool] = True
    allows_hints: ClassVar[bool] = False
    allows_newcomers: ClassVar[bool] = False
    takes_a_table: ClassVar[bool] = False
    must_finish: ClassVar[bool] = True
    sequel: ClassVar[Sequel] = Sequel.NEXT_ROUND
    first_dealer: ClassVar[Seat | None] = None
    preset_deal: ClassVar[str | None] = None
    face_down_until: ClassVar[float] = 0


Origin = Casual | Daily | InTournament
