"""When the bot was last known to be running, so that downtime is not charged to players."""

from sqlalchemy import case, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database, upsert
from bot.store.schema import games, uptime
from bot.store.sitting import ACTIVE


async def _set(connection: AsyncConnection, now: float) -> None:
    statement = upsert(connection, uptime).values(id=1, alive_at=now)
    await connection.execute(statement.on_conflict_do_update(index_elements=uptime.primary_key, set_={"alive_at": now}))


async def mark_alive(db: Database, now: float) -> None:
    async with db.writing() as connection:
        await _set(connection, now)


async def forgive_downtime(db: Database, now: float) -> None:
    """Moves each deadline on by the time since the bot, or that game, last showed any life."""
    alive_at = select(uptime.c.alive_at).scalar_subquery()
    stopped_at = case((alive_at > games.c.changed_at, alive_at), else_=games.c.changed_at)
    async with db.writing() as connection:
        running = games.update().where(games.c.status.in_(ACTIVE), stopped_at < now)
        await connection.execute(running.values(deadline=games.c.deadline + (now - stopped_at)))
        await _set(connection, now)
