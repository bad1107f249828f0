"""Notices that a player has left the server or been banned from it, and frees their seat.

Discord announces that only with a privileged intent, so the bot asks. It asks about one person at a time, behind
whatever else is waiting, so the busier it is the less it asks.
"""

import logging
from functools import partial

import discord

from bot.delivery.api import DiscordApi
from bot.delivery.failures import FAILURES, described
from bot.delivery.rate_limiter import Priority
from bot.model.table import OVER, Status
from bot.model.venue import Caller
from bot.tables.background import BackgroundTasks
from bot.tables.registry import Tables
from bot.tables.table import Table
from bot.tables.use_cases import reports

log = logging.getLogger(__name__)

UNKNOWN_MEMBER = 10007
# In seconds: how old the last sign that someone is a member may be.
WHILE_PLAYING = 2 * 60
WHILE_WAITED_FOR = 60 * 60
SWEEP_EVERY = 10 * 60

_Member = tuple[int, int]  # a server and a user


class MembershipChecks:
    def __init__(self, tables: Tables, api: DiscordApi, tasks: BackgroundTasks) -> None:
        self._tables, self._api, self._tasks = tables, api, tasks
        self._confirmed: dict[_Member, float] = {}
        self._queue: dict[_Member, None] = {}
        tables.listeners.append(self._table_changed)

    def start(self) -> None:
        if self._tables.timings.clocks:
            self._tasks.later(SWEEP_EVERY, self._sweep)

    def heard_from(self, caller: Caller) -> None:
        """A tap or a command in the server is proof enough."""
        if caller.venue.server_id and (member := (caller.venue.server_id, caller.user_id)) in self._confirmed:
            self._confirmed[member] = self._tables.now()

    def _table_changed(self, table: Table) -> None:
        for member in _members_at(table):
            self._check(member, 0 if table.state.status in OVER else WHILE_PLAYING)  # they may be about to sit down

    async def _sweep(self) -> None:
        """For a turn that may last a day. It also forgets those who have stopped playing."""
        self.start()
        playing = {member for table in self._tables.loaded for member in _members_at(table)}
        self._confirmed = {member: time for member, time in self._confirmed.items() if member in playing}
        for table in self._tables.loaded:
            seat = table.snapshot.to_act
            for member in _members_at(table):
                if table.state.seat_of(member[1]) == seat:
                    self._check(member, WHILE_WAITED_FOR)

    def _check(self, member: _Member, oldest: float) -> None:
        now = self._tables.now()
        if now - self._confirmed.setdefault(member, now) >= oldest:
            if not self._queue:
                self._tasks.start(self._work)
            self._queue[member] = None

    async def _work(self) -> None:
        try:
            while member := next(iter(self._queue), None):
                if await self._has_gone(member):
                    for table in self._tables.loaded:
                        if member in _members_at(table):
                            await reports.left_server(table, member[1])
                self._confirmed[member] = self._tables.now()
                del self._queue[member]
        finally:
            self._queue.clear()

    async def _has_gone(self, member: _Member) -> bool:
        """Nobody loses a seat to a request that merely failed."""
        await self._api.limiter.permit(Priority.BOARD)
        try:
            await self._api.request(("member", member[0]), partial(self._api.client.http.get_member, *member))
        except FAILURES as error:
            if isinstance(error, discord.HTTPException) and error.code == UNKNOWN_MEMBER:
                return True
            log.info("A player's membership could not be checked (%s)", described(error))
        return False


def _members_at(table: Table) -> list[_Member]:
    """A game with no channel, as a daily deal is, can be played only from inside its server."""
    state, server_id = table.state, table.state.venue.server_id
    seated = state.user_ids if state.status in (Status.LOBBY, Status.PLAYING) else []
    waiting = filter(None, (claim.player.user_id for claim in state.claims))
    return [(server_id, user_id) for user_id in (*seated, *waiting)] if server_id and state.venue.channel_id else []
