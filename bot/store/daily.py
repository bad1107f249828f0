"""Daily deals, and each person's attempt at them."""

from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import ColumnElement, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database, upsert
from bot.store.schema import daily_attempts, daily_deals, games, seats
from bot.store.sitting import Sitting, Status


@dataclass(frozen=True, slots=True)
class DailyDeal:
    deck: str  # a `deal` move
    seed: int
    par: int | None = None  # the tricks that `hard` takes from the dealer's seat


@dataclass(frozen=True, slots=True)
class Attempt:
    game_id: int
    day: str
    user_id: int | None
    name: str
    finished: bool
    tricks: int | None  # None unless it was finished on its day


def day_of(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).date().isoformat()


def _that_day(guild_id: int | None, day: str | None) -> ColumnElement[bool]:
    return (daily_deals.c.guild_id == guild_id) & (daily_deals.c.day == day)


async def offer_deal(db: Database, guild_id: int, day: str, deal: DailyDeal) -> None:
    """The first offer of a day stands."""
    async with db.writing() as connection:
        row = {"guild_id": guild_id, "day": day, "deck": deal.deck, "seed": deal.seed}
        await connection.execute(upsert(connection, daily_deals).on_conflict_do_nothing(), row)


async def deal_for(db: Database, sitting: Sitting) -> DailyDeal:
    c = daily_deals.c
    async with db.reading() as connection:
        found = await connection.execute(select(c.deck, c.seed, c.par).where(_that_day(sitting.guild_id, sitting.day)))
    return DailyDeal(*found.one())


async def set_par(db: Database, sitting: Sitting, par: int) -> None:
    async with db.writing() as connection:
        await connection.execute(daily_deals.update().where(_that_day(sitting.guild_id, sitting.day)).values(par=par))


async def begin_attempt(connection: AsyncConnection, sitting: Sitting) -> None:
    row = {"game_id": sitting.id, "guild_id": sitting.guild_id, "day": sitting.day, "user_id": sitting.user_ids[0]}
    await connection.execute(daily_attempts.insert(), row)


async def finish_attempt(connection: AsyncConnection, sitting: Sitting, tricks: int) -> None:
    # After midnight other players can see all the cards, so a late finish is not ranked.
    if day_of(sitting.changed_at) == sitting.day:
        mine = daily_attempts.c.game_id == sitting.id
        await connection.execute(daily_attempts.update().where(mine).values(tricks=tricks))


async def attempts_by(db: Database, guild_id: int | None, user_id: int | None) -> list[Attempt]:
    """Newest first."""
    return await _attempts(db, daily_attempts.c.guild_id == guild_id, daily_attempts.c.user_id == (user_id or 0))


async def attempts_on(db: Database, guild_id: int | None, day: str) -> list[Attempt]:
    return await _attempts(db, daily_attempts.c.guild_id == guild_id, daily_attempts.c.day == day)


async def _attempts(db: Database, *conditions: ColumnElement[bool]) -> list[Attempt]:
    c = daily_attempts.c
    query = (
        select(c.game_id, c.day, c.user_id, seats.c.name, games.c.status == Status.FINISHED, c.tricks)
        .join(games, games.c.id == c.game_id)
        .join(seats, (seats.c.game_id == c.game_id) & (seats.c.seat == 0))
        .where(*conditions)
        .order_by(c.game_id.desc())
    )
    async with db.reading() as connection:
        return [Attempt(*row) for row in await connection.execute(query)]
