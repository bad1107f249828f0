"""One person's figures in a server, over the games that count this season."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, FromClause, Row, Select, Table, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.luck import LuckAndSkill
from bot.model.scores import NO_TAB, PEOPLE
from bot.model.standings import HeadToHead, HitRate, Rival, Stats
from bot.store import names
from bot.store.database import Database
from bot.store.ratings import rated_seats_in, rating_of
from bot.store.schema import deal_results, entrants, game_results, games, moves, rated_seats, seats, skills, tournaments
from bot.store.servers import hidden_in

MAX_RIVALS = 5
MAX_PARTNERS = 10
MAX_RATINGS = 100
MAX_CHART_STEPS = 50


_Query = Select[*tuple[Any, ...]]


class _Scope(NamedTuple):
    """Whose figures are wanted, in which server and season."""

    guild_id: int
    season: int
    user_id: int

    def results(self, table: Table, *columns: Any) -> _Query:
        """Selects `columns` over the person's rows of `deal_results` or `game_results` that count."""
        return (
            select(*columns)
            .select_from(seats)
            .join(games, games.c.id == seats.c.game_id)
            .join(table, (table.c.game_id == seats.c.game_id) & (table.c.seat == seats.c.seat))
            .where(seats.c.user_id == self.user_id, games.c.guild_id == self.guild_id, table.c.season == self.season)
            .where(~games.c.voided, table.c.tab != NO_TAB)
        )


async def stats_of(db: Database, guild_id: int, season: int, user_id: int) -> Stats:
    scope = _Scope(guild_id, season, user_id)
    async with db.snapshot() as connection:
        nights = await _nights_won(connection, scope)
        deals = await _deals_by_target(connection, scope)
        wins = await _wins_in_order(connection, scope)
        rivals = await _rivals(connection, scope)
        partners = await _partners(connection, scope)
        rated_games, ratings = await _ratings(connection, scope)
        luck_and_skill = await _luck_and_skill(connection, scope)
    streaks = [len(list(run)) if won else 0 for won, run in groupby(wins)] or [0]
    return Stats(
        targets={row.target: HitRate(row.pluses, row.dealt) for row in deals if row.wants_tricks and row.target},
        limits=HitRate.total(HitRate(row.pluses, row.dealt) for row in deals if not row.wants_tricks),
        auctions=HitRate.total(HitRate(row.auctions_won, row.auctions) for row in deals),
        wins=HitRate(sum(wins), len(wins)),
        streak=streaks[-1],
        best_streak=max(streaks),
        rivals=rivals,
        partners=partners,
        rated_games=rated_games,
        ratings=ratings,
        abandoned=sum(row.abandoned for row in deals),
        nights=nights,
        luck_and_skill=luck_and_skill,
    )


async def head_to_head(db: Database, guild_id: int, season: int, user_id: int, other_id: int) -> HeadToHead | None:
    """Returns two people's results at the tables that they shared, or None if they have not shared a deal."""
    scope = _Scope(guild_id, season, user_id)
    other_seat = seats.alias()

    def count_shared(mine: Table, theirs: FromClause, *conditions: ColumnElement[bool]) -> _Query:
        """Counts the pairs of their results from the same game, and then the pairs that meet each condition."""
        counts = [func.count().filter(condition) for condition in conditions]
        return (
            scope.results(mine, func.count(), *counts)
            .join(other_seat, (other_seat.c.game_id == games.c.id) & (other_seat.c.user_id == other_id))
            .join(theirs, _result_of(other_seat, theirs))
        )

    my_deal, their_deal = deal_results, deal_results.alias()
    by_deal = count_shared(my_deal, their_deal, my_deal.c.plus, their_deal.c.plus)
    by_deal = by_deal.where(my_deal.c.deal == their_deal.c.deal)

    my_game, their_game = game_results, game_results.alias()
    is_ahead, is_behind = my_game.c.place < their_game.c.place, my_game.c.place > their_game.c.place
    by_game = count_shared(my_game, their_game, my_game.c.won, their_game.c.won, is_ahead, is_behind)

    async with db.snapshot() as connection:
        deals, my_pluses, their_pluses = (await connection.execute(by_deal)).one()
        played, my_wins, their_wins, ahead, behind = (await connection.execute(by_game)).one()
        name_of = await names.read(connection, guild_id, [other_id])
    if not deals:
        return None
    return HeadToHead(
        name=name_of[other_id],
        deals=deals,
        pluses=(my_pluses, their_pluses),
        games=played,
        wins=(my_wins, their_wins),
        ahead=(ahead, behind),
    )


async def _nights_won(connection: AsyncConnection, scope: _Scope) -> HitRate:
    """Counts the tournaments that the person won, and those in whose final standings they appear."""
    query = (
        select(func.count().filter(entrants.c.won), func.count(entrants.c.won))
        .join_from(entrants, tournaments)
        .where(tournaments.c.guild_id == scope.guild_id, tournaments.c.season == scope.season)
        .where(entrants.c.user_id == scope.user_id)
    )
    return HitRate(*(await connection.execute(query)).one())


