"""A person's past games."""

from typing import Any

from sqlalchemy import Select, select

from bot.model.origin import InTournament
from bot.model.scores import PastGame
from bot.model.table import OVER, TableState
from bot.store import results
from bot.store.database import Database
from bot.store.games import read_states
from bot.store.schema import deal_results, games, seats, tournaments
from bot.store.seats import HAS_PLAYED

PAGE = 5


def _games_of(user_id: int) -> Select[Any]:
    return select(games.c.id).join(seats, seats.c.game_id == games.c.id).where(seats.c.user_id == user_id, HAS_PLAYED)


async def past_games(db: Database, guild_id: int | None, user_id: int, page: int) -> tuple[list[PastGame], bool]:
    """Newest first, and whether there are older ones. Daily deals are left out: they could spoil today's."""
    query = _games_of(user_id).where(games.c.guild_id == guild_id, games.c.status.in_(OVER), games.c.day.is_(None))
    query = query.distinct().order_by(games.c.id.desc())
    async with db.snapshot() as connection:
        ids = list(await connection.scalars(query.offset(page * PAGE).limit(PAGE + 1)))
        states = await read_states(connection, ids[:PAGE])
        scores = await results.read(connection, ids[:PAGE])
        nights = [state.origin.tournament_id for state in states if isinstance(state.origin, InTournament)]
        found = await connection.execute(
            select(tournaments.c.id, tournaments.c.name).where(tournaments.c.id.in_(nights))
        )
    names = {row.id: row.name for row in found}

    def past_game(state: TableState) -> PastGame:
        name = names[state.origin.tournament_id] if isinstance(state.origin, InTournament) else None
        return PastGame(state, scores[state.id], name)

    return list(map(past_game, states)), len(ids) > PAGE


async def latest_to_review(db: Database, guild_id: int | None, user_id: int, now: float) -> int | None:
    """The game they last touched that has a finished deal. From a DM, it may be in any server."""
    query = (
        _games_of(user_id)
        .where(games.c.day.is_(None) | (games.c.closes_at <= now))
        .where(select(deal_results).where(deal_results.c.game_id == games.c.id, ~deal_results.c.abandoned).exists())
        .order_by(games.c.changed_at.desc(), games.c.id.desc())
        .limit(1)
    )
    async with db.reading() as connection:
        game_id: int | None = await connection.scalar(query.where(games.c.guild_id == guild_id) if guild_id else query)
    return game_id
