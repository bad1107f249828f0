"""When the bot was last known to be working, so that downtime is not charged to players."""

from sqlalchemy import case, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.table import OPEN
from bot.model.tournament import Stage
from bot.store.database import Database, upsert
from bot.store.schema import games, tournaments, uptime


async def _set(connection: AsyncConnection, now: float) -> None:
    statement = upsert(connection, uptime).values(id=1, alive_at=now)
    await connection.execute(statement.on_conflict_do_update(index_elements=uptime.primary_key, set_={"alive_at": now}))


async def mark_alive(db: Database, now: float) -> None:
    async with db.writing() as connection:
        await _set(connection, now)


async def last_alive(db: Database) -> float:
    async with db.reading() as connection:
        return await connection.scalar(select(uptime.c.alive_at)) or 0.0


async def give_back(db: Database, since: float, now: float) -> None:
    """Moves each deadline on by the length of an outage, or by as much of it as came after its game's last change.

    A tournament's round gets its time back too, but not its start, which people have planned for.
    """
    running = {games: games.c.status.in_(OPEN), tournaments: tournaments.c.stage == Stage.PLAYING}
    async with db.writing() as connection:
        await _set(connection, now)
        for table, is_running in running.items():
            stopped_at = case((table.c.changed_at < since, since), else_=table.c.changed_at)
            timed = table.update().where(is_running, stopped_at < now)
            await connection.execute(timed.values(deadline=table.c.deadline + (now - stopped_at)))
