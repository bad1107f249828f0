"""Each server's defaults, season, time zone, language, organisers and hidden players."""

from typing import Any

from sqlalchemy import ColumnElement, Row, Select, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.engine.rules import DEFAULT_RULES
from bot.model.languages import AUTOMATIC
from bot.model.options import Pace
from bot.model.preferences import Organisers, ServerSettings
from bot.store.database import Conflict, Database, upsert
from bot.store.schema import hidden_players, servers


async def load(db: Database, guild_id: int | None) -> ServerSettings:
    async with db.reading() as connection:
        row = (await connection.execute(select(servers).where(servers.c.guild_id == guild_id))).first()
    return _settings(row) if row else ServerSettings()


def _settings(row: Row[*tuple[Any, ...]]) -> ServerSettings:
    return ServerSettings(
        rules=row.rules or DEFAULT_RULES,
        deal_limit=row.deal_limit,
        pace=Pace(row.pace or Pace.LIVE),
        season=row.season,
        house=tuple((row.house or {}).items()),
        chosen_zone=row.zone,
        organisers=Organisers(row.organisers or Organisers.EVERYONE),
        language=row.language,
    )


async def chosen_languages(db: Database) -> dict[int, str]:
    """Returns, by server id, the language of each server that has chosen one."""
    c = servers.c
    async with db.reading() as connection:
        found = await connection.execute(select(c.guild_id, c.language).where(c.language != AUTOMATIC))
    return {row.guild_id: row.language for row in found}


async def lock(connection: AsyncConnection, guild_id: int) -> ServerSettings:
    """Locks a server's row and returns its settings. No other transaction can then change its standings."""
    statement = upsert(connection, servers).values(guild_id=guild_id)
    touch = statement.on_conflict_do_update(index_elements=servers.primary_key, set_={"season": servers.c.season})
    return _settings((await connection.execute(touch.returning(servers))).one())


async def update(db: Database, guild_id: int, **choices: Any) -> None:
    """Changes a server's defaults for new games. The choices are those of `ServerSettings.choosing`."""
    async with db.writing() as connection:
        new = (await lock(connection, guild_id)).choosing(**choices)
        row = {"rules": new.rules, "deal_limit": new.deal_limit, "pace": new.pace, "house": dict(new.house) or None}
        await connection.execute(servers.update().where(servers.c.guild_id == guild_id).values(row))


async def end_season(db: Database, guild_id: int, season: int) -> None:
    """Starts the next season. Raises `Conflict` if `season` has ended already, so that a double tap starts only one."""
    async with db.writing() as connection:
        if (await lock(connection, guild_id)).season != season:
            raise Conflict
        await connection.execute(servers.update().where(servers.c.guild_id == guild_id).values(season=season + 1))


async def update_settings(db: Database, guild_id: int, **settings: str) -> None:
    """Stores settings that are not options of a game: the time zone, the language, or who may organise."""
    async with db.writing() as connection:
        await lock(connection, guild_id)
        await connection.execute(servers.update().where(servers.c.guild_id == guild_id).values(settings))


def hidden_in(guild_id: ColumnElement[int] | int | None) -> Select[int]:
    """Returns a query for the ids of the people whom a server's moderators have hidden."""
    return select(hidden_players.c.user_id).where(hidden_players.c.guild_id == guild_id)


async def set_hidden(db: Database, guild_id: int, user_id: int, *, hidden: bool) -> bool:
    """Hides a person from a server's leaderboard, or shows them again. Returns False if that changed nothing."""
    c = hidden_players.c
    async with db.writing() as connection:
        hide = upsert(connection, hidden_players).values(guild_id=guild_id, user_id=user_id).on_conflict_do_nothing()
        show = hidden_players.delete().where(c.guild_id == guild_id, c.user_id == user_id)
        return (await connection.execute(hide if hidden else show)).rowcount == 1
