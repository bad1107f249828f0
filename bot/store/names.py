"""The name that a person goes by in a server. It is only ever changed here, so an erased person cannot come back."""

from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, select

from bot.model.table import Occupant
from bot.store import servers
from bot.store.database import Database
from bot.store.people import GAMES_A_STEP
from bot.store.schema import entrants, games, seats, standings, tournaments


def _stale_seats(guild_id: int | None, user_id: int, name: str) -> Select[Any]:
    # A subquery, so that the search starts from the person's games and never from the server's.
    server = select(games.c.guild_id).where(games.c.id == seats.c.game_id).scalar_subquery()
    theirs = (seats.c.user_id == user_id, seats.c.role == Occupant.PERSON, seats.c.name != name)
    return select(seats.c.game_id).where(*theirs, server.is_not_distinct_from(guild_id)).correlate(None)


def _stale_standings(guild_id: int | None, user_id: int, name: str) -> ColumnElement[bool]:
    return (standings.c.user_id == user_id) & (standings.c.guild_id == guild_id) & (standings.c.name != name)


def _stale_entrants(guild_id: int | None, user_id: int, name: str) -> ColumnElement[bool]:
    server = select(tournaments.c.guild_id).where(tournaments.c.id == entrants.c.tournament_id).scalar_subquery()
    return (entrants.c.user_id == user_id) & (entrants.c.name != name) & (server == guild_id)


_WHO: tuple[Any, ...] = (bindparam("guild"), bindparam("user"), bindparam("now_called"))
# Built once, since it is asked for everyone who plays after a restart.
_IS_STALE = select(
    _stale_seats(*_WHO).exists()
    | select(standings.c.user_id).where(_stale_standings(*_WHO)).exists()
    | select(entrants.c.user_id).where(_stale_entrants(*_WHO)).exists()
)


async def is_stale(db: Database, guild_id: int | None, user_id: int, name: str) -> bool:
    async with db.reading() as connection:
        return bool(await connection.scalar(_IS_STALE, {"guild": guild_id, "user": user_id, "now_called": name}))


async def rename(db: Database, guild_id: int | None, user_id: int, name: str) -> None:
    """Changes a person's name throughout a server, or in their private games if `guild_id` is None.

    No game's revision changes, so a move or a timer that is under way stays valid.
    """
    some = seats.c.game_id.in_(_stale_seats(guild_id, user_id, name).limit(GAMES_A_STEP))
    more = True
    while more:
        async with db.one_step() as connection:
            renamed = await connection.execute(seats.update().where(seats.c.user_id == user_id, some).values(name=name))
            more = renamed.rowcount == GAMES_A_STEP
    if guild_id:
        async with db.writing() as connection:
            await servers.lock(connection, guild_id)
            await connection.execute(
                entrants.update().where(_stale_entrants(guild_id, user_id, name)).values(name=name)
            )
            stale = standings.update().where(_stale_standings(guild_id, user_id, name))
            await connection.execute(stale.values(name=name))
