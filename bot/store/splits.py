"""The queue of deals that are still to be split into luck and skill, and the storing of each one's split."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import bindparam, select

from bot.model.luck import Split
from bot.model.table import TableState
from bot.store import results, servers
from bot.store.database import Database
from bot.store.games import read_states
from bot.store.schema import deal_results, deals_to_split, games

_DEAL = deal_results.c
_SET_SPLIT = deal_results.update().where(
    _DEAL.game_id == bindparam("game"), _DEAL.deal == bindparam("number"), _DEAL.seat == bindparam("player")
)
_NEWEST = (
    select(deals_to_split)
    .where(deals_to_split.c.game_id.not_in(bindparam("skipped", expanding=True)))
    .order_by(deals_to_split.c.id.desc())
    .limit(1)
    .subquery()
)
_ROWS_OF_NEWEST = select(_NEWEST, _DEAL.seat, _DEAL.abandoned, _DEAL.forfeit).join_from(
    _NEWEST, deal_results, (_DEAL.game_id == _NEWEST.c.game_id) & (_DEAL.deal == _NEWEST.c.deal)
)


class WaitingDeal(NamedTuple):
    id: int
    game_id: int
    number: int
    hinted: bool
    quitters: tuple[int, ...]  # those who ended it early, as keys of `TableState.everyone`; empty if it was finished
    forfeited: tuple[int, ...]  # those whose plus was taken away, by the same keys


async def newest_waiting(db: Database, skipped_games: Collection[int] = ()) -> WaitingDeal | None:
    """Returns the newest deal in the queue that is not from one of those games."""
    async with db.reading() as connection:
        rows = (await connection.execute(_ROWS_OF_NEWEST, {"skipped": list(skipped_games)})).all()
    if not rows:
        return None
    deal = rows[0]
    quitters = tuple(row.seat for row in rows if row.abandoned)
    forfeited = tuple(row.seat for row in rows if row.forfeit)
    return WaitingDeal(deal.id, deal.game_id, deal.deal, deal.hinted, quitters, forfeited)


async def save(db: Database, deal: WaitingDeal, splits: Mapping[int, Split]) -> TableState | None:
    """Stores a deal's splits, which are by player, and adds them to the standings of the season and month it was in.

    Returns its game's state, or None if the deal had been split already.
    """
    async with db.writing() as connection:
        # Locking the game's row keeps a void or an erasure from coming between reading its state and adding to it.
        await connection.execute(games.update().where(games.c.id == deal.game_id).values(revision=games.c.revision))
        if not (await connection.execute(deals_to_split.delete().where(deals_to_split.c.id == deal.id))).rowcount:
            return None
        which = {"game": deal.game_id, "number": deal.number}
        await connection.execute(_SET_SPLIT, [which | {"player": key} | each._asdict() for key, each in splits.items()])
        (state,) = await read_states(connection, [deal.game_id])
        if state.counts:
            assert state.venue.leaderboard_id is not None
            await servers.lock(connection, state.venue.leaderboard_id)
            await results.add_skill(connection, state, deal.number)
    return state
