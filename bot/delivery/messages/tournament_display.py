"""One tournament's messages. One task keeps them current, and a tap on one redraws it too."""

import asyncio
import logging
from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, Any

from bot.delivery.api.failures import FAILURES, described, failure_of, told_to_wait
from bot.delivery.api.message import SentMessage
from bot.delivery.api.rate_limiter import Priority
from bot.delivery.api.reply import Reply
from bot.delivery.messages.recovery import Recovery, Request, next_step, seconds_before
from bot.delivery.throttles import BOARD_MOVES_EVERY
from bot.errors import StoreDown
from bot.model.tournament import Stage
from bot.screens.screen import Screen
from bot.screens.tournament.sign_ups import card, closing_news
from bot.screens.tournament.standings import podium, standings
from bot.tables.background import RETRY
from bot.tables.tournaments.live import LiveTournament
from bot.tables.use_cases import reports
from bot.text.formatter import Formatter, speaking

if TYPE_CHECKING:
    from bot.delivery.messages.displays import Displays

log = logging.getLogger(__name__)

LONGEST_COURTESY = 3  # seconds, for an answer that may take a message's place, or a message that belongs above it
DELETED = ""  # stored in place of a fingerprint


class MessageKind(StrEnum):
    """In the order in which they are sent. These values are stored."""

    CARD = "card"
    STANDINGS = "standings"
    PODIUM = "podium"
    NEWS = "news"


