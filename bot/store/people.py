"""Each person's preferences."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.languages import AUTOMATIC
from bot.model.preferences import AlertSetting, CardStyle, PanelPlace, Preferences, Speed
from bot.store.database import Database, upsert
from bot.store.schema import people


async def load(db: Database, user_ids: Sequence[int]) -> dict[int, Preferences]:
    """Returns each of these people's preferences, or the defaults for anyone who has none stored."""
    async with db.reading() as connection:
        rows = await connection.execute(select(people).where(people.c.user_id.in_(user_ids)))
    known = {row.user_id: _preferences(row) for row in rows}
    return {user_id: known.get(user_id, Preferences()) for user_id in user_ids}


async def with_a_chosen_language(db: Database) -> dict[int, Preferences]:
    """Returns, by user id, the preferences of everyone who has chosen a language."""
    async with db.reading() as connection:
        rows = await connection.execute(select(people).where(people.c.language != AUTOMATIC))
    return {row.user_id: _preferences(row) for row in rows}


def _preferences(row: Row[*tuple[Any, ...]]) -> Preferences:
    return Preferences(
        panel=PanelPlace(row.panel),
        style=CardStyle(row.style),
        alerts=AlertSetting(row.alerts),
        played_a_deal=row.played_a_deal,
        played_a_game=row.played_a_game,
        dm_channel_id=row.dm_channel_id,
        speed=Speed(row.speed),
        auto_play=row.auto_play,
        decisions=row.decisions or {},
        language=row.language,
        discord_language=row.discord_language,
        next_lesson=row.next_lesson,
    )


async def update(db: Database, user_id: int, **changes: Any) -> None:
    async with db.writing() as connection:
        await _update(connection, [user_id], changes)


async def note_dm_channel(db: Database, user_id: int, channel_id: int) -> None:
    await db.write_together(db.writing, _write_dm_channels, {"user_id": user_id, "dm_channel_id": channel_id})


async def _write_dm_channels(connection: AsyncConnection, rows: list[dict[str, int]]) -> None:
    insert = upsert(connection, people)
    changes = {"dm_channel_id": insert.excluded.dm_channel_id}
    statement = insert.on_conflict_do_update(index_elements=people.primary_key, set_=changes)
    await connection.execute(statement, sorted(rows, key=lambda row: row["user_id"]))


async def note_decisions(db: Database, user_id: int | None, counts: dict[str, int]) -> None:
    """Stores a person's counts of decisions. It adds no row, so it cannot bring back someone who has been erased."""
    async with db.writing() as connection:
        await connection.execute(people.update().where(people.c.user_id == user_id).values(decisions=counts))


async def claim_lessons_offer(db: Database, user_id: int) -> bool:
    """Marks a newcomer as having been offered the lessons. Returns False if they have played or had the offer."""
    is_new = ~people.c.played_a_deal & ~people.c.offered_lessons
    async with db.reading() as connection:  # reading first spares everyone else a write
        if await connection.scalar(select(~is_new).where(people.c.user_id == user_id)):
            return False
    async with db.writing() as connection:
        statement = upsert(connection, people).values(user_id=user_id, offered_lessons=True)
        statement = statement.on_conflict_do_update(
            index_elements=people.primary_key, set_={"offered_lessons": True}, where=is_new
        )
        return await connection.scalar(statement.returning(people.c.user_id)) is not None


async def record_experience(connection: AsyncConnection, user_ids: Sequence[int], *, whole_game: bool) -> None:
    """Stores that these people have played a deal, and with `whole_game` that they have finished a game."""
    changes = {"played_a_deal": True}
    if whole_game:
        changes["played_a_game"] = True
    if user_ids:
        await _update(connection, user_ids, changes)


async def _update(connection: AsyncConnection, user_ids: Sequence[int], changes: dict[str, Any]) -> None:
    statement = upsert(connection, people).on_conflict_do_update(index_elements=people.primary_key, set_=changes)
    # Sorted, so that two games that share people cannot deadlock.
    await connection.execute(statement, [{"user_id": user_id, **changes} for user_id in sorted(user_ids)])
