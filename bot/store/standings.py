"""One page of a server's leaderboard."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Double, case, cast, func, select

from bot.store.database import Database
from bot.store.ratings import PEOPLE, RANKED_AFTER, rating_of
from bot.store.schema import skills, standings

TALLIES = ("deals", "pluses", "games", "wins")
PAGE = 10
DEALS_FOR_A_RATE = 10  # fewer, and one lucky deal would top the table


class Sort(StrEnum):
    PLUSES = "pluses"
    WINS = "wins"
    RATING = "rating"
    PER_DEAL = "per deal"


@dataclass(frozen=True, slots=True)
class Ranking:
    """Which leaderboard, and which page of it."""

    season: int
    sort: Sort = Sort.PLUSES
    tab: str = PEOPLE
    rules: str = ""  # empty for all
    month: str = ""  # empty for the whole season
    page: int = 0


@dataclass(frozen=True, slots=True)
class Standing:
    user_id: int
    name: str
    deals: int
    pluses: int
    games: int
    wins: int
    rating: int | None
    rank: int | None  # None without enough games or deals for this order


@dataclass(frozen=True, slots=True)
class Leaderboard:
    rows: list[Standing]
    own: Standing | None
    pages: int


def _within(guild_id: int, ranking: Ranking) -> list[ColumnElement[bool]]:
    c = standings.c
    scope = [c.guild_id == guild_id, c.season == ranking.season, c.month == ranking.month, c.rules == ranking.rules]
    return [*scope, c.deals + c.games > 0]


async def tabs_with_results(db: Database, guild_id: int, ranking: Ranking, tabs: list[str]) -> list[str]:
    probes = [select(standings.c.tab).where(*_within(guild_id, ranking), standings.c.tab == t).exists() for t in tabs]
    async with db.reading() as connection:
        found = (await connection.execute(select(*probes))).one()
    return [tab for tab, has_results in zip(tabs, found, strict=True) if has_results]


async def leaderboard(db: Database, guild_id: int, ranking: Ranking, user_id: int) -> Leaderboard:
    c = standings.c
    rating = case((skills.c.games >= RANKED_AFTER, func.round(rating_of(skills.c.mu, skills.c.sigma))))
    per_deal = case((c.deals >= DEALS_FOR_A_RATE, cast(c.pluses, Double) / c.deals))
    orders: dict[Sort, list[Any]] = {
        Sort.PLUSES: [c.pluses, c.wins],
        Sort.WINS: [c.wins, c.pluses],
        Sort.RATING: [rating],
        Sort.PER_DEAL: [per_deal],
    }
    keys = orders[ranking.sort]
    order = [key.desc().nulls_last() for key in keys]
    same_person = (skills.c.guild_id == c.guild_id) & (skills.c.season == c.season) & (skills.c.user_id == c.user_id)
    everyone = (
        select(c.user_id, c.name, *(c[name] for name in TALLIES), rating, *(key.label(None) for key in keys))
        .select_from(standings.outerjoin(skills, same_person & (c.tab == PEOPLE)))
        .where(*_within(guild_id, ranking), c.tab == ranking.tab)
    )
    count = everyone.with_only_columns(func.count())

    async with db.reading() as connection:

        async def rank_of(row: Any) -> int | None:
            """One more than the number of people strictly ahead, so that ties share a rank."""
            values = row[7:]
            if values[0] is None:
                return None
            ahead = keys[0] > values[0]
            if len(keys) > 1:
                ahead |= (keys[0] == values[0]) & (keys[1] > values[1])
            return 1 + (await connection.scalar(count.where(ahead)) or 0)

        pages = max(1, -(-(await connection.scalar(count) or 0) // PAGE))
        start = min(ranking.page, pages - 1) * PAGE
        found = (await connection.execute(everyone.order_by(*order, c.user_id).offset(start).limit(PAGE))).all()
        rows: list[Standing] = []
        for place, row in enumerate(found):
            if place == 0:
                rank = await rank_of(row) if start else 1
            elif row[7:] != found[place - 1][7:]:
                rank = start + place + 1
            rows.append(_standing(row, rank))
        own = next((row for row in rows if row.user_id == user_id), None)
        if not own and (mine := (await connection.execute(everyone.where(c.user_id == user_id))).first()):
            own = _standing(mine, await rank_of(mine))
    return Leaderboard(rows, own, pages)


def _standing(row: Any, rank: int | None) -> Standing:
    user_id, name, deals, pluses, games, wins, rating, key, *_ = row
    return Standing(user_id, name, deals, pluses, games, wins, rating and int(rating), None if key is None else rank)
