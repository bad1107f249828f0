"""Reads what a score sheet tells beyond the score: its players' luck and skill, and their wins together."""

from sqlalchemy import ColumnElement, Select, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.engine.deal import SEATS
from bot.model.luck import ONE_NIGHT, Rivalry, Story
from bot.model.scores import PEOPLE
from bot.model.table import TableState
from bot.store.database import Database
from bot.store.schema import deal_results, deals_to_split, game_results, games, hidden_players, moves, seats
from bot.store.servers import hidden_in

_GAME, _GUILD = bindparam("game", type_=games.c.id.type), bindparam("guild", type_=games.c.guild_id.type)
_USERS = bindparam("users", type_=seats.c.user_id.type, expanding=True)


def _last_move_at(game_id: ColumnElement[int]) -> ColumnElement[float]:
    newest_first = select(moves.c.made_at).where(moves.c.game_id == game_id).order_by(moves.c.number.desc())
    return newest_first.limit(1).scalar_subquery()


def _wins_together() -> Select[int, int, int]:
    """Returns a query for each person's wins in games that the three began together: tonight's, and all so far."""
    began = seats.alias()
    together = select(began.c.game_id).where(began.c.user_id.in_(_USERS), began.c.seat.in_(SEATS))
    together = together.group_by(began.c.game_id).having(func.count() == len(SEATS))
    result = game_results.c
    wins = (
        select(seats.c.user_id, _last_move_at(games.c.id).label("ended_at"))
        .select_from(games)
        .join(game_results, result.game_id == games.c.id)
        .join(seats, (seats.c.game_id == games.c.id) & (seats.c.seat == result.seat))
        .where(games.c.id.in_(together), games.c.guild_id == _GUILD, ~games.c.voided)
        .where(result.won, result.tab == PEOPLE)
        .subquery()
    )
    tonight = func.count().filter(wins.c.ended_at >= bindparam("since"))
    counts = select(wins.c.user_id, tonight, func.count())
    return counts.where(wins.c.ended_at <= bindparam("until")).group_by(wins.c.user_id)


# Built once, since every game's end runs them. A subquery is a reference cycle, which could stay in memory for days.
_DEAL = deal_results.c
_TOTALS = (
    select(_DEAL.seat, func.sum(_DEAL.luck).label("luck"), func.sum(_DEAL.skill).label("skill"))
    .where(_DEAL.game_id == _GAME, ~select(deals_to_split).where(deals_to_split.c.game_id == _GAME).exists())
    .group_by(_DEAL.seat)
)
_ANY_HIDDEN_AND_END = select(
    hidden_in(_GUILD).where(hidden_players.c.user_id.in_(_USERS)).exists(), _last_move_at(_GAME)
)
_WINS_TOGETHER = _wins_together()


async def load(db: Database, state: TableState) -> Story:
    """Returns the story of a game that is over. It has no luck or skill while any deal is still to be split."""
    if not state.counts:
        return Story()
    async with db.snapshot() as connection:
        rows = (await connection.execute(_TOTALS, {"game": state.id})).all()
        rivalry = await _rivalry(connection, state)
    luck = {row.seat: round(row.luck, 2) for row in rows if row.luck is not None}
    skill = {row.seat: round(row.skill, 2) for row in rows if row.skill is not None}
    return Story(luck, skill, rivalry)


async def _rivalry(connection: AsyncConnection, state: TableState) -> Rivalry | None:
    """Counts the wins in games that these three began together, up to this one, so that an old sheet stays as it was.

    Returns None unless all three are people whom the leaderboard shows, and one of them has won.
    """
    user_ids = [player.user_id for player in state.starters]
    if not all(user_ids):
        return None
    these_three = {"guild": state.venue.leaderboard_id, "users": user_ids}
    is_hidden, ended_at = (await connection.execute(_ANY_HIDDEN_AND_END, these_three | {"game": state.id})).one()
    if is_hidden or ended_at is None:
        return None
    found = await connection.execute(_WINS_TOGETHER, these_three | {"since": ended_at - ONE_NIGHT, "until": ended_at})
    by_user: dict[int | None, tuple[int, int]] = {user: (tonight, all_time) for user, tonight, all_time in found}
    if not by_user:
        return None
    return Rivalry(*zip(*(by_user.get(user_id, (0, 0)) for user_id in user_ids), strict=True))
