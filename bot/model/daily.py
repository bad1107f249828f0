"""The daily deal, and how people did at it."""

from dataclasses import dataclass, field
from random import Random


@dataclass(frozen=True, slots=True)
class PresetDeal:
    """A deck that everyone plays, and the seed for the computers' moves."""

    deck: str = field(repr=False)  # a `deal` move
    seed: int
    par: int | None = None  # the tricks that `hard` takes from the dealer's seat

    def rng_for(self, move_count: int) -> Random:
        """Returns the random generator for a computer's move at this point of the deal.

        Each move has its own, so that people who play alike meet the same replies, even across a restart.
        """
        return Random(f"{self.seed} {move_count}")


@dataclass(frozen=True, slots=True)
class DailyAttempt:
    """One person's game of one day's deal."""

    game_id: int
    day: str
    closes_at: float
    user_id: int | None
    name: str
    finished: bool
    tricks: int | None  # None unless it was finished on its day
    shared: bool
    hidden: bool  # from the standings


@dataclass(frozen=True, slots=True)
class DailyResult:
    """How one person did at a daily deal, compared with everyone else who played it."""

    day: str
    tricks: int
    par: int
    ranking: list[tuple[int, DailyAttempt]]  # ties share a rank
    streak: int
    to_review: DailyAttempt | None  # the latest attempt whose day has ended, up to this one
    in_time: bool  # finished on its day, and so ranked
    day_over: bool
    shared: bool
