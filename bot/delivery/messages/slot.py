"""One of a table's messages, and the one task that writes to it. Others only wake it, or hand it a tap to answer."""

import asyncio
import logging
from collections import deque
from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from bot.delivery.api.backlog import OptionalWork
from bot.delivery.api.dms import DmNotOpened
from bot.delivery.api.failures import FAILURES, described, failure_of, is_unknown_channel, pause_for, told_to_wait
from bot.delivery.api.message import SentMessage
from bot.delivery.api.rate_limiter import Priority
from bot.delivery.api.reply import Reply
from bot.delivery.messages.keys import LONG_LIVED, PANELS, SlotKey, SlotKind
from bot.delivery.messages.recovery import Recovery, Request, next_step, seconds_before
from bot.delivery.messages.wanted import is_final, is_waiting, shows_the_turn
from bot.errors import StoreDown
from bot.model.panel import PanelExtras
from bot.model.refusals import Refusal, Why
from bot.model.snapshot import Snapshot
from bot.model.table import Status
from bot.screens.screen import Screen, plain
from bot.tables.background import RETRY
from bot.tables.use_cases import reports

if TYPE_CHECKING:
    from bot.delivery.messages.display import TableDisplay

log = logging.getLogger(__name__)

FAILURES_BEFORE_FALLBACK = 4  # in a row, before a player is reached some other way
# In seconds.
LONGEST_COURTESY = 0.5  # for an answer that may take this message's place, or a message that belongs above it
BUSY_PANEL_REST = 40  # between redraws of a waiting player's panel, when the bot is busy


class _Answer(NamedTuple):
    reply: Reply
    in_place: bool
    extras: PanelExtras
    done: asyncio.Future[None]


def _moment(table: Snapshot) -> tuple[int, Status]:
    """What a refusal or a hint on a panel is about. It goes at the next move, and when the game pauses or resumes."""
    return table.game.move_count, table.state.status


