"""Finds, opens and keeps tournaments. Only those that are not over stay in memory."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from bot.model.origin import InTournament
from bot.model.refusals import Refusal, Why
from bot.model.table import Status, TableState
from bot.model.tournament import Stage, Tournament
from bot.store import tournaments
from bot.store.database import Conflict
from bot.tables.listeners import tell
from bot.tables.table import Table
from bot.tables.tournaments import rounds
from bot.tables.tournaments.live import LiveTournament

if TYPE_CHECKING:
    from bot.tables.registry import Tables


class Tournaments:
    # Set by the front end. It gives the thread's id, or None to be asked again later, or refuses.
    # It is told whether it has been asked for that table before, perhaps by a process that was killed.
    new_thread: Callable[[Tournament, TableState, bool], Awaitable[int | None]]

    def __init__(self, tables: "Tables") -> None:
        # Each is called after a change has been committed, and after each move at one of its tables.
        self.listeners: list[Callable[[LiveTournament], None]] = [self._keep_if_open, self._remember_languages]
        self._tables = tables
        self._open: dict[int, LiveTournament] = {}
        self._loaded: WeakValueDictionary[int, LiveTournament] = WeakValueDictionary()

    async def get(self, tournament_id: int) -> LiveTournament:
        live = self._loaded.get(tournament_id) or LiveTournament(self._tables, tournament_id)
        self._loaded[tournament_id] = live
        if not live.loaded:
            await live.catch_up()
        return live

    async def open(self, tournament: Tournament) -> LiveTournament:
        now = self._tables.now()
        try:
            announced, most_open = rounds.announced(tournament, now), self._tables.limits.tournaments_an_organiser
            return await self.get(await tournaments.create(self._tables.db, announced, now, most_open))
        except Conflict:
            raise Refusal(Why.TOURNAMENT_HERE) from None

    async def sweep(self) -> None:
        """Picks up those that are open, and those whose messages may be out of date."""
        for tournament_id in await tournaments.unsettled(self._tables.db):
            (await self.get(tournament_id)).wake()

    async def refresh_for(self, user_id: int) -> None:
        """Reloads the tournaments that a person has entered, after the store has renamed them."""
        for live in list(self._loaded.values()):
            if live.loaded and live.state.number_of(user_id):
                await live.catch_up()

    def wake_all(self) -> None:
        for live in self._open.values():
            live.wake()

    def announce_in(self, server_id: int) -> None:
        for live in list(self._open.values()):
            if live.state.venue.server_id == server_id:
                self.tell_listeners(live)

    def table_changed(self, table: Table) -> None:
        if not isinstance(origin := table.state.origin, InTournament):
            return
        if not ((live := self._loaded.get(origin.tournament_id)) and live.loaded):
            self._tables.tasks.start(partial(self.get, origin.tournament_id))
            return
        if live.watches(table):
            self.tell_listeners(live)
        if not (live.watches(table) and table.state.status is Status.PLAYING):
            live.wake()

    def tell_listeners(self, live: LiveTournament) -> None:
        tell(self.listeners, live, "tournament", live.id)

    def _remember_languages(self, live: LiveTournament) -> None:
        self._tables.languages.save_for_waiting(entrant.user_id for entrant in live.state.entrants.values())

    def _keep_if_open(self, live: LiveTournament) -> None:
        if live.state.stage is Stage.OVER:
            self._open.pop(live.id, None)
        else:
            self._open[live.id] = live
