"""The bot's own threads that must be renamed because someone has been erased. The list outlasts a restart."""

from collections.abc import Sequence

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database, upsert
from bot.store.schema import games, threads_to_rename

BATCH_SIZE = 100


async def mark_outdated(connection: AsyncConnection, game_ids: Sequence[int]) -> None:
    """Adds to the list each thread that the bot opened for one of these games."""
    in_our_thread = games.c.own_thread | games.c.fixture.is_not(None)
    theirs = select(games.c.channel_id).where(games.c.id.in_(game_ids), in_our_thread, games.c.parent_id.is_not(None))
    insert = upsert(connection, threads_to_rename).from_select(["thread_id"], theirs)
    await connection.execute(insert.on_conflict_do_nothing())


async def latest_games(db: Database) -> list[int]:
    """Returns the id of the latest game in each listed thread, for up to `BATCH_SIZE` threads."""
    listed = games.c.channel_id.in_(select(threads_to_rename.c.thread_id))
    latest = select(func.max(games.c.id)).where(listed).group_by(games.c.channel_id).limit(BATCH_SIZE)
    async with db.reading() as connection:
        return list(await connection.scalars(latest))


async def mark_renamed(db: Database, thread_id: int) -> None:
    """Takes a thread off the list."""
    async with db.writing() as connection:
        await connection.execute(threads_to_rename.delete().where(threads_to_rename.c.thread_id == thread_id))
