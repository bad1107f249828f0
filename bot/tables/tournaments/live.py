"""One tournament as it runs. The store is the judge, so each step is safe to repeat."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from bot.model.refusals import Moment, Refusal, Why
from bot.model.table import UNDER_WAY, Status
from bot.model.tournament import Ending, Fixture, Progress, Stage, Tournament
from bot.store import tournaments
from bot.tables.background import RETRY
from bot.tables.rules.clock import MINUTE
from bot.tables.rules.events import CalledOff, RoundEnding, RoundTimedOut
from bot.tables.table import Table
from bot.tables.tournaments import events, rounds

if TYPE_CHECKING:
    from bot.tables.registry import Tables

LOOK_EVERY = 30  # seconds, during a round, for what has run out
LAST_CALL = 5 * MINUTE  # of a round, in which its tables are shown its end
LONGEST_PAUSE = 2 * MINUTE


class LiveTournament:
    state: Tournament

    def __init__(self, tables: "Tables", tournament_id: int) -> None:
        """Of no use until `catch_up` has loaded it."""
        self.id = tournament_id
        self.loaded = False
        self.threads_from: float | None = None  # while Discord has asked the bot to wait before opening more
        self._tables = tables
        self._seat_again_at = 0.0  # after a table could not be opened
        self._tried: set[tuple[int, int]] = set()  # by round and number: tables that may have an empty thread already
        self._playing: dict[int, Table] = {}  # by game
        self._lock = asyncio.Lock()  # so that an older reading never replaces a newer
        self._task: asyncio.Task[object] | None = None
        self._woken = False
        self._timer: asyncio.Handle | None = None

    @property
    def progress(self) -> dict[int, Progress]:
        """Of each table in play, by game."""
        return {game_id: _progress_of(table) for game_id, table in self._playing.items()}

    async def catch_up(self) -> None:
        async with self._lock:
            if not (state := await tournaments.load(self._tables.db, self.id)):
                raise Refusal(Why.NO_SUCH_TOURNAMENT)
            self._keep(state)

    async def change(self, event: events.Event) -> None:
        """Applies an event to the stored tournament, inside the transaction that saves the result."""
        tables, server_id = self._tables, self.state.venue.server_id
        assert server_id is not None
        async with self._lock:
            now = tables.now()
            how = partial(events.apply, event=event, now=now)
            next_weeks = partial(rounds.next_weeks, now=now)
            state, sequel_id = await tournaments.change(tables.db, server_id, self.id, now, how, next_weeks)
            self._keep(state)
        if sequel_id:
            await tables.tournaments.get(sequel_id)

    def watches(self, table: Table) -> bool:
        return table.id in self._playing

    def wake(self) -> None:
        self._woken = True
        self._task = self._task or self._tables.tasks.start(self._run)

    def _keep(self, state: Tournament) -> None:
        if not self.loaded:  # a kill may have come between a thread and its game
            self._tried = {(each.round, each.number) for each in state.unfinished}
        if not self.loaded or state != self.state:
            self.state, self.loaded = state, True
            self._tables.tournaments.tell_listeners(self)
            self.wake()

    async def _run(self) -> None:
        wait: float | None = RETRY
        try:
            while self._woken:
                await self.catch_up()
                self._woken, looked_at = False, self._tables.now()
                with suppress(Refusal):  # it was ended meanwhile
                    await self._advance()
            wait = self._seconds_to_wait(looked_at)
        finally:
            self._task = None
            if self._timer:
                self._timer.cancel()
            self._timer = None if wait is None else asyncio.get_running_loop().call_later(wait, self.wake)

    def _seconds_to_wait(self, looked_at: float) -> float | None:
        state, tables = self.state, self._tables
        if state.stage is Stage.OVER:
            return RETRY if any(table.state.status in UNDER_WAY for table in self._playing.values()) else None
        if not (tables.timings.clocks or (state.stage is Stage.SIGN_UP and state.starts_at)):
            return None
        assert state.deadline is not None
        if any(not each.game_id for each in state.unfinished):
            return min(max(self._seat_again_at - tables.now(), 0.1), LOOK_EVERY)
        if state.deadline <= looked_at:
            return RETRY
        left = state.deadline - tables.now()
        return min(left, LOOK_EVERY) if state.stage is Stage.PLAYING else left

    async def _advance(self) -> None:
        for fixture in self.state.unfinished:
            if fixture.game_id:
                await self._watch(fixture, fixture.game_id)
        if self._tables.now() >= self._seat_again_at:
            await self._seat_round()
        running = {fixture.game_id for fixture in self.state.unfinished}
        self._playing = {game_id: table for game_id, table in self._playing.items() if game_id in running}
        if not self.state.unfinished and await self._has_passed(self.state.deadline):
            await self.change(events.DeadlinePassed())

    async def _has_passed(self, deadline: float | None) -> bool:
        """Nothing runs out while people cannot be heard."""
        tables = self._tables
        if deadline is None or tables.now() < deadline or tables.uptime.down_since is not None:
            return False
        return await tables.uptime.timers_may_expire()

    async def _watch(self, fixture: Fixture, game_id: int) -> None:
        if not (found := await self._tables.readable([game_id])):
            await self._record(fixture, None)
            return
        table, is_new = found[0], game_id not in self._playing
        self._playing[game_id] = table
        if table.state.status not in UNDER_WAY:
            await self._record(fixture, table)
        elif self.state.stage is Stage.OVER:
            await table.change(CalledOff())
        elif self._tables.timings.clocks:
            await self._keep_to_time(table)
        if is_new:
            self._tables.tournaments.tell_listeners(self)

    async def _keep_to_time(self, table: Table) -> None:
        state, deadline = table.state, self.state.deadline
        assert deadline is not None
        if state.status is not Status.PLAYING:
            deadline = min(deadline, max(state.changed_at, self._tables.uptime.up_since) + LONGEST_PAUSE)
        if await self._has_passed(deadline):
            await table.change(RoundTimedOut())
        elif state.status is Status.PLAYING and (state.finish_by or deadline - self._tables.now() <= LAST_CALL):
            await table.change(RoundEnding(deadline))

    async def _seat_round(self) -> None:
        """Opens each table that has no game yet. Nobody is ranked for a table that they never had."""
        tables, unopened = self._tables, [each for each in self.state.unfinished if not each.game_id]
        if not unopened or self.state.stage is not Stage.PLAYING:
            return
        self.threads_from = None
        try:
            opened = [await self._open(each) for each in unopened if self.state.stage is Stage.PLAYING]
        except Refusal as refusal:
            await self._put_off_seating(refusal)
            return
        if not all(opened):
            self._seat_again_at = tables.now() + RETRY
        if any(opened):
            await self.change(events.TableSeated(at=tables.now()))
        elif tables.timings.clocks and await self._has_passed(self.state.deadline):
            await self.change(events.Closed(Ending.NO_THREADS))

    async def _put_off_seating(self, refusal: Refusal) -> None:
        """Waits as long as Discord has asked, or ends the tournament if it cannot have threads at all."""
        if isinstance(until := refusal.facts.get("when"), Moment):
            self.threads_from = self._seat_again_at = until.time
            await self.change(events.TableSeated(at=until.time))
            self._tables.tournaments.tell_listeners(self)
        else:
            await self.change(events.Closed(Ending.NO_THREADS))

    async def _open(self, fixture: Fixture) -> bool:
        """Gives a table its thread and its game. Returns False after a failure that may pass."""
        tables, state = self._tables, rounds.table_for(self.state, fixture)
        if not state.user_ids:  # they have all been erased
            await self._record(fixture, None)
            return True
        again = (fixture.round, fixture.number) in self._tried
        self._tried.add((fixture.round, fixture.number))
        try:
            await tables.require_room(state, state.user_ids[0])  # before a thread is made for nothing
            if not (thread_id := await tables.tournaments.new_thread(self.state, state, again)):
                return False
            thread = replace(state.venue, channel_id=thread_id, parent_id=state.venue.channel_id)
            table = await tables.open(replace(state, venue=thread))
        except Refusal as refusal:
            if refusal.why in (Why.NO_THREAD, Why.THREAD_WAIT):
                raise
            return False
        self._playing[table.id] = table
        await self.catch_up()
        return True

    async def _record(self, fixture: Fixture, table: Table | None) -> None:
        result = [(table.state.starters[each.seat].user_id, each) for each in table.scores.game] if table else []
        await self.change(events.TableFinished(fixture, result, self._tables.timings.round_pause))


def _progress_of(table: Table) -> Progress:
    state, deal = table.state, table.game.deal
    trick = len(deal.tricks) + 1 if deal and (deal.tricks or deal.trick.cards) else 0
    paused = state.status is Status.PAUSED
    return Progress(state.venue.channel_id, max(table.snapshot.deal_number, 1), trick, paused)
