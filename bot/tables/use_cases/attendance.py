"""Leaving, coming back, taking a break, ending and resuming."""

from bot.model.refusals import Refusal, Why
from bot.model.table import Status, TableState, Vote
from bot.model.venue import Caller
from bot.tables.registry import Tables
from bot.tables.rules import events, seating
from bot.tables.rules.clock import GROUP_TIMEOUT, LONGEST_BREAK
from bot.tables.use_cases.finding import PanelToShow, seat_for, table_for


async def ask_to_leave(tables: Tables, caller: Caller) -> tuple[TableState, bool]:
    """Answers a request to leave. Returns the table, and whether the caller has left it already.

    They leave a lobby, or give up a claim to a seat, at once. Leaving a game must first be confirmed.
    """
    table = await table_for(tables, caller, None)
    if table.state.claim_of(caller.user_id):
        await table.change(events.ClaimWithdrawn(caller.user_id))
        return table.state, True
    seating.require_seat(table.state, caller.user_id)
    if table.state.status is not Status.LOBBY:
        return table.state, False
    await table.change(events.LeftLobby(caller.user_id))
    return table.state, True


async def leave(tables: Tables, caller: Caller, game_id: int) -> TableState:
    """Leaves a table, once the caller has confirmed that."""
    table = await table_for(tables, caller, game_id)
    await table.change(events.Left(caller.user_id))
    return table.state


async def come_back(tables: Tables, caller: Caller, game_id: int) -> PanelToShow:
    """Gives the caller their seat back, and returns their panel."""
    table, seat = await seat_for(tables, caller, game_id)
    await table.change(events.CameBack(caller.user_id))
    return PanelToShow(table, seat)


async def unseat(tables: Tables, caller: Caller, user_id: int) -> TableState:
    """Takes someone out of this channel's table for good. Only a moderator or a manager may."""
    if not (caller.is_moderator or caller.is_manager):
        raise Refusal(Why.MAY_NOT_UNSEAT)
    table = await table_for(tables, caller, None)
    await table.change(events.Unseated(user_id))
    return table.state


async def take_break(tables: Tables, caller: Caller, seconds: float) -> TableState:
    """Starts a break of so many seconds, or of the longest allowed if that is less."""
    table = await table_for(tables, caller, None)
    longest = GROUP_TIMEOUT if table.state.venue.in_group else LONGEST_BREAK
    until = tables.now() + min(seconds, longest)
    await table.change(events.BreakTaken(caller.user_id, until))
    return table.state


async def ask_to_end(tables: Tables, caller: Caller, game_id: int | None) -> tuple[TableState, bool]:
    """Checks that the caller may ask to end a game. Returns it, and whether their word alone would end it."""
    state = (await table_for(tables, caller, game_id)).state
    seating.require_may_stop(state)
    if not _moderates(caller, state) and caller.user_id not in state.user_ids:
        raise Refusal(Why.MAY_NOT_END)
    others = [player for player in state.players if player.present and player.user_id != caller.user_id]
    return state, _moderates(caller, state) or not others


async def end(tables: Tables, caller: Caller, game_id: int, *, after_deal: bool = False) -> TableState:
    """Ends a game at once for a moderator. For a player, it is a vote to end it now or after this deal."""
    table = await table_for(tables, caller, game_id)
    seating.require_may_stop(table.state)
    if _moderates(caller, table.state) and not after_deal:
        await table.change(events.EndedByModerator(caller.user_id))
    else:
        vote = Vote.LAST_DEAL if after_deal else Vote.END
        await table.change(events.VotedToEnd(caller.user_id, vote))
    return table.state


async def resumable(tables: Tables, caller: Caller) -> list[TableState]:
    """Returns the caller's paused games that could be resumed here, the most recent first. Refuses if there is none."""
    paused = [table.state for table in await tables.of_user(caller.user_id, [Status.PAUSED])]
    found = [state for state in paused if _may_resume_here(caller, state)]
    if not found:
        raise Refusal(Why.NO_PAUSED_GAME)
    return found


async def resume(tables: Tables, caller: Caller, game_id: int) -> PanelToShow:
    """Carries a paused game on in the caller's channel, and returns their panel."""
    table, seat = await seat_for(tables, caller, game_id)
    if not _may_resume_here(caller, table.state):
        raise Refusal(Why.NO_PAUSED_GAME)
    await tables.end_if_expired(table)
    resumed = events.Resumed(caller.user_id, caller.venue)
    table.check(resumed)  # first, because its refusals are more specific than the next two
    await tables.require_room(table.state, caller.user_id)
    await tables.require_free_channel(caller.venue.channel_id)
    await table.change(resumed)
    return PanelToShow(table, seat)


def _moderates(caller: Caller, state: TableState) -> bool:
    """Whether the caller is a moderator in the table's own channel."""
    return caller.is_moderator and caller.venue == state.venue


def _may_resume_here(caller: Caller, state: TableState) -> bool:
    """Whether a paused game may be resumed in the caller's channel, which must feed the same leaderboard."""
    here, there = caller.venue, state.venue
    return here.can_post and there.can_post and here.leaderboard_id == there.leaderboard_id
