"""The loop that keeps one lasting message up to date. It asks the planner for a step, takes it, and asks again.

A slot is a place, such as the board of deal 3, whichever message fills it. Its task runs only while there is work.
It is handed its source with each call and never keeps it, so a finished table is freed without the garbage collector.
"""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Generic, NamedTuple

from bot.delivery.api.backlog import OptionalWork
from bot.delivery.api.dms import DmNotOpened
from bot.delivery.api.failures import FAILURES, described, failure_of, told_to_wait
from bot.delivery.api.message import SentMessage
from bot.delivery.api.rate_limiter import Priority
from bot.delivery.api.reply import Reply
from bot.delivery.messages.outcomes import Recovery, after_failure, after_success, before_request, recovery_for
from bot.delivery.messages.planner import (
    Answer,
    Delete,
    Done,
    Edit,
    OpenDm,
    Request,
    Routes,
    Send,
    Wait,
    Wish,
    plan,
    plan_answer,
)
from bot.delivery.messages.source import Key, MessageSource
from bot.delivery.messages.state import MessageState
from bot.errors import StoreDown
from bot.screens.screen import Screen, plain
from bot.tables.background import RETRY

log = logging.getLogger(__name__)


class _QueuedPermit(NamedTuple):
    granted: asyncio.Future[bool]
    priority: Priority


