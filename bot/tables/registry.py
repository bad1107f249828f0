"""Finds, opens and keeps tables. Only lobbies and running games stay in memory."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from random import SystemRandom
from weakref import WeakValueDictionary

from bot.engine.deal import SEATS, Seat
from bot.model.refusals import Refusal, Why, taken
from bot.model.table import ACTIVE, OVER, Status, TableState
from bot.model.venue import Caller
from bot.store import daily, drafts, erasure_list, games, messages, rerating, uptime
from bot.store.database import Conflict, Database
from bot.tables.background import RETRY, BackgroundTasks
from bot.tables.calls import CallMaker
from bot.tables.computers import ComputerPool
from bot.tables.config import TableLimits, Timings
from bot.tables.daily import DailyRanker
from bot.tables.listeners import tell
from bot.tables.people.experience import save_decision_counts
from bot.tables.people.languages import Languages
from bot.tables.people.preferences import PreferenceCache
from bot.tables.people.renaming import Renamer
from bot.tables.rules import events
from bot.tables.rules.clock import Outage, lobby_timeout
from bot.tables.scheduler import Scheduler
from bot.tables.splitter import DealSplitter
from bot.tables.table import Table
from bot.tables.tournaments.registry import Tournaments
from bot.tables.uptime import Uptime

SHEET_IS_FRESH = 60 * 60  # seconds after a game, in which its score sheet is still worth an edit to add the story
LONGEST_RESTART = 2 * 60  # seconds between two runs


async def _can_always_hear() -> bool:
    return True


class Tables:
    """The entry to this package. It builds the parts, joins them, and holds the one `Table` of each game in use.

    Use cases and front ends are given it. Its own parts are not: each gets only the few things that it needs.
    """

    def __init__(
        self,
        db: Database,
        now: Callable[[], float],
        timings: Timings,
        can_hear_players: Callable[[], Awaitable[bool]] = _can_always_hear,
        is_overloaded: Callable[[], bool] = lambda: False,
        has_taps_waiting: Callable[[], bool] = lambda: False,
    ) -> None:
        """Builds every part. `now` gives seconds since 1970, and `can_hear_players` is asked before a timeout."""
        self._is_overloaded = is_overloaded
        self.db, self.now, self.timings = db, now, timings
        self.limits = TableLimits()
        self.tasks = BackgroundTasks()
        self.computers = ComputerPool()
        self.uptime = Uptime(db, self.tasks, now, can_hear_players, self._after_outage)
        self.daily_ranker = DailyRanker(db, self.computers, now)
        self.scheduler = Scheduler(self.tasks, self.uptime, self.computers, timings, self.daily_ranker.rank)
        self.renamer = Renamer(db, self.tasks, self._rename_in_memory)
        self.people = PreferenceCache(db, self.tasks, self._announce_to_person)
        self.languages = Languages(db, self.people, self._announce_in_server)
        self.calls = CallMaker(db, self.people, now)
        self.tournaments = Tournaments(db, self.tasks, self.uptime, timings, self.people, tables=self)
        self._active: dict[int, Table] = {}
        # Weak, so that a game at rest is let go, yet never has two tables while anything still uses it.
        self._loaded: WeakValueDictionary[int, Table] = WeakValueDictionary()
        self.splitter = DealSplitter(
            db, self.tasks, self.computers, timings, self._loaded, has_taps_waiting, self._tell_story
        )
        # Each is called after a change has been committed, outside the table's lock.
        self.listeners: list[Callable[[Table], None]] = [
            self._keep_if_active,
            self.scheduler.reschedule,
            self._save_decision_counts,
            self.tournaments.table_changed,
        ]

    async def start(self) -> None:
        """Repays the time since the last run, and starts loading its games. One that is asked for loads at once."""
        await self._doubt_messages_after_a_long_stop()  # first, since the next step marks the stop as over
        await self.uptime.start()
        await self.languages.load()
        if self.timings.clocks:
            self.uptime.keep_marking_alive(self.timings.mark_alive_every)
        self.tasks.start(self._sweep)
        self.computers.after_warm_up(self.splitter.wake)

    async def close(self) -> None:
        await self.tasks.close(grace=1)
        await self.uptime.mark_alive()

    @property
    def loaded(self) -> list[Table]:
        """The tables that are in memory and up to date."""
        return [table for table in self._loaded.values() if not table.needs_reload]

    async def get(self, game_id: int) -> Table:
        """Returns a game's table, which it loads if need be. Refuses if the game is unknown or cannot be read."""
        table = self._loaded.get(game_id)
        if table is None:
            table = self._loaded[game_id] = Table(
                game_id,
                self.db,
                self.uptime,
                self.people,
                self.languages,
                clocks=self.timings.clocks,
                on_announce=self._tell_listeners,
                on_results=self._after_results,
            )
        if table.needs_reload:
            await table.load_if_needed()
        return table

    async def readable(self, game_ids: Iterable[int]) -> list[Table]:
        """Returns the tables of those games, leaving out any that cannot be read."""
        tables = []
        for game_id in game_ids:
            with suppress(Refusal):
                tables.append(await self.get(game_id))
        return tables

    async def in_channel(self, channel_id: int | None) -> Table | None:
        """Returns the channel's lobby or running game, or else the game that was last paused there."""
        game_id = channel_id and await games.in_channel(self.db, channel_id)
        return await self.get(game_id) if game_id else None

    async def of_user(self, user_id: int, statuses: Sequence[Status]) -> list[Table]:
        """Returns the tables with those statuses at which a person has a seat, the most recently played first."""
        return await self.readable(await games.of_user(self.db, user_id, statuses))

    async def open(self, state: TableState) -> Table:
        """Stores a new table, and deals if it is full. Refuses if a limit is reached or the channel is taken."""
        await self.require_room(state, state.user_ids[0])
        await self.require_free_channel(state.venue.channel_id)
        now = self.now()
        state = replace(state, first_dealer=_first_dealer(state), opened_at=now, changed_at=now)
        if state.status is Status.LOBBY and not state.is_for_later and self.timings.clocks:
            state = replace(state, deadline=now + lobby_timeout(state))
        try:
            state = await games.create(self.db, state)
        except Conflict:
            raise Refusal(taken(state.venue) if state.venue.can_post else Why.DAILY_BEGUN) from None
        table = await self.get(state.id)
        await table.change(events.FirstDealDue())
        return table

    async def require_under_personal_limit(self, user_id: int) -> None:
        """Refuses a person who already sits at as many tables as one person may."""
        if await games.count_seats(self.db, user_id) >= self.limits.a_person:
            raise Refusal(Why.PERSON_AT_LIMIT, count=self.limits.a_person)

    async def require_room(self, state: TableState, user_id: int) -> None:
        """Refuses one more running table if the bot is overloaded, or a limit on tables has been reached."""
        if self._is_overloaded() and not state.origin.must_finish:  # a tournament's players have been promised it
            raise Refusal(Why.BOT_BUSY)
        in_server, in_all = await games.count_active(self.db, state.venue.leaderboard_id)
        if state.origin.counts_towards_limits:
            await self.require_under_personal_limit(user_id)
            if in_server >= self.limits.a_server:
                raise Refusal(Why.SERVER_AT_LIMIT, count=self.limits.a_server)
        if in_all >= self.limits.in_all:
            raise Refusal(Why.BOT_AT_LIMIT, count=self.limits.in_all)

    async def require_free_channel(self, channel_id: int | None) -> None:
        """Refuses if the channel has a lobby or a running game. A game that cannot be read is set aside."""
        game_id = channel_id and await games.in_channel(self.db, channel_id)
        if not game_id:
            return
        revision = await games.revision_of(self.db, game_id)
        try:
            table = await self.get(game_id)
        except Refusal as refusal:
            if refusal.why is not Why.DAMAGED_GAME:
                raise
            await games.set_aside(self.db, game_id, revision)
        else:
            if table.state.status in ACTIVE:
                raise Refusal(taken(table.state.venue))

    async def end_if_expired(self, table: Table) -> None:
        """Ends a paused game whose time to be resumed has run out."""
        state = table.state
        has_run_out = state.deadline is not None and state.deadline <= self.uptime.clock_time()
        if state.status is Status.PAUSED and has_run_out:
            await table.change(events.PauseTimedOut(), revision=state.revision)

    async def _doubt_messages_after_a_long_stop(self) -> None:
        """Has every open game's and tournament's messages redrawn, if the last run ended more than a restart ago.

        That is the only sign of a backup that other tools have restored, whose messages may show later moves.
        """
        if self.now() - await uptime.last_alive(self.db) > LONGEST_RESTART:
            await messages.mark_stale(self.db)

    async def _rename_in_memory(self, caller: Caller) -> None:
        """Gives the caller their new name in the loaded tables of their leaderboard, and reloads their tournaments."""
        for table in self.loaded:
            same_leaderboard = table.state.venue.leaderboard_id == caller.venue.leaderboard_id
            if same_leaderboard and table.state.knows(caller.user_id):
                await table.rename(caller.user_id, caller.name)
        await self.tournaments.refresh_for(caller.user_id)

    def _after_results(self, table: Table) -> None:
        """Starts the work that follows a change to a game's results. The table does not wait for any of it."""
        self.splitter.wake()
        if table.state.status in OVER:
            self.tasks.start(table.load_story)

    async def _tell_story(self, state: TableState) -> None:
        """Adds the story to a game's score sheet, now that a deal has been split, if anyone may still be looking."""
        if state.status in OVER and (state.id in self._loaded or self.now() - state.changed_at < SHEET_IS_FRESH):
            for table in await self.readable([state.id]):
                await table.load_story()

    def _announce_to_person(self, user_id: int) -> None:
        """Announces again each table at which this person sits, so that it is redrawn as they now prefer."""
        for table in self.loaded:
            if table.seats(user_id):
                table.announce()

    def _announce_in_server(self, server_id: int) -> None:
        for table in self.loaded:
            if table.state.venue.server_id == server_id:
                table.announce()
        self.tournaments.announce_in(server_id)

    def _tell_listeners(self, table: Table) -> None:
        tell(self.listeners, table, "game", table.id)

    def _save_decision_counts(self, table: Table) -> None:
        save_decision_counts(self.db, self.tasks, table.snapshot)

    def _keep_if_active(self, table: Table) -> None:
        """Keeps a lobby or a running game in memory, and lets any other go."""
        if table.state.is_active:
            self._active[table.id] = table
        else:
            self._active.pop(table.id, None)

    def _after_outage(self, outage: Outage) -> None:
        """Brings memory into line with the store, in which `Uptime` has just moved every deadline on."""
        for table in self.loaded:
            table.extend_timer(outage)
        self.tournaments.wake_all()
        if self.uptime.database_failed:
            self.tasks.start(self._load_unfinished_work)
            self.tasks.start(self.languages.load)

    async def _load_unfinished_work(self) -> None:
        """Takes up the work that a previous run left, or that a commit with a lost answer created."""
        self.splitter.wake()
        await self.tournaments.sweep()
        await self.readable(game_id for game_id in await games.unsettled(self.db) if game_id not in self._active)

    async def _sweep(self) -> None:
        """Does the chores that no timer in memory stands for, such as ending old paused games, and then repeats."""
        wait: float = RETRY
        try:
            await self._load_unfinished_work()
            for table in await self.readable(await games.expired_pauses(self.db, self.now())):
                with suppress(Refusal):
                    await self.end_if_expired(table)
            await daily.delete_expired_erased_ids(self.db, self.now())
            await drafts.delete_expired(self.db, self.now())
            await erasure_list.delete_expired(self.db, self.now())
            await self.calls.delete_lapsed()
            await rerating.finish(self.db)  # any recalculation of ratings that a crash cut short
            wait = self.timings.sweep_every
        finally:
            if self.timings.clocks:
                self.tasks.later(wait, self._sweep)


def _first_dealer(state: TableState) -> Seat:
    """Returns who deals first at a new table. It is drawn, unless the last game or the table's origin has fixed it."""
    if state.carried.deals:
        return state.first_dealer
    if state.origin.first_dealer is not None:
        return state.origin.first_dealer
    return SystemRandom().choice(SEATS)
