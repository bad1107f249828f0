"""One page of a server's leaderboard."""

from dataclasses import replace
from math import ceil
from typing import Any

from sqlalchemy import ColumnElement, Double, Integer, Subquery, case, cast, func, select, tuple_

from bot.model.scores import PEOPLE
from bot.model.standings import DEALS_FOR_A_RATE, RANKED_AFTER, Leaderboard, LeaderboardQuery, SortOrder, Standing
from bot.store.database import Database
from bot.store.names import with_look_alikes
from bot.store.ratings import rating_of
from bot.store.schema import skills, standings
from bot.store.servers import hidden_in

TALLIES = ("deals", "pluses", "games", "wins", "nights")
PAGE = 10

_MERIT = slice(1 + len(TALLIES), None)  # a row is an id, the tallies, and then its sort keys


def _within(guild_id: int, query: LeaderboardQuery) -> list[ColumnElement[bool]]:
    c = standings.c
    # Listed, not a range, so that the rest of the primary key still serves.
    seasons = range(1 if query.every_season else query.season, query.season + 1)
    scope = [c.guild_id == guild_id, c.season.in_(seasons), c.month == query.month, c.rules == query.rules]
    return [*scope, c.deals + c.games + c.nights > 0, c.user_id.not_in(hidden_in(guild_id))]


def _tallies(guild_id: int, query: LeaderboardQuery) -> Subquery:
    """One row for each person."""
    c = standings.c
    people = select(c.user_id).where(*_within(guild_id, query), c.tab == query.tab)
    if not query.every_season or query.season == 1:
        return people.add_columns(*(c[name] for name in TALLIES)).subquery()
    sums = (cast(func.sum(c[name]), Integer).label(name) for name in TALLIES)
    return people.add_columns(*sums).group_by(c.user_id).subquery()


def _rating(guild_id: int, query: LeaderboardQuery, user_id: ColumnElement[int]) -> ColumnElement[Any]:
    c = skills.c
    theirs = (c.guild_id == guild_id, c.season == query.season, c.user_id == user_id, c.games >= RANKED_AFTER)
    return select(func.round(rating_of(c.mu, c.sigma), type_=Double)).where(*theirs).scalar_subquery()


async def tabs_with_results(db: Database, guild_id: int, query: LeaderboardQuery, tabs: list[str]) -> list[str]:
    probes = [select(standings.c.tab).where(*_within(guild_id, query), standings.c.tab == t).exists() for t in tabs]
    async with db.reading() as connection:
        found = (await connection.execute(select(*probes))).one()
    return [tab for tab, has_results in zip(tabs, found, strict=True) if has_results]


async def leaderboard(db: Database, guild_id: int, query: LeaderboardQuery, user_id: int) -> Leaderboard:
    tallies = _tallies(guild_id, query)
    c = tallies.c
    rating = _rating(guild_id, query, c.user_id)
    keys_for: dict[SortOrder, list[Any]] = {
        SortOrder.PLUSES: [c.pluses, c.wins],
        SortOrder.WINS: [c.wins, c.pluses],
        SortOrder.RATING: [rating],
        SortOrder.PER_DEAL: [case((c.deals >= DEALS_FOR_A_RATE, cast(c.pluses, Double) / c.deals))],
        SortOrder.NIGHTS: [c.nights, c.pluses],
    }
    keys = keys_for[query.sort]
    everyone = select(tallies, *(key.label(None) for key in keys))
    count = select(func.count()).select_from(tallies)
    ordered = everyone.order_by(*(key.desc().nulls_last() for key in keys), c.user_id)
    async with db.snapshot() as connection:
        pages = max(1, ceil((await connection.scalar(count) or 0) / PAGE))
        query = replace(query, page=min(query.page, pages - 1))
        start = query.page * PAGE
        page = (await connection.execute(ordered.offset(start).limit(PAGE))).all()
        mine = (await connection.execute(everyone.where(c.user_id == user_id))).all()

        # A rank is one more than the number of people strictly ahead, so ties share it.
        ranks: dict[tuple[Any, ...], int] = {}
        for place, row in enumerate(page, start + 1):
            ranks.setdefault(row[_MERIT], place)
        to_count = {row[_MERIT] for row in mine} - set(ranks)
        to_count |= {page[0][_MERIT]} if start and page else set()  # its tie may begin on an earlier page
        for merit in to_count:
            if merit[0] is not None:
                ranks[merit] = 1 + (await connection.scalar(count.where(tuple_(*keys) > merit)) or 0)

        shown = {row.user_id for row in (*page, *mine)}
        names, ratings = await with_look_alikes(connection, guild_id, shown), {}
        if query.tab == PEOPLE:
            rated = await connection.execute(select(c.user_id, rating).where(c.user_id.in_(shown)))
            ratings = {rated_id: int(figure) for rated_id, figure in rated if figure is not None}

    def standing(row: Any) -> Standing:
        rank = None if row[_MERIT][0] is None else ranks[row[_MERIT]]
        figures = (row.deals, row.pluses, row.games, row.wins, ratings.get(row.user_id), rank, row.nights)
        return Standing(row.user_id, names[row.user_id], *figures)

    others = {other: name for other, name in names.items() if other not in shown}
    return Leaderboard(query, list(map(standing, page)), standing(mine[0]) if mine else None, pages, others)