class MessageSlot(Generic[Key]):
    def __init__(self, key: Key, state: MessageState | None = None) -> None:
        self.key = key
        self.state = state or MessageState()
        self.task: asyncio.Task[object] | None = None
        self._rest_timer: asyncio.Handle | None = None
        self._permit: _QueuedPermit | None = None
        self._one_answer_at_a_time = asyncio.Lock()
        self._up_to_date_at: object = None  # the source's `version` when the message was last found to be up to date

    @property
    def message(self) -> SentMessage | None:
        return self.state.message

    @property
    def busy(self) -> bool:
        """Whether it is being written now."""
        return bool(self.task or self.state.answering)

    @property
    def idle(self) -> bool:
        """Whether it is neither being written nor resting before another look."""
        return not (self.busy or self._rest_timer)

    def wake(self, source: MessageSource[Key], *, even_if_unchanged: bool = False) -> None:
        """Makes the loop look at the message again, as soon as any rest is over."""
        if even_if_unchanged:
            self._up_to_date_at = None
        if self._rest_timer and not self.state.failures and not source.may_rest(self.key):
            self._stop_resting()
        if self.task:
            self._review_permit(source)
        elif not (self._rest_timer or self.state.answering or self.is_known_up_to_date(source)):
            self.task = source.services.tasks.start(partial(self._run, source))

    def is_known_up_to_date(self, source: MessageSource[Key]) -> bool:
        """Whether the message was found to be up to date and nothing has changed since. This draws nothing."""
        return self._up_to_date_at is not None and self._up_to_date_at == source.version(self.key)

    def redraw(self, source: MessageSource[Key]) -> None:
        """Writes the message again, whatever it was thought to show."""
        self.state = self.state.contents_unknown()
        self.wake(source, even_if_unchanged=True)

    def use_token_of(self, source: MessageSource[Key], tapped: SentMessage) -> None:
        """Edits the message through a tap's token from now on, if it is the one that was tapped."""
        if self.message and self.message.id == tapped.id:
            self.state = self.state._replace(message=tapped._replace(shown=self.message.shown), uneditable=False)
            self.wake(source, even_if_unchanged=True)

    async def answer(
        self, source: MessageSource[Key], reply: Reply, tapped_id: int | None, draw: Callable[[], Wish]
    ) -> None:
        """Answers an interaction with what `draw` returns. The answer is this slot's message from then on.

        It never waits for a request that the loop has in progress, since Discord allows an answer three seconds.
        """
        self._stop_resting()
        self.state, self._up_to_date_at = self.state.answer_begun(), None
        self._review_permit(source)
        try:
            async with self._one_answer_at_a_time:
                await self._answer(source, reply, tapped_id, draw())
        finally:
            self.state = self.state.answer_ended()
            if self.state.rest and not self.busy:  # all that the loop would do, without the cost of starting it
                self._start_resting(source)
                source.on_stop(self.key, done=False)
            else:
                self.wake(source)

    async def _run(self, source: MessageSource[Key]) -> None:
        """Takes steps until there is none to take. Each is planned afresh, so screens in between are skipped."""
        has_permit = done = up_to_date = False
        try:
            if not (self.state.rest or self.state.answering):
                await source.wait_to_start(self.key)
            if not (self.state.rest or self.state.answering) and source.is_sure_to_need_a_permit(self.key):
                has_permit = await self._wait_for_permit(source)
            # `plan` would wait for an answer or a rest too, but only after a screen had been drawn for it.
            while not self.state.answering:  # an answer wakes the loop when it ends
                if self.state.rest:
                    self._start_resting(source)
                    return
                wish, routes = source.wish(self.key), source.routes(self.key)
                step = plan(wish, self.state, routes)
                match step:
                    case Wait() | Done():
                        done = isinstance(step, Done)
                        up_to_date = self.state.shows(wish.screen)
                        self._up_to_date_at = source.version(self.key) if up_to_date else None
                        return
                    case Delete():
                        self._delete(source, self.message)
                        self.state = self.state.without_message()
                    case _ if step.token or has_permit:
                        has_permit = False
                        await self._make_request(source, step, wish, routes)
                    case _:
                        has_permit = await self._wait_for_permit(source)
        except StoreDown:
            self.state = self.state._replace(rest=RETRY, failures=max(self.state.failures, 1))
            self._start_resting(source)
        finally:
            self.task = None
            source.on_stop(self.key, done=done)
            if up_to_date:  # last, since the source may react by waking this slot again
                source.on_up_to_date(self.key)

    async def _make_request(self, source: MessageSource[Key], request: Request, wish: Wish, routes: Routes) -> None:
        self.state, self._up_to_date_at = before_request(self.state, request, wish), None
        version = source.version(self.key)
        try:
            if isinstance(request, OpenDm):
                await source.open_dm(self.key)
                return
            sent = await self._write(source, request, wish, routes)
        except FAILURES as error:
            if not self.state.overlapped:  # otherwise an answer has changed things, so the failure may be out of date
                await self._recover(source, request, wish, routes, error)
        else:
            self.state, surplus = after_success(self.state, request, sent)
            self._delete(source, surplus)
            self._rest_after_writing(source, wish)
            if self.state.rest and self.state.shows(wish.screen) and not wish.is_final:
                self._up_to_date_at = version  # which spares a busy bot from drawing it again after its rest
            if isinstance(request, Send):
                source.on_sent(self.key)
        finally:
            self.state = self.state.request_ended()

    async def _write(self, source: MessageSource[Key], request: Edit | Send, wish: Wish, routes: Routes) -> SentMessage:
        api, screen, state = source.services.api, self._screen_to_send(wish), self.state
        if isinstance(request, Edit):
            return await api.edit(request.message, screen, request.token)
        if request.token:
            request.token.follow_ups -= 1  # now, before another slot counts on the same one
        async with source.services.pings.applied_to(screen) as screen:
            # Only what is made to notify may, and only once: any other message's push would be blank.
            pings_were_withheld = screen.topic is not None and not screen.pings
            silent = not (screen.notifies and wish.may_notify) or bool(state.newest_id) or pings_were_withheld
            if request.token:
                return await api.follow_up(request.token, screen, private=routes.ephemeral, silent=silent)
            assert request.channel_id is not None
            assert state.first_send is not None
            return await api.send(request.channel_id, screen, state.first_send.identity, silent=silent)

    async def _recover(
        self, source: MessageSource[Key], request: Request, wish: Wish, routes: Routes, error: Exception
    ) -> None:
        wait = told_to_wait(error)
        if not (wait or isinstance(error, DmNotOpened)):  # those are logged where they begin, or are the bot's choice
            log.warning("%s: a %s message failed (%s)", source, self.key, described(error))
        if wait and isinstance(request, Send) and request.token:  # the limit on follow-ups refused it
            if routes.by_id:
                request.token.follow_ups = 0  # so that it is sent by id instead
                return
            request.token.follow_ups += 1
        recovery = recovery_for(request, failure_of(error), self.state, wish, routes)
        if recovery is Recovery.DROP_TOKEN and request.token:
            request.token.retire()
        await source.on_failure(self.key, request, recovery, error)
        self.state = after_failure(self.state, recovery, source.revision, wait)
        source.refresh()  # the fallback may be another message

    async def _answer(self, source: MessageSource[Key], reply: Reply, tapped_id: int | None, wish: Wish) -> None:
        screen, ephemeral, live = self._screen_to_send(wish), source.routes(self.key).ephemeral, self.message
        match plan_answer(self.state, tapped_id, ephemeral=ephemeral):
            case Answer.POINT_TO_NEWER if live:
                await reply.update(_link_to(live, reply))
                return
            case Answer.UPDATE_TAPPED:
                if live and live.id == tapped_id:
                    self.state = self.state.contents_unknown()
                sent = await reply.update(screen)
            case _:
                async with source.services.pings.applied_to(screen) as allowed:
                    sent = await reply.send(allowed, private=ephemeral)
        # Only now is the old message deleted, so that an answer which fails costs the player nothing.
        self.state, surplus = self.state._replace(failures=0, given_up_at=None).keeping(sent)
        self._delete(source, surplus)
        self._rest_after_writing(source, wish)

    def _screen_to_send(self, wish: Wish) -> Screen:
        assert wish.screen is not None
        return replace(wish.screen, text_only=True) if self.state.text_only else wish.screen

    def _delete(self, source: MessageSource[Key], message: SentMessage | None) -> None:
        """Deletes a message in the background, if there is one and the bot has a way to."""
        if message and (message.live_token or source.routes(self.key).by_id):
            source.services.tasks.start(partial(source.services.api.delete_if_possible, message))

    async def _wait_for_permit(self, source: MessageSource[Key]) -> bool:
        """Queues for the global rate limit. Returns False if an answer or a token has made the permit needless."""
        priority = source.priority(self.key)
        self._permit = _QueuedPermit(source.services.api.limiter.permit(priority), priority)
        try:
            return await self._permit.granted
        finally:
            self._permit = None

    def _review_permit(self, source: MessageSource[Key]) -> None:
        """Leaves the queue for a permit if none is needed any more, or moves up it if the message is more urgent."""
        if self._permit is None or self._permit.granted.done():
            return
        routes, priority = source.routes(self.key), source.priority(self.key)
        token = routes.edit_token if self.message and not self.state.uneditable else routes.send_token
        if self.state.answering or token:
            self._permit.granted.set_result(False)
        elif priority < self._permit.priority:
            self._permit = _QueuedPermit(self._permit.granted, priority)
            source.services.api.limiter.queue(self._permit.granted, priority)

    def _rest_after_writing(self, source: MessageSource[Key], wish: Wish) -> None:
        """Asks for the rest that the wish names, unless the message must be checked again at once."""
        may_rest = wish.rest > 0 and not self.state.overlapped and source.may_rest(self.key)
        if may_rest or self.state.rest:
            self.state = self.state._replace(rest=wish.rest if may_rest else 0)

    def _start_resting(self, source: MessageSource[Key]) -> None:
        def rested() -> None:
            self._stop_resting()
            # A bot with time to spare always looks again, since it may have left a picture out while it was busy.
            self.wake(source, even_if_unchanged=source.services.api.backlog.allows(OptionalWork.EXTRAS))
            if self.idle:
                source.on_stop(self.key, done=False)

        if self.state.failures or source.may_rest(self.key):
            self._rest_timer = asyncio.get_running_loop().call_later(self.state.rest, rested)
        else:  # its reader's turn has come since the rest was asked for
            self._rest_timer = asyncio.get_running_loop().call_soon(rested)

    def _stop_resting(self) -> None:
        if self._rest_timer:
            self._rest_timer.cancel()
            self._rest_timer = None
        if self.state.rest:
            self.state = self.state._replace(rest=0)


def _link_to(live: SentMessage, reply: Reply) -> Screen:
    """Returns what a replaced message becomes when someone taps it."""
    link = f"https://discord.com/channels/{reply.caller.venue.server_id or '@me'}/{live.channel_id}/{live.id}"
    t = reply.t if reply.tapped_ephemeral else reply.public
    return plain(t("This message is out of date. [Go to the latest one]({link}).", link=link))
