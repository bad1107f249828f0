"""What deals and games earn."""

from dataclasses import dataclass

from bot.engine.deal import BySeat, Result, Seat
from bot.model.levels import Level
from bot.model.table import TableState

PEOPLE = "people"  # the leaderboard tab that is rated; the other tabs are computer levels
STAND_IN = Level.NORMAL  # plays for a person who is away


@dataclass(frozen=True, slots=True)
class DealScore:
    deal: int
    seat: int  # a place in `TableState.holders`
    tab: str
    target: int  # 0 if the deal was abandoned before it had one
    tricks: int
    plus: bool
    won_auction: bool | None
    wants_tricks: bool = True  # if not, the target is a limit
    abandoned: bool = False


@dataclass(frozen=True, slots=True)
class GameScore:
    """For whoever began the game in that seat."""

    seat: Seat
    tab: str
    place: int
    won: bool


@dataclass(frozen=True, slots=True)
class NewScores:
    deal: tuple[DealScore, ...]
    game: tuple[GameScore, ...]  # empty unless the deal finished a full game
    played_it: tuple[int, ...]  # the people who played the deal themselves


@dataclass(frozen=True, slots=True)
class TablePoints:
    """What a finished game gives to its tournament, by seat."""

    user_ids: tuple[int | None, ...]  # of those who began it
    points: BySeat
    margins: BySeat  # tricks over target
    dropped: set[Seat]  # never came, or were removed


@dataclass(frozen=True, slots=True)
class ScoreSheet:
    state: TableState
    results: tuple[Result, ...]
    totals: BySeat
    winners: tuple[Seat, ...]  # those credited with the win
    away_for_deal: tuple[set[Seat], ...]
    away_for_game: set[Seat]  # or gave up the seat
    win_passed_on: bool = False  # to those who stayed
    points: TablePoints | None = None


@dataclass(frozen=True, slots=True)
class PastGame:
    state: TableState
    winners: list[Seat]
