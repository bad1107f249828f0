"""Keeps the bot's own threads named for their players, and closes one whose lobby comes to nothing."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from bot.delivery.api.discord_api import DiscordApi
from bot.delivery.api.failures import FAILURES, Failure, described, failure_of, told_to_wait
from bot.delivery.api.rate_limiter import Priority
from bot.model.origin import InTournament
from bot.model.snapshot import Snapshot
from bot.model.table import Occupant, Status, TableState
from bot.screens.table.lobby import thread_name
from bot.screens.tournament.notices import tournament_thread_name
from bot.tables.background import BackgroundTasks
from bot.tables.registry import Tables
from bot.tables.use_cases import reports
from bot.text.formatter import speaking

log = logging.getLogger(__name__)

RENAME_RETRY_WAIT = 60  # seconds


async def _edit_thread(api: DiscordApi, thread_id: int, **changes: Any) -> None:
    await api.limiter.permit(Priority.BOARD)
    await api.request(("edit thread", thread_id), partial(api.http.edit_channel, thread_id, **changes))


def _people_at(state: TableState) -> set[int | None]:
    return {state.players[seat].user_id for seat in state.seats_of(Occupant.PERSON)}


class ThreadEditor:
    """Renames or closes one table's thread as the table changes.

    Discord allows two new names in ten minutes, so a lobby is not renamed at each join.
    """

    def __init__(self, api: DiscordApi, tasks: BackgroundTasks, table: Snapshot, *, is_new: bool) -> None:
        self._api, self._tasks = api, tasks
        self._thread_id = table.state.venue.channel_id if table.state.venue.own_thread else None
        # A restart renames nothing. A game that opens full may be in a thread that was named for other people.
        self._named_for = set() if is_new and table.state.status is Status.PLAYING else _people_at(table.state)
        self._closed = False
        self._in_order = asyncio.Lock()

    def update(self, table: Snapshot, *, messages_sent: Callable[[], bool]) -> None:
        state, t = table.state, speaking(table.language)
        if self._thread_id and self._thread_id != state.venue.channel_id:  # it has been resumed elsewhere
            self._tasks.start(partial(self._edit, self._thread_id, name=thread_name(t, None)))
        self._thread_id = thread_id = state.venue.channel_id if state.venue.own_thread else None
        if not thread_id:
            return
        people = _people_at(state)
        someone_has_left = state.status is Status.LOBBY and not self._named_for <= people
        if someone_has_left or (state.status is Status.PLAYING and people != self._named_for):
            self._named_for, name = people, thread_name(t, state)
            if getattr(self._api.client.get_channel(thread_id), "name", None) != name:
                # Discord archives a thread in which a table has waited for a week, and it then refuses other edits.
                self._tasks.start(partial(self._edit, thread_id, name=name, archived=False))
        # Last, since a closed thread refuses edits and a new message opens it again.
        elif state.status is Status.CANCELLED and table.before and messages_sent() and not self._closed:
            self._closed = True
            self._tasks.start(partial(self._edit, thread_id, name=thread_name(t, None), archived=True))

    async def _edit(self, thread_id: int, **changes: Any) -> None:
        """Tries a change once, or again after a wait that Discord has asked for."""
        async with self._in_order:
            while True:
                try:
                    return await _edit_thread(self._api, thread_id, **changes)
                except FAILURES as error:
                    if not (wait := told_to_wait(error)):
                        log.info("A thread could not be edited (%s)", described(error))
                        return None
                await asyncio.sleep(wait)


class ThreadRenamer:
    """Takes erased people's names off the bot's threads, archived ones too, working through a list in the store."""

    def __init__(self, tables: Tables, api: DiscordApi, tasks: BackgroundTasks) -> None:
        self._tables, self._api, self._tasks = tables, api, tasks
        self._one_at_a_time = asyncio.Lock()

    def wake(self) -> None:
        self._tasks.start(self._run)

    async def _run(self) -> None:
        wait: float = RENAME_RETRY_WAIT
        try:
            async with self._one_at_a_time:
                while listed := await reports.threads_to_rename(self._tables):
                    for thread_id, state in listed.items():
                        await self._rename(thread_id, state)
                        await reports.thread_renamed(self._tables, thread_id)
            wait = 0
        except FAILURES as error:
            wait = told_to_wait(error) or RENAME_RETRY_WAIT
        finally:
            if wait:
                self._tasks.later(wait, self._run)

    async def _rename(self, thread_id: int, state: TableState) -> None:
        """Renames one thread. It raises a failure that may pass, and gives up on one that is gone or out of reach."""
        t = speaking(self._tables.languages.in_public(state.venue, state.language))
        in_tournament = isinstance(state.origin, InTournament)
        name = tournament_thread_name(t, state, with_names=True) if in_tournament else thread_name(t, state)
        try:
            await self._api.limiter.permit(Priority.BOARD)
            thread = await self._api.request(("channel", thread_id), partial(self._api.http.get_channel, thread_id))
            if thread["name"] != name:
                await _edit_thread(self._api, thread_id, name=name, archived=False)  # an archived one refuses edits
                if thread["thread_metadata"]["archived"]:
                    await _edit_thread(self._api, thread_id, archived=True)
        except FAILURES as error:
            if failure_of(error) is Failure.PASSING:
                raise
            log.info("A thread could not be renamed (%s)", described(error))
