"""One page of a server's leaderboard."""

from dataclasses import replace
from math import ceil
from typing import Any

from sqlalchemy import ColumnElement, Double, Integer, Subquery, case, cast, func, select, tuple_

from bot.model.scores import PEOPLE
from bot.model.standings import DEALS_FOR_A_RATE, RANKED_AFTER, TABS, Leaderboard, LeaderboardQuery, SortOrder, Standing
from bot.store import names
from bot.store.database import Database
from bot.store.ratings import rating_of
from bot.store.schema import skills, standings
from bot.store.servers import hidden_in

TALLIES = ("deals", "pluses", "games", "wins", "nights")
PAGE = 10

_SORT_KEYS = slice(1 + len(TALLIES), None)  # a row is an id, the tallies, and then its sort keys


def _within(guild_id: int, query: LeaderboardQuery) -> list[ColumnElement[bool]]:
    """Returns the conditions for a row of the query's period and rules, on any tab, that may be shown."""
    c = standings.c
    # The seasons are listed, since a range would stop the database from using the rest of the primary key.
    seasons = range(1 if query.every_season else query.season, query.season + 1)
    scope = [c.guild_id == guild_id, c.season.in_(seasons), c.month == query.month, c.rules == query.rules]
    return [*scope, c.deals + c.games + c.nights > 0, c.user_id.not_in(hidden_in(guild_id))]


def _tallies(guild_id: int, query: LeaderboardQuery) -> Subquery:
    """Selects one row for each person, with their tallies summed over the query's seasons."""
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
    """Returns those of `tabs` on which anyone has results for the query's period and rules, in the same order."""
    probes = [select(standings.c.tab).where(*_within(guild_id, query), standings.c.tab == t).exists() for t in tabs]
    async with db.reading() as connection:
        found = (await connection.execute(select(*probes))).one()
    return [tab for tab, has_results in zip(tabs, found, strict=True) if has_results]


async def tabs_of_player(db: Database, guild_id: int, query: LeaderboardQuery, user_id: int) -> list[str]:
    """Returns the tabs on which one person has results for the query's period and rules, the most played first."""
    c = standings.c
    theirs = select(c.tab).where(*_within(guild_id, query), c.tab.in_(TABS), c.user_id == user_id)
    async with db.reading() as connection:
        return list(await connection.scalars(theirs.group_by(c.tab).order_by(func.sum(c.deals).desc(), c.tab)))


async def leaderboard(db: Database, guild_id: int, query: LeaderboardQuery, user_id: int) -> Leaderboard:
    """Returns the query's page, or the last page if there are fewer, and the row of the person `user_id`."""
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
    listed = [c.nights > 0] if query.sort is SortOrder.NIGHTS else []
    everyone = select(tallies, *(key.label(None) for key in keys)).where(*listed)
    count = select(func.count()).select_from(tallies).where(*listed)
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
            ranks.setdefault(row[_SORT_KEYS], place)
        to_count = {row[_SORT_KEYS] for row in mine} - set(ranks)
        if start and page:  # the first row may tie with rows on an earlier page
            to_count.add(page[0][_SORT_KEYS])
        for values in to_count:
            if values[0] is not None:
                ranks[values] = 1 + (await connection.scalar(count.where(tuple_(*keys) > values)) or 0)

        shown = {row.user_id for row in (*page, *mine)}
        name_of = await names.read(connection, guild_id, shown)
        ratings = {}
        if query.tab == PEOPLE:
            rated = await connection.execute(select(c.user_id, rating).where(c.user_id.in_(shown)))
            ratings = {rated_id: int(figure) for rated_id, figure in rated if figure is not None}

    def standing(row: Any) -> Standing:
        rank = None if row[_SORT_KEYS][0] is None else ranks[row[_SORT_KEYS]]
        figures = (row.deals, row.pluses, row.games, row.wins, ratings.get(row.user_id), rank, row.nights)
        return Standing(row.user_id, name_of[row.user_id], *figures)

    return Leaderboard(query, list(map(standing, page)), standing(mine[0]) if mine else None, pages)
