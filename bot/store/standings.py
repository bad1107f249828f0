"""Keeps each person's running totals in a server, and reads its leaderboard."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from math import ceil
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Double, Integer, Row, Select, Subquery, case, cast, func, null, select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.luck import MIN_DEALS_FOR_SKILL, NEUTRAL_DEALS
from bot.model.scores import PEOPLE
from bot.model.standings import (
    MIN_DEALS_FOR_RATE,
    RANKED_AFTER,
    TABS,
    Leaderboard,
    LeaderboardQuery,
    SortOrder,
    Standing,
)
from bot.store import names
from bot.store.database import Database, Upsert, upsert
from bot.store.ratings import rating_of
from bot.store.schema import skills, standings
from bot.store.servers import hidden_in

TALLIES = ("deals", "pluses", "games", "wins", "nights", "skill_deals", "skill_hundredths")
PAGE_SIZE = 10

_SORT_KEYS = slice(2 + len(TALLIES), None)  # a row is an id, the tallies, the skill, and then its sort keys


_Row = Row[*tuple[Any, ...]]


class StandingKey(NamedTuple):
    """Picks out one row of a server's standings."""

    user_id: int
    season: int
    month: str  # empty for the whole season
    rules: str  # empty for all rule sets
    tab: str


def keys_for(user_id: int, season: int, month: str, rules: str, tab: str) -> list[StandingKey]:
    """Returns the four rows that a result counts in: its month and its season, each under its rules and under all."""
    scopes = product(("", month), ("", rules))
    return [StandingKey(user_id, season, each_month, each_rules, tab) for each_month, each_rules in scopes]


async def add(connection: AsyncConnection, guild_id: int | None, amounts: Mapping[StandingKey, Counter[str]]) -> None:
    """Adds amounts, which may be negative, to the tallies of these rows. The caller holds the server's lock."""
    rows = [
        {"guild_id": guild_id, **key._asdict(), **{name: tallies[name] for name in TALLIES}}
        for key, tallies in amounts.items()
    ]
    if rows:
        await connection.execute(_adding(upsert(connection, standings)), rows)


@cache  # since it takes longer to build than to run
def _adding(insert: Upsert) -> Upsert:
    sums = {name: standings.c[name] + insert.excluded[name] for name in TALLIES}
    return insert.on_conflict_do_update(index_elements=standings.primary_key, set_=sums)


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
    """Returns a column with the person's rating, which is null until they have played enough rated games."""
    c = skills.c
    theirs = (c.guild_id == guild_id, c.season == query.season, c.user_id == user_id, c.games >= RANKED_AFTER)
    return select(func.round(rating_of(c.mu, c.sigma), type_=Double)).where(*theirs).scalar_subquery()


def _skill(tallies: Subquery) -> ColumnElement[Any]:
    """Returns a column with the person's skill in tricks a deal, drawn towards zero. It is null with too few deals."""
    c = tallies.c
    tricks_a_deal = cast(c.skill_hundredths, Double) / cast(100 * (c.skill_deals + NEUTRAL_DEALS), Double)
    return case((c.skill_deals >= MIN_DEALS_FOR_SKILL, tricks_a_deal))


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
    keys = _sort_keys(query.sort, tallies, rating)
    listed = _listed(query.sort, tallies)
    everyone = select(tallies, _skill(tallies).label("skill"), *(key.label(None) for key in keys)).where(*listed)
    count = select(func.count()).select_from(tallies).where(*listed)
    ordered = everyone.order_by(*(key.desc().nulls_last() for key in keys), c.user_id)
    async with db.snapshot() as connection:
        pages = max(1, ceil((await connection.scalar(count) or 0) / PAGE_SIZE))
        query = replace(query, page=min(query.page, pages - 1))
        offset = query.page * PAGE_SIZE
        page = (await connection.execute(ordered.offset(offset).limit(PAGE_SIZE))).all()
        own_row = (await connection.execute(everyone.where(c.user_id == user_id))).first()
        ranks = await _ranks(connection, count, keys, page, offset, own_row)

        shown = {row.user_id for row in (*page, own_row) if row}
        name_of = await names.read(connection, guild_id, shown)
        ratings = {}
        if query.tab == PEOPLE:
            rated = await connection.execute(select(c.user_id, rating).where(c.user_id.in_(shown)))
            ratings = {rated_id: int(figure) for rated_id, figure in rated if figure is not None}

    def standing(row: _Row) -> Standing:
        is_ranked = row[_SORT_KEYS][0] is not None
        return Standing(
            user_id=row.user_id,
            name=name_of[row.user_id],
            deals=row.deals,
            pluses=row.pluses,
            games=row.games,
            wins=row.wins,
            rating=ratings.get(row.user_id),
            rank=ranks[row[_SORT_KEYS]] if is_ranked else None,
            nights=row.nights,
            skill_deals=row.skill_deals,
            skill=row.skill,
        )

    return Leaderboard(query, [standing(row) for row in page], standing(own_row) if own_row else None, pages)


