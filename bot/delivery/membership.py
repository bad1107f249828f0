"""Notices that a player has left the server or been banned from it, and frees their seat.

Discord announces that only with a privileged intent, so the bot asks: once a deal, and when it reminds a player of
their turn. It asks about one person at a time, behind whatever else is waiting.
"""

import logging
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

import discord

from bot.delivery.api.discord_api import DiscordApi
from bot.delivery.api.failures import FAILURES, described
from bot.delivery.api.rate_limiter import Priority
from bot.model.table import UNDER_WAY, TableState
from bot.tables.background import BackgroundTasks
from bot.tables.registry import Tables
from bot.tables.table import Table
from bot.tables.use_cases import reports

log = logging.getLogger(__name__)

UNKNOWN_MEMBER = 10007


class NotAMember(Exception):
    """Discord says that a person has left the server, or been banned from it."""


async def fetch_member(api: DiscordApi, server_id: int, user_id: int, priority: Priority) -> Any:
    """Returns Discord's JSON for a server's member, or None if the request failed. Raises `NotAMember`."""
    await api.limiter.permit(priority)
    try:
        return await api.request(("member", server_id), partial(api.http.get_member, server_id, user_id))
    except FAILURES as error:
        if isinstance(error, discord.HTTPException) and error.code == UNKNOWN_MEMBER:
            raise NotAMember from None
        log.info("A player's membership could not be checked (%s)", described(error))
    return None


async def has_left(api: DiscordApi, server_id: int, user_id: int) -> bool:
    """Whether Discord says that they are no member. Nobody loses a seat to a request that merely failed."""
    try:
        await fetch_member(api, server_id, user_id, Priority.BOARD)
    except NotAMember:
        return True
    return False


class MembershipChecks:
    def __init__(self, tables: Tables, api: DiscordApi, tasks: BackgroundTasks) -> None:
        self._tables, self._api, self._tasks = tables, api, tasks
        self._last_deal_checked: WeakKeyDictionary[Table, int] = WeakKeyDictionary()
        self._queue: dict[tuple[int, int], None] = {}  # of servers and users, in order and without repeats
        tables.listeners.append(self._check_after_dealing)

    def check(self, state: TableState, user_id: int) -> None:
        """Queues a check of one player. A daily deal has no channel, and can be played only from inside its server."""
        if state.venue.server_id and state.venue.channel_id:
            if not self._queue:
                self._tasks.start(self._work)
            self._queue[state.venue.server_id, user_id] = None

    def _check_after_dealing(self, table: Table) -> None:
        just_dealt = table.game.deal is not None and len(table.game.deal.moves) == 1
        if just_dealt and table.state.is_active and self._last_deal_checked.get(table) != table.deal_number:
            self._last_deal_checked[table] = table.deal_number
            for user_id in table.state.user_ids:
                self.check(table.state, user_id)

    async def _work(self) -> None:
        """Works through the queue, one person at a time."""
        try:
            while member := next(iter(self._queue), None):
                if await has_left(self._api, *member):
                    await self._unseat(*member)
                del self._queue[member]
        finally:
            self._queue.clear()

    async def _unseat(self, server_id: int, user_id: int) -> None:
        for table in self._tables.loaded:
            state = table.state
            in_that_server = state.venue.server_id == server_id and state.venue.channel_id
            if in_that_server and state.status in UNDER_WAY and user_id in state.user_ids:
                await reports.left_server(table, user_id)
