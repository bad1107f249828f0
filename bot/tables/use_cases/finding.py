"""Which table a caller means, and whether it is theirs to see."""

from dataclasses import dataclass, field

from bot.engine.deal import Seat
from bot.model.panel import PanelExtras
from bot.model.refusals import Refusal, Why
from bot.model.table import OPEN, UNDER_WAY, Status
from bot.model.venue import Caller
from bot.tables.registry import Tables
from bot.tables.rules import seating
from bot.tables.rules.clock import DAY
from bot.tables.table import Table


@dataclass(frozen=True, slots=True)
class PanelToShow:
    table: Table
    seat: Seat
    move_count: int | None = None  # of the control that was used, which may be from an earlier deal
    extras: PanelExtras = field(default_factory=PanelExtras)


def server_of(caller: Caller) -> int:
    if caller.venue.server_id is None:
        raise Refusal(Why.SERVER_ONLY)
    return caller.venue.server_id


def leaderboard_of(caller: Caller) -> int:
    return caller.venue.group_id or server_of(caller)


async def table_for(tables: Tables, caller: Caller, game_id: int | None, *, to_play: bool = False) -> Table:
    """A game is open to its players anywhere, and to others in its server or group. `to_play` is for a move or hand."""
    if game_id is None:
        return await _meant(tables, caller, to_play=to_play)
    table = await tables.get(game_id)
    venue = table.state.venue
    here = venue == caller.venue or (not venue.private and venue.leaderboard_id == caller.venue.leaderboard_id)
    if not here and not table.state.knows(caller.user_id):
        raise Refusal(Why.NO_SUCH_GAME)
    return table


async def seat_for(tables: Tables, caller: Caller, game_id: int | None) -> tuple[Table, Seat]:
    table = await table_for(tables, caller, game_id, to_play=True)
    return table, seating.require_seat(table.state, caller.user_id)


async def _meant(tables: Tables, caller: Caller, *, to_play: bool) -> Table:
    table = await tables.in_channel(caller.venue.channel_id)
    if caller.venue.private and (to_play or not table):
        table = await _meant_in_private(tables, caller, table)
    elif to_play and not (table and caller.user_id in table.state.user_ids):
        table = await _unfinished_daily(tables, caller) or table
    if table is None:
        raise Refusal(Why.NO_GAME_HERE)
    return table


async def _meant_in_private(tables: Tables, caller: Caller, here: Table | None) -> Table | None:
    """Never by whose turn it is: a move typed out of turn would then be played at another table."""
    seated_at = await tables.of_user(caller.user_id, OPEN)
    theirs = [table for table in seated_at if table.state.venue.can_post and not table.state.venue.in_group]
    found = [table for table in theirs if table.state.status is Status.PLAYING] or theirs
    if len(found) > 1 and here not in found:
        raise Refusal(Why.SEVERAL_TABLES)
    return here if here in found else next(iter(found), None)


async def _unfinished_daily(tables: Tables, caller: Caller) -> Table | None:
    under_way = await tables.of_user(caller.user_id, UNDER_WAY)
    theirs = [table for table in under_way if table.state.origin.face_down_until > tables.now() - DAY]
    return next((table for table in theirs if table.state.venue.leaderboard_id == caller.venue.leaderboard_id), None)