class MessageSlot:
    def __init__(self, display: "TableDisplay", key: SlotKey, message: SentMessage | None = None) -> None:
        self.key, self.message = key, message
        self.task: asyncio.Task[object] | None = None  # it ends whenever there is nothing to do
        self._display = display
        self._answers: deque[_Answer] = deque()
        self._woken: asyncio.Future[None] | None = None
        self._rest: asyncio.Handle | None = None
        self._extras: tuple[object, PanelExtras] = (None, PanelExtras())  # and the moment that they belong to
        self._drawn: tuple[Snapshot, Screen | None] | None = None
        self._drawn_after: int | None = None  # a count of moves
        self._settled: Snapshot | None = None  # at which it was last found to need nothing
        self._previous = 0  # the message that it had before
        self._owed = False  # that one was cleared away to be sent afresh
        self._afresh = False  # its message is to be replaced, though it may be current
        self._failures = 0
        self._text_only = False
        self._given_up_at: int | None = None  # a revision: nothing is tried until the next

    @property
    def idle(self) -> bool:
        return not (self.task or self._rest)

    @property
    def failing(self) -> bool:
        return self._failures >= FAILURES_BEFORE_FALLBACK or self._given_up_at == self._table.state.revision

    @property
    def current(self) -> bool:
        return bool(self.message and (screen := self._screen()) and self.message.shown == screen.fingerprint)

    @property
    def _table(self) -> Snapshot:
        return self._display.table.snapshot

    def wake(self) -> None:
        if self._rest and not self._failures and self.key.kind in PANELS and not is_waiting(self._table, self.key):
            self._rest_for(0)
        if self._woken and not self._woken.done():
            self._woken.set_result(None)
        elif not self.task and (self._answers or not (self._rest or self._settled is self._table)):
            self.task = self._display.tasks.start(self._run)

    def send_afresh(self) -> None:
        if self.message and not self._afresh:
            self._afresh, self._settled = True, None
            self.wake()

    def renew(self, tapped: SentMessage) -> None:
        """If that is its message, edits it through the tap's token from now on."""
        if self.message and self.message.id == tapped.id:
            self.message, self._afresh = replace(tapped, shown=self.message.shown), False
            self.wake()

    async def answer(self, reply: Reply, extras: PanelExtras, *, in_place: bool) -> None:
        """Answers an interaction with this slot's screen, which from then on lives in that message."""
        self._answers.append(answer := _Answer(reply, in_place, extras, asyncio.get_running_loop().create_future()))
        self.wake()
        await answer.done

    async def _run(self) -> None:
        """The screen is drawn afresh after every wait, so the newest view wins and the ones between are skipped."""
        try:
            if not self._answers and (ahead := self._display.ahead_of(self)):
                await self._wait(ahead, LONGEST_COURTESY)
            permitted = False
            while True:
                await self._answer_all()
                if not (self._rest or permitted) and self._is_a_board_behind():
                    permitted = await self._wait_for_permit()
                    continue
                if self._rest or not (request := self._next_request()):
                    break
                if request.token or permitted:
                    permitted = False
                    await self._perform(request)
                else:
                    permitted = await self._wait_for_permit()
        except StoreDown:
            self._rest_for(RETRY)
        finally:
            self.task = None
            if self._answers:
                self.wake()
            self._display.save_soon()

    async def _answer_all(self) -> None:
        while self._answers:
            answer = self._answers.popleft()
            try:
                await self._answer(answer)
            except Exception as error:
                if not answer.done.done():
                    answer.done.set_exception(error)
            else:
                if not answer.done.done():
                    answer.done.set_result(None)

    async def _answer(self, answer: _Answer) -> None:
        reply, live, drawn = answer.reply, self.message, self._table
        self._extras, self._drawn = (_moment(self._table), answer.extras), None
        self._settled = None
        someone_elses = self.key.seat is not None and self._display.reader_of(self.key) != reply.caller.user_id
        if someone_elses or not (screen := self._screen()):  # the seat has changed hands since it was found
            raise Refusal(Why.NOT_PLAYING)
        screen = self._display.as_sent(self.key, screen, text_only=self._text_only)
        tapped = reply.tapped_id if answer.in_place else None
        self._rest_for(0)
        if tapped and self.key.seat is None and reply.tapped_ephemeral:  # one person's copy of a public message
            await reply.update(screen)
            return
        if live and tapped == live.id:
            self.message = replace(live, shown=None)  # a request that fails may still have landed
            shown = await reply.update(screen)
        elif tapped and tapped > max(self._previous, live.id if live else 0):  # a kill lost our record of it
            shown = await reply.update(screen)
        elif tapped and live and self.key.kind is not SlotKind.CHANNEL_PANEL:  # which may have been dismissed
            link = f"https://discord.com/channels/{reply.caller.venue.server_id or '@me'}/{live.channel_id}/{live.id}"
            t = reply.t if reply.tapped_ephemeral else reply.public
            await reply.update(plain(t("This message has [a newer copy]({link}).", link=link)))
            return
        else:
            async with self._display.pings.applied_to(screen) as allowed:
                shown = await reply.send(allowed, private=self.key.kind is SlotKind.CHANNEL_PANEL)
        self._keep(shown)  # only now, so that nothing is deleted for an answer that failed
        self._failures, self._given_up_at = 0, None
        self._rest_if_busy(drawn)

    def _rest_if_busy(self, drawn: Snapshot) -> None:
        """Never while its message says that it is their turn, though that turn has since ended."""
        waiting = is_waiting(drawn, self.key) and is_waiting(self._table, self.key)
        if waiting and not self._display.api.backlog.allows(OptionalWork.WAITING_REDRAW):
            self._rest_for(BUSY_PANEL_REST)
            self._drawn = None

    def _is_a_board_behind(self) -> bool:
        """Then it is sure to need a permit, and is not worth drawing before it has one."""
        if self.key.kind is not SlotKind.BOARD or self._drawn_after in (None, self._table.game.move_count):
            return False
        return bool(self.message and not self.message.live_token and self._display.reaches_by_id(self.key))

    def _screen(self) -> Screen | None:
        table = self._table
        # Every move wakes these, so they are drawn only once for each.
        if self.key.kind not in LONG_LIVED or not (self._drawn and self._drawn[0] is table):
            moment, extras = self._extras
            extras = extras if moment == _moment(table) else PanelExtras()
            self._drawn, self._drawn_after = (table, self._display.screen_for(self.key, extras)), table.game.move_count
        return self._drawn[1]

    def _next_request(self) -> Request | None:
        """None if the message is current, or nothing can be done for now."""
        display, key, table = self._display, self.key, self._table
        moved = key.seat is None and self.message and self.message.channel_id != table.state.venue.channel_id
        # The game has been resumed elsewhere, or the message is no longer wanted.
        if (moved and key.kind is not SlotKind.INVITATION) or not self._screen():
            self._keep(None)
        elif self.current and shows_the_turn(table, key):
            reports.turn_shown(display.tables, display.table)
        if self._afresh and (request := display.route(key, None, may_send=key in display.wanted())):
            self._afresh = False
            return replace(request, text_only=self._text_only)
        if self.current and key.kind in LONG_LIVED and not is_final(table, key, ()):
            self._settled, self._drawn = table, None
            return None
        stale = self._screen() and not self.current and self._given_up_at != table.state.revision
        if stale and self.message and (request := display.route(key, self.message, may_send=False)):
            return replace(request, text_only=True) if self._text_only else request
        wanted = display.wanted()
        may_send = key in wanted or (self._owed and key.kind is SlotKind.BOARD)
        if stale and (request := display.route(key, self.message, may_send=may_send)):
            return replace(request, text_only=self._text_only)
        if is_final(table, key, wanted) or not (self.message or may_send):
            display.drop(self)
        return None

    async def _wait_for_permit(self) -> bool:
        """False if an answer, or a token, has made it needless."""
        display, permit, queued_as = self._display, asyncio.get_running_loop().create_future(), None
        while not permit.done():
            if self._answers or (self.message.live_token if self.message else display.token_for(self.key)):
                permit.set_result(False)
            else:
                priority = display.priority_of(self.key, new=not self.message)
                if self.key.kind in PANELS and self.message and self.message.shown is None:
                    priority = min(priority, Priority.ALERT)  # it may still ask for a move that has been saved
                if queued_as is None or priority < queued_as:
                    display.api.limiter.queue(permit, queued_as := priority)
                if not permit.done():
                    self._drawn = None  # a thousand boards may be waiting, and each will be drawn afresh
                    await self._wait_once(permit)
        return bool(permit.result())

    async def _perform(self, request: Request) -> None:
        """A tap does not wait for a slow request. It overtakes it, and the message then counts as unknown."""
        screen, drawn = self._screen(), self._table
        assert screen is not None
        if request.editing:
            self.message = replace(request.editing, shown=None)
        elif request.token:
            request.token.follow_ups -= 1  # now, before another slot counts on the same one
        sending = asyncio.create_task(self._display.perform(self.key, request, screen, self._previous))
        overtaken = False
        try:
            while not sending.done():
                overtaken |= bool(self._answers)
                await self._answer_all()
                await self._wait_once(sending)
            sent = sending.result()
        except FAILURES as error:
            if not overtaken:
                await self._recover(request, error)
        else:
            self._failures = 0
            if sent and not (overtaken and request.editing):
                self._keep(sent)
            if self.key.kind is SlotKind.GAME_OVER and not request.editing:
                self._display.save_now()  # or a crash would post the result again: a follow-up takes no nonce
            if self.key.kind is SlotKind.BOARD:
                self._rest_for(self._display.throttles.board_rest)
            elif sent and not overtaken:
                self._rest_if_busy(drawn)
        finally:
            sending.cancel()
        if overtaken and request.editing and self.message and self.message.id == request.editing.id:
            self.message = replace(self.message, shown=None)

    async def _recover(self, request: Request, error: Exception) -> None:
        display, editing = self._display, request.editing
        wait = told_to_wait(error)
        if not (wait or isinstance(error, DmNotOpened)):  # those are logged where they begin, or are the bot's choice
            log.warning("Game %d: a %s message failed (%s)", display.table.id, self.key.kind, described(error))
        if wait and request.token and not editing:  # a follow-up was refused
            if display.reaches_by_id(self.key):
                request.token.follow_ups = 0  # so that it is sent by id instead
                return
            request.token.follow_ups += 1
        self._failures = max(self._failures + 1, FAILURES_BEFORE_FALLBACK if wait else 0)
        step = next_step(request, failure_of(error))
        match step:
            case Recovery.SEND_AGAIN | Recovery.REPLACE if self.key.kind is not SlotKind.GAME_OVER:
                self._owed = step is Recovery.REPLACE
                wanted = self.key.kind is SlotKind.BOARD or self.key in display.wanted()
                self._keep(None, delete=self._owed and wanted)
            case Recovery.DROP_TOKEN if request.token:
                request.token.retire()
            case Recovery.LEAVE_OUT_PICTURE:
                self._text_only = True
            case Recovery.USE_CHANNEL if is_unknown_channel(error) and display.forget_dm_channel(self.key, request):
                self._keep(None, delete=False)
            case Recovery.USE_CHANNEL:
                display.close_dms(self.key)
            case Recovery.RETRY:
                pass
            case _:  # a score sheet too: it may be long past, and must not turn up in the channel again
                if step is Recovery.PAUSE_TABLE and request.channel_id == self._table.state.venue.channel_id:
                    await reports.pause(display.table, pause_for(error))
                self._given_up_at = self._table.state.revision
        self._rest_for(wait or seconds_before(step, self._failures))
        display.refresh()  # the way round may be another message

    def _keep(self, message: SentMessage | None, *, delete: bool = True) -> None:
        """Of two messages the newer stays, and the other is cleared away."""
        old, self.message = self.message, message
        if old and message and old.id > message.id:
            old, self.message = message, old
        if old and not (self.message and self.message.id == old.id):
            self._previous = old.id
            if delete and (old.live_token or self._display.reaches_by_id(self.key)):
                self._display.delete(old)

    def _rest_for(self, seconds: float) -> None:
        def rested() -> None:
            self._rest = None
            self.wake()

        if self._rest:
            self._rest.cancel()
        self._rest = asyncio.get_running_loop().call_later(seconds, rested) if seconds else None

    async def _wait(self, futures: Collection[asyncio.Future[Any]], seconds: float) -> None:
        """For all of them, or that long, or until there is a tap to answer."""
        everything = asyncio.create_task(asyncio.wait(futures, timeout=seconds))
        while not (everything.done() or self._answers):
            await self._wait_once(everything)
        everything.cancel()

    async def _wait_once(self, future: asyncio.Future[Any]) -> None:
        """For it, or to be woken."""

        def end_wait(_: object) -> None:
            if not woken.done():
                woken.set_result(None)

        woken = self._woken = asyncio.get_running_loop().create_future()
        future.add_done_callback(end_wait)
        try:
            await woken
        finally:
            self._woken = None
            future.remove_done_callback(end_wait)
