"""Each person's one name on each leaderboard: in a server, in a group, or in their games by DM.

A name is stored when its owner takes a seat or signs up, and is kept only while a game or a tournament has them in it.
A transaction writes names last, after any game, server or tournament that it locks, so that two cannot deadlock.
"""

from collections.abc import Collection, Mapping

from sqlalchemy import ColumnElement, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.table import Occupant
from bot.store.database import Database, upsert
from bot.store.schema import display_names, entrants, games, seats, tournaments

NO_LEADERBOARD = 0  # stands for the null `guild_id` of a game by DM, since a primary key cannot be null


def _row_of(guild_id: ColumnElement[int] | int, user_id: ColumnElement[int] | int) -> ColumnElement[bool]:
    return (display_names.c.user_id == user_id) & (display_names.c.guild_id == guild_id)


# Built once, since it is asked for everyone who plays after a restart.
_STORED_NAME = select(display_names.c.name).where(_row_of(bindparam("guild"), bindparam("user")))


def name_column(guild_id: ColumnElement[int] | int, user_id: ColumnElement[int]) -> ColumnElement[str]:
    """Returns a column for another query to select: the person's name, or an empty one if there is no such person."""
    stored = select(display_names.c.name).where(_row_of(func.coalesce(guild_id, NO_LEADERBOARD), user_id))
    return func.coalesce(stored.scalar_subquery(), "")


async def read(connection: AsyncConnection, guild_id: int, user_ids: Collection[int]) -> dict[int, str]:
    """Returns the name of each of these people on a leaderboard. It is empty for anyone who has none."""
    columns = display_names.c
    found = await connection.execute(
        select(columns.user_id, columns.name).where(columns.user_id.in_(user_ids), columns.guild_id == guild_id)
    )
    return dict.fromkeys(user_ids, "") | {row.user_id: row.name for row in found}


async def is_stale(db: Database, guild_id: int | None, user_id: int, name: str) -> bool:
    """Whether the person is stored on that leaderboard under some other name."""
    async with db.reading() as connection:
        stored = await connection.scalar(_STORED_NAME, {"guild": guild_id or NO_LEADERBOARD, "user": user_id})
    return stored not in (None, name)


async def rename(db: Database, guild_id: int | None, user_id: int, name: str) -> None:
    """Changes a person's name on a leaderboard, or in their games by DM if `guild_id` is None.

    It adds no row, so it cannot bring back someone who has been erased. No game's revision changes, so a move or a
    timer that is under way stays valid.
    """
    theirs = _row_of(guild_id or NO_LEADERBOARD, user_id)
    async with db.writing() as connection:
        await connection.execute(display_names.update().where(theirs).values(name=name))


async def update_members(
    connection: AsyncConnection, guild_id: int | None, before: Mapping[int, str], after: Mapping[int, str]
) -> None:
    """Stores the names of those who have joined a game or a tournament, and drops any that a leaver no longer needs.

    `before` and `after` give its people's names by user id. Call it after the seats or entrants have been written.
    """
    joined = sorted(after.keys() - before.keys())  # sorted, so that two games that share people cannot deadlock
    if joined:
        insert = upsert(connection, display_names)
        await connection.execute(
            insert.on_conflict_do_update(index_elements=display_names.primary_key, set_={"name": insert.excluded.name}),
            [
                {"user_id": user_id, "guild_id": guild_id or NO_LEADERBOARD, "name": after[user_id]}
                for user_id in joined
            ],
        )
    for user_id in sorted(before.keys() - after.keys()):
        await _drop_if_unused(connection, guild_id, user_id)


async def _drop_if_unused(connection: AsyncConnection, guild_id: int | None, user_id: int) -> None:
    """Deletes a person's name on a leaderboard, unless one of its games or tournaments still has them."""
    theirs = _row_of(guild_id or NO_LEADERBOARD, user_id)
    # If they are joining something else at this moment, the lock waits for that, so that the next statement sees it.
    await connection.execute(select(display_names.c.user_id).where(theirs).with_for_update())

    # Subqueries, so that each search starts from the person's rows and never from the server's.
    guild_of_game = select(games.c.guild_id).where(games.c.id == seats.c.game_id).scalar_subquery()
    their_seats = select(seats.c.game_id).where(
        seats.c.user_id == user_id, seats.c.role == Occupant.PERSON, guild_of_game.is_not_distinct_from(guild_id)
    )
    guild_of_tournament = select(tournaments.c.guild_id).where(tournaments.c.id == entrants.c.tournament_id)
    their_entries = select(entrants.c.tournament_id).where(
        entrants.c.user_id == user_id, guild_of_tournament.scalar_subquery() == guild_id
    )
    await connection.execute(display_names.delete().where(theirs, ~their_seats.exists(), ~their_entries.exists()))