async def _deals_by_target(connection: AsyncConnection, scope: _Scope) -> Sequence[Row[*tuple[Any, ...]]]:
    """Returns a row of counts for each target that the person has had, and for each of misère's limits."""
    deal = deal_results.c
    query = scope.results(
        deal_results,
        deal.wants_tricks,
        deal.target,
        func.count().label("dealt"),
        func.count().filter(deal.plus).label("pluses"),
        func.count().filter(deal.abandoned).label("abandoned"),
        func.count(deal.won_auction).label("auctions"),
        func.count().filter(deal.won_auction).label("auctions_won"),
    )
    return (await connection.execute(query.group_by(deal.wants_tricks, deal.target))).all()


async def _luck_and_skill(connection: AsyncConnection, scope: _Scope) -> LuckAndSkill:
    """Adds up the person's luck and skill over the deals that have been split."""
    deal = deal_results.c
    is_split = deal.luck.is_not(None) | deal.skill.is_not(None)
    luck, skill = func.sum(func.coalesce(deal.luck, 0)), func.sum(func.coalesce(deal.skill, 0))
    sums = func.count(deal.luck), luck, func.sum(deal.luck * deal.luck), func.count(deal.skill), skill
    found = await connection.execute(scope.results(deal_results, func.count(), *sums).where(is_split))
    deals, *figures = found.one()
    if not deals:
        return LuckAndSkill()

    in_order = deal.game_id, deal.deal
    so_far = (each.over(order_by=in_order) for each in (func.count(), luck, skill))
    number, *totals = scope.results(deal_results, *(each.label(None) for each in so_far)).where(is_split).subquery().c
    step = ceil(deals / MAX_CHART_STEPS)
    points = await connection.execute(select(*totals).where((deals - number) % step == 0).order_by(number))
    luck_deals, total_luck, luck_squared, skill_deals, total_skill = figures
    running_totals = ((0.0, 0.0), *((row[0], row[1]) for row in points))
    total_luck, total_skill = round(total_luck, 2), round(total_skill, 2)  # each database sums floats in its own way
    return LuckAndSkill(luck_deals, total_luck, luck_squared or 0, skill_deals, total_skill, running_totals)


async def _wins_in_order(connection: AsyncConnection, scope: _Scope) -> list[bool]:
    """Returns whether the person won each of their games, in the order in which those finished."""
    finished_at = select(moves.c.made_at).where(moves.c.game_id == games.c.id).order_by(moves.c.number.desc()).limit(1)
    query = scope.results(game_results, game_results.c.won).order_by(finished_at.scalar_subquery(), games.c.id)
    return list(await connection.scalars(query))


async def _rivals(connection: AsyncConnection, scope: _Scope) -> list[Rival]:
    """Returns those with whom the person has finished the most games, and how often each of the two came out ahead."""
    theirs = game_results.alias()
    ahead = func.count().filter(game_results.c.place < theirs.c.place)
    behind = func.count().filter(game_results.c.place > theirs.c.place)
    query = _opponents(scope, game_results, theirs).add_columns(ahead, behind).limit(MAX_RIVALS)
    return [Rival(*row) for row in await connection.execute(query)]


async def _partners(connection: AsyncConnection, scope: _Scope) -> dict[int, str]:
    """Returns, by user id, the names of those with whom the person has shared the most deals."""
    theirs = deal_results.alias()
    query = _opponents(scope, deal_results, theirs).where(theirs.c.deal == deal_results.c.deal).limit(MAX_PARTNERS)
    return {row.user_id: row.name for row in await connection.execute(query)}


def _opponents(scope: _Scope, mine: Table, theirs: FromClause) -> _Query:
    """Selects the id and name of each opponent who is not hidden, the most often met first.

    `mine` is a table of results, and `theirs` is an alias of it that stands for the opponent's rows.
    """
    other_seat = seats.alias()
    name = names.name_column(scope.guild_id, other_seat.c.user_id).label("name")
    return (
        scope.results(mine, other_seat.c.user_id, name)
        .join(other_seat, (other_seat.c.game_id == games.c.id) & (other_seat.c.user_id != scope.user_id))
        .join(theirs, _result_of(other_seat, theirs))
        .where(other_seat.c.user_id.not_in(hidden_in(scope.guild_id)))
        .group_by(other_seat.c.user_id)
        .order_by(func.count().desc(), other_seat.c.user_id)
    )


def _result_of(seat: FromClause, results: FromClause) -> ColumnElement[bool]:
    """Returns the condition that joins a seat in the query's game to its rows in a table of results."""
    return (results.c.game_id == games.c.id) & (results.c.seat == seat.c.seat)


async def _ratings(connection: AsyncConnection, scope: _Scope) -> tuple[int, tuple[float, ...]]:
    """Returns how many rated games the person has played, and their latest ratings, oldest first."""
    guild_id, season, user_id = scope
    theirs = (skills.c.guild_id == guild_id, skills.c.season == season, skills.c.user_id == user_id)
    current = (await connection.execute(select(skills).where(*theirs))).first()
    if not current:
        return 0, ()
    newest_first = await connection.execute(
        rated_seats_in(guild_id, season)
        .where(seats.c.user_id == user_id, game_results.c.tab == PEOPLE, ~games.c.voided)
        .order_by(None)
        .order_by(rated_seats.c.id.desc())
        .limit(MAX_RATINGS - 1)
    )
    oldest_first = (*reversed(newest_first.all()), current)
    return current.games, tuple(rating_of(row.mu, row.sigma) for row in oldest_first)
