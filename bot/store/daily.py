"""Daily deals, and each person's attempt at them."""

from sqlalchemy import ColumnElement, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.daily import DailyAttempt, PresetDeal
from bot.model.origin import Daily
from bot.model.table import Status, TableState
from bot.store import names
from bot.store.database import Database, upsert
from bot.store.schema import daily_attempts, daily_blocks, daily_deals, games
from bot.store.servers import hidden_in


def _that_day(guild_id: int | None, day: str | None) -> ColumnElement[bool]:
    return (daily_deals.c.guild_id == guild_id) & (daily_deals.c.day == day)


async def latest(db: Database, guild_id: int) -> Daily | None:
    """Returns the day and closing time of a leaderboard's newest daily deal, if it has had one."""
    c = daily_deals.c
    async with db.reading() as connection:
        newest = select(c.day, c.closes_at).where(c.guild_id == guild_id).order_by(c.day.desc()).limit(1)
        row = (await connection.execute(newest)).first()
    return Daily(*row) if row else None


async def offer_deal(db: Database, guild_id: int, daily: Daily, deal: PresetDeal) -> None:
    """Stores the cards for a day's deal, unless that day already has its cards."""
    async with db.writing() as connection:
        row = {"guild_id": guild_id, "day": daily.day, "closes_at": daily.face_down_until}
        row |= {"deck": deal.deck, "seed": deal.seed}
        await connection.execute(upsert(connection, daily_deals).on_conflict_do_nothing(), row)


async def preset_for(db: Database, state: TableState) -> PresetDeal | None:
    """Returns the cards, seed and par of a game's daily deal, or None for any other game."""
    if not state.origin.preset_deal:
        return None
    c = daily_deals.c
    async with db.reading() as connection:
        found = await connection.execute(
            select(c.deck, c.seed, c.par).where(_that_day(state.venue.leaderboard_id, state.origin.preset_deal))
        )
    return PresetDeal(*found.one())


async def set_par(db: Database, state: TableState, par: int) -> None:
    async with db.writing() as connection:
        await connection.execute(
            daily_deals.update().where(_that_day(state.venue.leaderboard_id, state.origin.preset_deal)).values(par=par)
        )


async def begin_attempt(connection: AsyncConnection, state: TableState) -> None:
    row = {
        "game_id": state.id,
        "guild_id": state.venue.leaderboard_id,
        "day": state.origin.preset_deal,
        "user_id": state.user_ids[0],
    }
    await connection.execute(daily_attempts.insert(), row)


async def finish_attempt(connection: AsyncConnection, state: TableState, tricks: int) -> None:
    """Stores an attempt's tricks, unless it finished after the deal closed, when others could see all the cards."""
    if state.changed_at < state.origin.face_down_until:
        mine = daily_attempts.c.game_id == state.id
        await connection.execute(daily_attempts.update().where(mine).values(tricks=tricks))


async def set_shared(db: Database, game_id: int, *, shared: bool) -> bool:
    """Marks an attempt as shared or not. Returns False if that changed nothing."""
    c = daily_attempts.c
    async with db.writing() as connection:
        change = daily_attempts.update().where(c.game_id == game_id, c.shared != shared).values(shared=shared)
        return (await connection.execute(change)).rowcount == 1


async def is_blocked(db: Database, guild_id: int, user_id: int, now: float) -> bool:
    """Whether a person has tried the daily deal that is open, and has erased themselves since."""
    c = daily_blocks.c
    async with db.reading() as connection:
        theirs = select(c.user_id).where(c.guild_id == guild_id, c.user_id == user_id, c.closes_at > now)
        return await connection.scalar(theirs) is not None


async def delete_expired_erased_ids(db: Database, now: float) -> None:
    """Deletes the ids of erased people that were kept for daily deals which have now closed."""
    async with db.writing() as connection:
        dropped = await connection.execute(daily_blocks.delete().where(daily_blocks.c.closes_at <= now))
    if dropped.rowcount:
        await db.truncate_wal()


async def attempts_by(db: Database, guild_id: int | None, user_id: int | None) -> list[DailyAttempt]:
    """Returns a person's attempts on one leaderboard, newest first."""
    return await _attempts(db, guild_id, daily_attempts.c.user_id == (user_id or 0))


async def attempts_on(db: Database, guild_id: int | None, day: str) -> list[DailyAttempt]:
    """Returns everyone's attempts at one day's deal, newest first."""
    return await _attempts(db, guild_id, daily_attempts.c.day == day)


async def _attempts(db: Database, guild_id: int | None, which: ColumnElement[bool]) -> list[DailyAttempt]:
    c = daily_attempts.c
    finished = games.c.status == Status.FINISHED
    hidden = c.user_id.is_not(None) & c.user_id.in_(hidden_in(guild_id))
    name = names.name_column(c.guild_id, c.user_id)
    query = (
        select(c.game_id, c.day, games.c.closes_at, c.user_id, name, finished, c.tricks, c.shared, hidden)
        .join(games, games.c.id == c.game_id)
        .where(c.guild_id == guild_id, which)
        .order_by(c.game_id.desc())
    )
    async with db.reading() as connection:
        return [DailyAttempt(*row) for row in await connection.execute(query)]