class TournamentDisplay:
    def __init__(self, displays: "Displays", live: LiveTournament) -> None:
        self.live = live
        self.task: asyncio.Task[object] | None = None  # it ends whenever there is nothing to do
        self._displays, self._tables, self._api = displays, displays.tables, displays.api
        self._channel_id = live.state.venue.channel_id or 0
        self._messages: dict[MessageKind, SentMessage] = {}
        self._gone: dict[MessageKind, int] = {}  # the newest message of each kind that has been deleted or replaced
        self._given_up_at: dict[MessageKind, int] = {}  # a revision: nothing is tried until the next
        self._woken = self._text_only = False
        self._rest: asyncio.Handle | None = None
        self._resting_in = live.state.stage
        self._failures = 0
        self._moved_at = float("-inf")

    def wake(self) -> None:
        self._woken = True
        if self._rest and self._resting_in is not self.live.state.stage:
            self._rest_for(0)
        if not (self.task or self._rest):
            self.task = self._displays.tasks.start(self._run)

    def copy(self, t: Formatter) -> Screen:
        """What there is to see of it now."""
        return self._screen(self._main, t)

    async def post(self, reply: Reply) -> None:
        """Answers with its main message, which from then on lives there."""
        kind = self._main
        await self._keep(kind, await reply.send(self._screen(kind), private=False))
        self.wake()

    async def bring_down(self, reply: Reply, t: Formatter) -> None:
        """To the bottom of its channel. If it was moved lately, is over or is elsewhere, gives a private copy."""
        state, now = self.live.state, self._tables.now()
        if reply.caller.venue != state.venue or state.stage is Stage.OVER or now - self._moved_at < BOARD_MOVES_EVERY:
            await reply.send(self.copy(t))
        else:
            self._moved_at = now
            await self._recall()
            await self.post(reply)

    async def redraw_tapped(self, reply: Reply) -> None:
        """Its token can then edit the message, however old, and at no cost to the rate limit."""
        await self._recall()
        kind = next((kind for kind, message in self._messages.items() if message.id == reply.tapped_id), None)
        if kind is MessageKind.CARD or kind is self._main:
            sent = await reply.update(self._screen(kind))
            await self._keep(kind, replace(sent, shown=None))  # it may have crossed with another edit
            self.wake()
        elif reply.tapped_ephemeral:
            await reply.update(self.copy(reply.t))

    @property
    def _public(self) -> Formatter:
        return speaking(self._tables.languages.in_public(self.live.state.venue, self.live.state.language))

    @property
    def _main(self) -> MessageKind:
        state = self.live.state
        return (
            MessageKind.STANDINGS
            if state.stage is Stage.PLAYING
            else MessageKind.PODIUM
            if state.rounds_finished
            else MessageKind.CARD
        )

    def _screen(self, kind: MessageKind, t: Formatter | None = None) -> Screen:
        t, state = t or self._public, self.live.state
        if kind is MessageKind.CARD:
            return card(t, state)
        if kind is MessageKind.STANDINGS:
            return standings(t, state, self.live.progress, self.live.threads_from)
        return podium(t, state)

    async def _run(self) -> None:
        try:
            while self._woken and not self._rest:
                if ahead := self._ahead():
                    await asyncio.wait(ahead, timeout=LONGEST_COURTESY)
                self._woken, state = False, self.live.state
                for kind in MessageKind:
                    await self._update(kind)
                if state.stage is Stage.OVER and not self._woken:
                    await reports.tournament_shown(self._tables, state)
        except StoreDown:
            self._woken = True
            self._rest_for(RETRY)
        finally:
            self.task = None

    def _ahead(self) -> list[asyncio.Future[Any]]:
        replies = (reply for reply in self._displays.unfinished if reply.caller.venue == self.live.state.venue)
        above = (display.task for display in self._displays.tournaments.above(self) if display.task)
        return [*(reply.finished for reply in replies), *above]

    async def _update(self, kind: MessageKind) -> None:
        if kind not in self._messages and (
            kind is MessageKind.CARD or self.live.state.stage is Stage.OVER or kind is self._main
        ):
            await self._recall()
        if kind is MessageKind.STANDINGS and kind is not self._main:
            if old := self._messages.get(kind):
                self._forget(kind, delete=True)
                await reports.save_tournament_message(self._tables, self.live.id, kind, old.id, DELETED)
        elif self._is_stale(kind):
            message = self._messages.get(kind)
            if not (message and message.live_token):
                await self._api.limiter.permit(Priority.BOARD if message else Priority.TURN)
            if self._is_stale(kind) and (
                screen := await self._news() if kind is MessageKind.NEWS else self._screen(kind)
            ):
                await self._write(kind, replace(screen, text_only=self._text_only))

    def _is_stale(self, kind: MessageKind) -> bool:
        state, message = self.live.state, self._messages.get(kind)
        if self._given_up_at.get(kind) == state.revision:
            return False
        if kind is MessageKind.NEWS:
            return state.stage is Stage.OVER and not message
        if not message:  # a card that has closed is not worth sending
            return kind is self._main and (kind is not MessageKind.CARD or state.stage is Stage.SIGN_UP)
        return kind in (MessageKind.CARD, self._main) and message.shown != self._screen(kind).fingerprint

    async def _news(self) -> Screen | None:
        state = self.live.state
        user_ids = [user_id for number in state.signed_up if (user_id := state.entrants[number].user_id)]
        return closing_news(self._public, state, await reports.to_be_notified(self._tables, user_ids))

    async def _write(self, kind: MessageKind, screen: Screen) -> None:
        if editing := self._messages.get(kind):
            editing = self._messages[kind] = replace(editing, shown=None)  # a request that fails may still have landed
        request = Request(editing, editing.live_token if editing else None, self._channel_id, text_only=self._text_only)
        try:
            if editing:
                sent = await self._api.edit(editing, screen, request.token)
            else:
                identity = ("tournament", self.live.id, kind, self._gone.get(kind))
                sent = await self._api.send(self._channel_id, screen, identity, silent=not screen.notifies)
        except FAILURES as error:
            self._recover(kind, request, error)
            return
        self._failures = 0
        if not editing or self._messages.get(kind) is editing:  # or else a tap has overtaken it
            await self._keep(kind, sent)
        if kind is self._main and self.live.state.stage is not Stage.OVER:
            self._rest_for(self._displays.throttles.standings_rest)

    def _recover(self, kind: MessageKind, request: Request, error: Exception) -> None:
        log.warning("Tournament %d: a %s message failed (%s)", self.live.id, kind, described(error))
        self._failures, self._woken = self._failures + 1, True
        match step := next_step(request, failure_of(error)):
            case Recovery.SEND_AGAIN | Recovery.REPLACE if (
                kind is self._main and self.live.state.stage is not Stage.OVER
            ):
                if self._messages.get(kind) is request.editing:
                    self._forget(kind, delete=step is Recovery.REPLACE)
            case Recovery.DROP_TOKEN if request.token:
                request.token.retire()
            case Recovery.LEAVE_OUT_PICTURE:
                self._text_only = True
            case Recovery.RETRY:
                pass
            case _ if request.editing and kind is not self._main:  # a card that has served its purpose
                self._forget(kind, delete=False)
            case _:  # a podium too: it may be long past, and must not turn up in the channel again
                self._given_up_at[kind] = self.live.state.revision
        self._rest_for(max(seconds_before(step, self._failures), told_to_wait(error)))

    async def _recall(self) -> None:
        """Loads what was sent before a restart."""
        for name, (message_id, shown) in (await reports.load_tournament_messages(self._tables, self.live.id)).items():
            known = self._messages.get(kind := MessageKind(name))
            if shown != DELETED and message_id > max(known.id if known else 0, self._gone.get(kind, 0)):
                self._messages[kind] = SentMessage(self._channel_id, message_id, self._api.from_storage(shown))

    async def _keep(self, kind: MessageKind, message: SentMessage) -> None:
        """Of two messages the newer stays, and the other is cleared away."""
        old = self._messages.get(kind)
        if old and old.id > message.id:
            old, message = message, old
        self._messages[kind] = message
        if old and old.id != message.id:
            self._displays.tasks.start(partial(self._api.clear_away, old))
        shown = self._api.for_storage(message.shown)
        await reports.save_tournament_message(self._tables, self.live.id, kind, message.id, shown)

    def _forget(self, kind: MessageKind, *, delete: bool) -> None:
        if old := self._messages.pop(kind, None):
            self._gone[kind] = old.id
            if delete:
                self._displays.tasks.start(partial(self._api.clear_away, old))

    def _rest_for(self, seconds: float) -> None:
        def rested() -> None:
            self._rest = None
            if self._woken:
                self.wake()

        if self._rest:
            self._rest.cancel()
        self._rest = asyncio.get_running_loop().call_later(seconds, rested) if seconds else None
        self._resting_in = self.live.state.stage
