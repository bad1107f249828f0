"""A person's past games."""

from typing import Any

from sqlalchemy import Select, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.origin import InTournament
from bot.model.scores import PastGame
from bot.model.table import OVER, TableState
from bot.store import results
from bot.store.database import Database
from bot.store.games import read_states
from bot.store.schema import deal_results, games, seats, tournaments
from bot.store.seats import HAS_PLAYED

PAGE_SIZE = 5


def _games_of(user_id: int) -> Select[Any]:
    return select(games.c.id).join(seats, seats.c.game_id == games.c.id).where(seats.c.user_id == user_id, HAS_PLAYED)


async def past_games(db: Database, guild_id: int | None, user_id: int, page: int) -> tuple[list[PastGame], bool]:
    """Returns one page of a person's finished games, newest first, and whether there are older ones.

    Daily deals are left out, since they could spoil today's.
    """
    query = (
        _games_of(user_id)
        .where(games.c.guild_id == guild_id, games.c.status.in_(OVER), games.c.day.is_(None))
        .distinct()
        .order_by(games.c.id.desc())
        .offset(page * PAGE_SIZE)
        .limit(PAGE_SIZE + 1)  # the extra one shows whether there is another page
    )
    async with db.snapshot() as connection:
        game_ids = list(await connection.scalars(query))
        states = await read_states(connection, game_ids[:PAGE_SIZE])
        scores = await results.read(connection, game_ids[:PAGE_SIZE])
        tournament_names = await _tournament_names(connection, states)
    found = [PastGame(state, scores[state.id], tournament_names.get(state.id)) for state in states]
    return found, len(game_ids) > PAGE_SIZE


async def _tournament_names(connection: AsyncConnection, states: list[TableState]) -> dict[int, str]:
    """Returns, by game id, the name of the tournament of each of these games that was in one."""
    tournament_of = {state.id: state.origin.tournament_id for state in states if isinstance(state.origin, InTournament)}
    found = await connection.execute(
        select(tournaments.c.id, tournaments.c.name).where(tournaments.c.id.in_(tournament_of.values()))
    )
    name_of = {row.id: row.name for row in found}
    return {game_id: name_of[tournament_id] for game_id, tournament_id in tournament_of.items()}


async def latest_to_review(db: Database, guild_id: int | None, user_id: int, now: float) -> int | None:
    """Returns the person's most recently changed game that has a finished deal. From a DM, it may be in any server."""
    is_no_open_daily = games.c.day.is_(None) | (games.c.closes_at <= now)
    finished_deals = select(deal_results).where(deal_results.c.game_id == games.c.id, ~deal_results.c.abandoned)
    query = _games_of(user_id).where(is_no_open_daily, finished_deals.exists())
    if guild_id:
        query = query.where(games.c.guild_id == guild_id)
    async with db.reading() as connection:
        game_id: int | None = await connection.scalar(
            query.order_by(games.c.changed_at.desc(), games.c.id.desc()).limit(1)
        )
    return game_id