async def every_row(db: Database, guild_id: int, query: LeaderboardQuery) -> list[Standing]:
    """Returns the rows of all the query's pages, with the same order and ranks."""
    tallies = _tallies(guild_id, query)
    c = tallies.c
    rating = _rating(guild_id, query, c.user_id)
    keys = _sort_keys(query.sort, tallies, rating)
    order = [key.desc().nulls_last() for key in keys]
    rank = case((keys[0].is_not(None), func.rank().over(order_by=order)))
    shown_rating = cast(rating, Integer) if query.tab == PEOPLE else null()
    name = names.name_column(guild_id, c.user_id)
    everyone = select(c.user_id, name, c.deals, c.pluses, c.games, c.wins, shown_rating, rank, c.nights)
    everyone = everyone.add_columns(c.skill_deals, _skill(tallies))
    async with db.reading() as connection:
        rows = await connection.execute(everyone.where(*_listed(query.sort, tallies)).order_by(*order, c.user_id))
    return [Standing(*row) for row in rows]


def _listed(sort: SortOrder, tallies: Subquery) -> list[ColumnElement[bool]]:
    """Returns the conditions for being listed in this order. Most people have won no tournament, and are left off."""
    return [tallies.c.nights > 0] if sort is SortOrder.NIGHTS else []


def _sort_keys(sort: SortOrder, tallies: Subquery, rating: ColumnElement[Any]) -> list[ColumnElement[Any]]:
    """Returns the columns to sort by, largest first. The first is null for someone who has too few results to rank."""
    c = tallies.c
    keys: dict[SortOrder, list[ColumnElement[Any]]] = {
        SortOrder.PLUSES: [c.pluses, c.wins],
        SortOrder.WINS: [c.wins, c.pluses],
        SortOrder.SKILL: [_skill(tallies)],
        SortOrder.RATING: [rating],
        SortOrder.PER_DEAL: [case((c.deals >= MIN_DEALS_FOR_RATE, cast(c.pluses, Double) / c.deals))],
        SortOrder.NIGHTS: [c.nights, c.pluses],
    }
    return keys[sort]


async def _ranks(
    connection: AsyncConnection,
    count: Select[int],
    keys: list[ColumnElement[Any]],
    page: Sequence[_Row],
    offset: int,
    own_row: _Row | None,
) -> dict[tuple[Any, ...], int]:
    """Returns the rank that goes with the sort keys of each row on the page, and of the reader's own row.

    A rank is one more than the number of people strictly ahead, so ties share it. `count` counts everyone listed.
    """
    ranks: dict[tuple[Any, ...], int] = {}
    for place, row in enumerate(page, offset + 1):
        ranks.setdefault(row[_SORT_KEYS], place)
    to_count = set()
    if own_row and own_row[_SORT_KEYS] not in ranks:
        to_count.add(own_row[_SORT_KEYS])
    if offset and page:  # the first row may tie with rows on an earlier page
        to_count.add(page[0][_SORT_KEYS])
    for values in to_count:
        if values[0] is not None:
            ahead = await connection.scalar(count.where(tuple_(*keys) > values)) or 0
            ranks[values] = ahead + 1
    return ranks
