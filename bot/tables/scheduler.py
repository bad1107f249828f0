"""Does what is due at a table when no person acts: computers' and automatic moves, nudges and timeouts."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from random import uniform
from typing import TYPE_CHECKING

from bot.engine.moves import Move, Play
from bot.engine.view import view_of
from bot.model.options import Pace
from bot.model.preferences import Speed
from bot.model.refusals import Refusal
from bot.model.scores import STAND_IN
from bot.model.table import UNDER_WAY, MovedBy, Occupant, PauseReason, Status
from bot.tables import daily
from bot.tables.background import RETRY
from bot.tables.rules import lobby, seating
from bot.tables.rules.clock import nudge_after, time_allowed
from bot.tables.table import Table

if TYPE_CHECKING:
    from bot.tables.registry import Tables

TimerAction = Callable[[Table, int], Awaitable[None]]  # gets the table's revision from when the timer was set


class Scheduler:
    def __init__(self, tables: "Tables") -> None:
        self._tables = tables
        self._timers: dict[int, asyncio.Handle] = {}

    def watch(self, table: Table) -> None:
        """Sets the table's one timer afresh."""
        self._set(table, self._next_action(table))

    def _set(self, table: Table, next_action: tuple[float, TimerAction] | None) -> None:
        if timer := self._timers.pop(table.id, None):
            timer.cancel()
        if next_action:
            wait, action = next_action
            job = partial(self._run, action, table, table.state.revision)
            self._timers[table.id] = self._tables.tasks.later(wait, job)

    async def _run(self, action: TimerAction, table: Table, revision: int) -> None:
        if table.state.revision != revision:
            return
        try:
            with suppress(Refusal):  # the table has changed or cannot be read, so the action no longer applies
                await action(table, revision)
        except Exception:
            self._set(table, (RETRY, self._look_again))
            raise

    def _next_action(self, table: Table) -> tuple[float, TimerAction] | None:
        state, turn, countdown, tables = table.state, table.game.turn, table.countdown, self._tables
        left = None if countdown.due is None or tables.uptime.down_since is not None else countdown.due - tables.now()
        if table.needs_reload:
            return RETRY, self._look_again
        if state.status is Status.LOBBY:
            return None if left is None else (left, self._when_due(_close_lobby))
        if table.snapshot.awaits_ranking:
            return 0, self._rank
        if state.played_out and state.status in UNDER_WAY and turn:
            return 0, _move_automatically if table.game.automatic_move else self._play_out
        if state.status is not Status.PLAYING:
            return None
        if turn is None:
            return 0, _deal
        if table.game.automatic_move:
            return self._pauses(table)[1], _move_automatically
        if not state.players[turn.seat].present:
            return self._pauses(table)[0], self._move_for_computer
        if table.snapshot.plays_itself:
            return tables.timings.sole_card_pause * uniform(0.3, 1), _play_sole_card
        if left is not None and state.on_break:
            return left, self._when_due(_end_break)
        if left is not None and state.solo:
            return left, self._when_due(_pause_idle)
        if left is None or countdown.held_since is not None:
            return None
        if state.options.pace is not Pace.RELAXED and not countdown.nudged:
            allowed = time_allowed(state, table.game, table.preferences) or 0
            return left - allowed + nudge_after(allowed), self._nudge
        return left, self._when_due(self._time_out)

    def _pauses(self, table: Table) -> tuple[float, float]:
        """Before a computer's move, and before an automatic one, at the slowest speed that anyone present wants."""
        timings, present = self._tables.timings, (p.user_id for p in table.state.players if p.present and p.user_id)
        wanted = {table.preferences[user_id].speed for user_id in present}
        if Speed.SLOW in wanted:
            return timings.slow_computer_pause, 2 * timings.last_trick_pause
        return (timings.computer_pause, timings.last_trick_pause) if Speed.BRISK in wanted else (0, 0)

    def _when_due(self, action: TimerAction) -> TimerAction:
        """A clock runs out only if its player could still have been heard."""

        async def checked(table: Table, revision: int) -> None:
            due, tables = table.countdown.due, self._tables
            if await tables.uptime.timers_may_expire() and table.countdown.due == due:
                await action(table, revision)
            elif table.state.revision == revision:
                self._set(table, (RETRY, self._look_again))

        return checked

    async def _look_again(self, table: Table, revision: int) -> None:
        await table.catch_up()
        self.watch(table)

    async def _nudge(self, table: Table, revision: int) -> None:
        if self._tables.uptime.down_since is None:
            table.countdown.nudged = True
            table.announce()

    async def _rank(self, table: Table, revision: int) -> None:
        try:
            await daily.rank(self._tables, table)
        except Refusal:  # the coach is busy
            self._set(table, (RETRY, self._look_again))

    async def _time_out(self, table: Table, revision: int) -> None:
        move = await self._tables.computers.move(view_of(table.game, table.snapshot.to_act), STAND_IN)
        await table.move_unattended([move], MovedBy.TIMEOUT, revision)

    async def _move_for_computer(self, table: Table, revision: int) -> None:
        view, computers = view_of(table.game, table.snapshot.to_act), self._tables.computers
        if table.preset:
            move = await computers.hard_move(view, table.preset.rng_for(view.move_count))
        else:
            own_seat = view.seat in table.state.seats_of(Occupant.COMPUTER)
            move = await computers.move(view, table.state.options.level if own_seat else STAND_IN)
        await table.move_unattended([move], MovedBy.COMPUTER, revision)

    async def _play_out(self, table: Table, revision: int) -> None:
        """A deal in one piece, since nobody is following its cards."""
        game = table.game
        moves: list[Move] = []
        while game.turn and not game.automatic_move:
            moves.append(await self._tables.computers.move(view_of(game, game.turn.seat), STAND_IN))
            game = game.after(moves[-1])
            await asyncio.sleep(0)
        await table.move_unattended(moves, MovedBy.COMPUTER, revision)


async def _close_lobby(table: Table, revision: int) -> None:
    await table.change(lobby.cancel, revision=revision)


async def _pause_idle(table: Table, revision: int) -> None:
    await table.change(partial(seating.pause, why=PauseReason.IDLE), revision=revision)


async def _end_break(table: Table, revision: int) -> None:
    await table.change(seating.end_break, revision=revision)


async def _deal(table: Table, revision: int) -> None:
    await table.deal_first()


async def _move_automatically(table: Table, revision: int) -> None:
    """The last trick goes in one piece."""
    game = table.game
    moves: list[Move] = []
    while move := game.automatic_move:
        moves.append(move)
        game = game.after(move)
    await table.move_unattended(moves, MovedBy.AUTOMATIC, revision)


async def _play_sole_card(table: Table, revision: int) -> None:
    (card,) = view_of(table.game, table.snapshot.to_act).legal_cards
    await table.move_unattended([Play(card)], MovedBy.AUTOMATIC, revision)
