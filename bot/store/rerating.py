"""Works a season's ratings out again after a void, in steps short enough that no table waits.

The void's own transaction notes where to begin. Going through the games from there changes nobody's skill going into
their first of them, so it may be begun again at any time, by any process, and gives the same ratings.
"""

from collections import deque
from collections.abc import Sequence
from uuid import uuid4

from sqlalchemy import bindparam, case, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.table import TableState
from bot.store import servers
from bot.store.database import Database, upsert
from bot.store.ratings import Skill, apply_games, rated_seats_in
from bot.store.schema import game_results, games, rated_seats, reratings, skills

GAMES_PER_STEP = 50
PEOPLE_PER_STEP = 500


async def schedule(connection: AsyncConnection, state: TableState) -> bool:
    """Stores that this game and every later one of its season must be rated again.

    Returns False, and stores nothing, if the game was never rated.
    """
    first = await connection.scalar(select(func.min(rated_seats.c.id)).where(rated_seats.c.game_id == state.id))
    if first is None:
        return False
    season = await connection.scalar(select(game_results.c.season).where(game_results.c.game_id == state.id))
    row = {"guild_id": state.venue.leaderboard_id, "season": season, "first_row": first, "stamp": uuid4().hex}
    earliest = case((reratings.c.first_row < first, reratings.c.first_row), else_=first)
    changes = {"first_row": earliest, "stamp": row["stamp"]}
    await connection.execute(
        upsert(connection, reratings).on_conflict_do_update(index_elements=reratings.primary_key, set_=changes), row
    )
    return True


async def restart(connection: AsyncConnection, game_ids: Sequence[int]) -> None:
    """Makes any rerating in these games' servers begin again, since a change to their seats has made it stale."""
    theirs = reratings.c.guild_id.in_(select(games.c.guild_id).where(games.c.id.in_(game_ids)))
    await connection.execute(reratings.update().where(theirs).values(stamp=uuid4().hex))


async def finish(db: Database, guild_id: int | None = None) -> None:
    """Carries out every rerating that is due in one server, or in all servers if `guild_id` is None."""
    due = select(reratings)
    if guild_id is not None:
        due = due.where(reratings.c.guild_id == guild_id)
    while True:
        async with db.snapshot() as connection:
            row = (await connection.execute(due)).first()
            if not row:
                return
            rerating = _Rerating(row.guild_id, row.season, row.first_row, row.stamp)
            await rerating.find_games(connection)
        more = True
        while more:
            async with db.one_step() as connection:
                more = await rerating.step(connection)


class _Rerating:
    """One pass through a season's games, for one row of `reratings`."""

    def __init__(self, guild_id: int, season: int, first_row: int, stamp: str) -> None:
        self._guild_id = guild_id
        self._season = season
        self._next_row = first_row
        self._is_my_row = (reratings.c.guild_id == guild_id, reratings.c.season == season, reratings.c.stamp == stamp)
        self._pending_games: deque[int] = deque()
        self._skills: dict[int, Skill] = {}
        self._unsaved_users: set[int] = set()

    async def find_games(self, connection: AsyncConnection) -> None:
        """Queues the season's rated games that this pass has not reached yet."""
        later = rated_seats_in(self._guild_id, self._season).where(
            rated_seats.c.id >= self._next_row, rated_seats.c.seat == 0
        )
        self._pending_games += await connection.scalars(later.with_only_columns(rated_seats.c.game_id))

    async def step(self, connection: AsyncConnection) -> bool:
        """Rates some games or saves some skills, and returns whether there is more to do.

        There is no more if its row of `reratings` has been replaced or removed.
        """
        await servers.lock(connection, self._guild_id)
        if not await connection.scalar(select(reratings.c.stamp).where(*self._is_my_row).with_for_update()):
            return False
        queue_was_empty = not self._pending_games
        if queue_was_empty:
            await self.find_games(connection)  # those that have finished meanwhile
        if self._pending_games:
            await self._rate_games(connection)
        if self._pending_games or not queue_was_empty:
            return True
        # No game can finish under the lock, so these skills are today's.
        await self._save_skills(connection)
        if not self._unsaved_users:
            await connection.execute(reratings.delete().where(*self._is_my_row))
        return bool(self._unsaved_users)

    async def _rate_games(self, connection: AsyncConnection) -> None:
        batch_size = min(GAMES_PER_STEP, len(self._pending_games))
        game_ids = [self._pending_games.popleft() for _ in range(batch_size)]
        query = rated_seats_in(self._guild_id, self._season).where(games.c.id.in_(game_ids))
        rows = (await connection.execute(query)).all()
        corrections = apply_games(rows, self._skills)
        if corrections:
            await connection.execute(rated_seats.update().where(rated_seats.c.id == bindparam("row")), corrections)
        self._unsaved_users |= {row.user_id for row in rows if row.user_id}
        self._next_row = rows[-1].id + 1

    async def _save_skills(self, connection: AsyncConnection) -> None:
        c = skills.c
        batch_size = min(PEOPLE_PER_STEP, len(self._unsaved_users))
        user_ids = [self._unsaved_users.pop() for _ in range(batch_size)]
        if user_ids:
            theirs = (c.guild_id == self._guild_id, c.season == self._season, c.user_id == bindparam("person"))
            rows = [{"person": user_id, **self._skills[user_id]._asdict()} for user_id in user_ids]
            await connection.execute(skills.update().where(*theirs), rows)
