"""Names a thread that the bot opened for its players, and closes it if its lobby comes to nothing."""

import logging
from collections.abc import Iterable
from functools import partial
from typing import Any

from bot.delivery.api import DiscordApi
from bot.delivery.failures import FAILURES, described
from bot.delivery.rate_limiter import Priority
from bot.model.snapshot import Snapshot
from bot.model.table import Status
from bot.screens.lobby import thread_name
from bot.tables.background import BackgroundTasks
from bot.text.formatter import Formatter

log = logging.getLogger(__name__)


class ThreadEditor:
    """Each change is tried once. Discord allows two new names in ten minutes, so a lobby is not named at each join."""

    def __init__(self, api: DiscordApi, tasks: BackgroundTasks, named_for: Iterable[int]) -> None:
        self._api, self._tasks = api, tasks
        self._named_for = set(named_for)
        self._closed = False

    def update(self, table: Snapshot, *, messages_sent: bool) -> None:
        state, thread_id = table.state, table.state.venue.channel_id
        if not (state.venue.own_thread and thread_id):
            return
        if state.status is Status.PLAYING and set(state.user_ids) != self._named_for:
            self._named_for, name = set(state.user_ids), thread_name(Formatter(), state)
            if getattr(self._api.client.get_channel(thread_id), "name", None) != name:
                self._tasks.start(partial(self._edit, thread_id, name=name))
        # Last, since a closed thread refuses edits and a new message opens it again.
        elif state.status is Status.CANCELLED and table.before and messages_sent and not self._closed:
            self._closed = True
            self._tasks.start(partial(self._edit, thread_id, archived=True))

    async def _edit(self, thread_id: int, **changes: Any) -> None:
        await self._api.limiter.permit(Priority.BOARD)
        try:
            await self._api.request(partial(self._api.client.http.edit_channel, thread_id, **changes))
        except FAILURES as error:
            log.info("A thread could not be edited (%s)", described(error))
