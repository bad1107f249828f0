"""One tournament's messages: its sign-up card, its standings, its podium, and the notification when it ends."""

import asyncio
from collections.abc import Callable
from enum import StrEnum
from typing import Any

from bot.delivery.api.message import SentMessage
from bot.delivery.api.rate_limiter import Priority
from bot.delivery.api.reply import Reply
from bot.delivery.messages.outcomes import Recovery
from bot.delivery.messages.planner import Repost, Request, Routes, Wish
from bot.delivery.messages.slot import MessageSlot
from bot.delivery.messages.source import MessageSource, Services
from bot.delivery.messages.state import MessageState
from bot.delivery.throttles import BOARD_MOVES_EVERY
from bot.errors import StoreDown
from bot.model.tournament import Stage
from bot.screens.screen import Screen
from bot.screens.tournament.sign_ups import card, closing_notification
from bot.screens.tournament.standings import podium, standings
from bot.tables.background import RETRY
from bot.tables.registry import Tables
from bot.tables.tournaments.live import LiveTournament
from bot.tables.use_cases import reports
from bot.text.formatter import Formatter, speaking

START_WAIT = 3  # seconds, for an answer that may take a message's place, or a message that belongs above it
DELETED = ""  # stored in place of a fingerprint

_Row = tuple[int, str | None]  # as stored: a message's id, and what it shows


class TournamentMessage(StrEnum):
    """In the order in which they are posted. These values are stored."""

    CARD = "card"
    STANDINGS = "standings"
    PODIUM = "podium"
    NEWS = "news"


class TournamentDisplay(MessageSource[TournamentMessage]):
    def __init__(
        self,
        services: Services,
        tables: Tables,
        live: LiveTournament,
        earlier_tasks: Callable[[LiveTournament], list[asyncio.Task[object]]],
    ) -> None:
        """`earlier_tasks` gives the work in progress on earlier tournaments' messages in the same channel."""
        super().__init__(services)
        self.live = live
        self._tables, self._earlier_tasks = tables, earlier_tasks
        self._channel_id = live.state.venue.channel_id or 0
        self._slots = {kind: MessageSlot(kind) for kind in TournamentMessage}
        self._saved: dict[str, _Row] | None = None  # what the store has, once that has been read
        self._one_store_call_at_a_time = asyncio.Lock()
        self._news: Screen | None = None
        self._moved_at = float("-inf")

    def __str__(self) -> str:
        return f"Tournament {self.live.id}"

    @property
    def tasks_in_progress(self) -> list[asyncio.Task[object]]:
        return [slot.task for slot in self._slots.values() if slot.task]

    def copy(self, t: Formatter) -> Screen:
        """Returns the main message as one person would like to read it."""
        return self._draw(self._main, t)

    async def post(self, reply: Reply) -> None:
        """Answers with the main message, which replaces any earlier one."""
        await self._answer(reply, self._main, None)

    async def bring_down(self, reply: Reply, t: Formatter) -> None:
        """Moves the main message to the bottom of its channel.

        If it was moved lately, the tournament is over, or the caller is elsewhere, they get a private copy.
        """
        state, now = self.live.state, self._tables.now()
        if reply.caller.venue != state.venue or state.stage is Stage.OVER or now - self._moved_at < BOARD_MOVES_EVERY:
            await reply.send(self.copy(t))
        else:
            self._moved_at = now
            await self.post(reply)

    async def redraw_tapped(self, reply: Reply) -> None:
        """Answers a tap by redrawing its message, which the tap's token can then edit at no cost to the rate limit."""
        await self._load()
        for kind in (TournamentMessage.CARD, self._main):
            message = self._slots[kind].message
            if message and message.id == reply.tapped_id:
                await self._answer(reply, kind, message.id)
                return
        if reply.tapped_ephemeral:
            await reply.update(self.copy(reply.t))

    # What its slots ask. `MessageSource` describes each.

    @property
    def revision(self) -> int:
        return self.live.state.revision

    def refresh(self) -> None:
        if self._saved is None:
            self.services.tasks.start(self._load_and_refresh)
            return
        is_over = self.live.state.stage is Stage.OVER
        for kind, slot in self._slots.items():
            if kind is TournamentMessage.NEWS:
                matters = is_over and not slot.message  # it is posted once, and never edited
            else:
                matters = kind is self._main or slot.message is not None
            if matters:
                slot.wake(self)

    def wish(self, key: TournamentMessage) -> Wish:
        stage, is_main = self.live.state.stage, key is self._main
        if key is TournamentMessage.NEWS:
            screen, may_send = self._news, True
        elif key is TournamentMessage.CARD:  # it stays to the end, but one that has closed is not worth posting
            screen, may_send = self._draw(key), is_main and stage is Stage.SIGN_UP
        else:
            screen, may_send = self._draw(key) if is_main else None, is_main
        return Wish(
            screen,
            self.revision,
            identity=("tournament", self.live.id, key),
            may_send=may_send,
            repost=Repost.NEVER if stage is Stage.OVER else Repost.ALWAYS,
            rest=self.services.throttles.standings_rest,
        )

    def routes(self, key: TournamentMessage) -> Routes:
        message = self._slots[key].message
        return Routes(self._channel_id, edit_token=message.live_token if message else None)

    def priority(self, key: TournamentMessage) -> Priority:
        return Priority.BOARD if self._slots[key].message else Priority.TURN

    def may_rest(self, key: TournamentMessage) -> bool:
        return key is self._main and self.live.state.stage is not Stage.OVER

    def version(self, key: TournamentMessage) -> object:
        """The card has one, so that it is not drawn again at every move of every table."""
        return (self.live.state, self._language) if key is TournamentMessage.CARD else None

    async def wait_to_start(self, key: TournamentMessage) -> None:
        venue, kinds = self.live.state.venue, list(TournamentMessage)
        await _wait_a_moment([reply.finished for reply in self.services.open_replies if reply.caller.venue == venue])
        if self._slots[key].message is None:
            above = [self._slots[kind].task for kind in kinds[: kinds.index(key)]]
            await _wait_a_moment([*filter(None, above), *self._earlier_tasks(self.live)])
            if key is TournamentMessage.NEWS:
                self._news = await self._draw_news()

    async def open_dm(self, key: TournamentMessage) -> None:
        raise AssertionError("A tournament's messages all go to its channel")

    def on_sent(self, key: TournamentMessage) -> None:
        self.services.tasks.start(self._save)

    def on_up_to_date(self, key: TournamentMessage) -> None:
        """Nothing waits for a tournament's message to be seen."""

    async def on_failure(self, key: TournamentMessage, request: Request, recovery: Recovery, error: Exception) -> None:
        if recovery is Recovery.SHUT_OUT and key is TournamentMessage.CARD and key is not self._main:
            self._slots[key].state = self._slots[key].state.without_message()  # it has served its purpose

    def on_stop(self, key: TournamentMessage, *, done: bool) -> None:
        if self._unsaved_rows() or self._is_finished_with():
            self.services.tasks.start(self._save)

    # What each message shows.

    @property
    def _language(self) -> str:
        return self._tables.languages.in_public(self.live.state.venue, self.live.state.language)

    @property
    def _main(self) -> TournamentMessage:
        """The message that shows how the tournament stands now."""
        state = self.live.state
        if state.stage is Stage.PLAYING:
            return TournamentMessage.STANDINGS
        return TournamentMessage.PODIUM if state.rounds_finished else TournamentMessage.CARD

    def _draw(self, kind: TournamentMessage, t: Formatter | None = None) -> Screen:
        t, state = t or speaking(self._language), self.live.state
        if kind is TournamentMessage.CARD:
            return card(t, state)
        if kind is TournamentMessage.STANDINGS:
            return standings(t, state, self.live.progress, self.live.threads_from)
        return podium(t, state)

    async def _draw_news(self) -> Screen | None:
        state = self.live.state
        user_ids = [state.entrants[number].user_id for number in state.signed_up]
        to_notify = await reports.to_be_notified(self._tables, [user_id for user_id in user_ids if user_id])
        return closing_notification(speaking(self._language), state, to_notify)

    async def _answer(self, reply: Reply, kind: TournamentMessage, tapped_id: int | None) -> None:
        await self._load()
        await self._slots[kind].answer(self, reply, tapped_id, lambda: Wish(self._draw(kind), self.revision))
        self.services.tasks.start(self._save)

    # What is stored, so that a restart carries on with the same messages.

    async def _load(self) -> None:
        """Reads which messages were posted before a restart. It asks the store only the first time."""
        if self._saved is not None:
            return
        async with self._one_store_call_at_a_time:
            if self._saved is None:
                self._saved = await reports.load_tournament_messages(self._tables, self.live.id)
                for name, row in self._saved.items():
                    self._slots[TournamentMessage(name)].state = self._state_from(*row)

    async def _load_and_refresh(self) -> None:
        try:
            await self._load()
        except StoreDown:
            self.services.tasks.later(RETRY, self._load_and_refresh)
        else:
            self.refresh()

    def _state_from(self, message_id: int, shown: str | None) -> MessageState:
        if shown == DELETED:
            return MessageState(previous_id=message_id)
        return MessageState(SentMessage(self._channel_id, message_id, self.services.api.from_storage(shown)))

    def _unsaved_rows(self) -> dict[str, _Row]:
        rows: dict[str, _Row] = {}
        for kind, slot in self._slots.items():
            if slot.message:
                rows[kind] = slot.message.id, self.services.api.for_storage(slot.message.shown)
            elif slot.state.previous_id:
                rows[kind] = slot.state.previous_id, DELETED
        return {kind: row for kind, row in rows.items() if self._saved is not None and row != self._saved.get(kind)}

    def _is_finished_with(self) -> bool:
        """Whether the tournament is over and nothing is left to do to its messages."""
        return self.live.state.stage is Stage.OVER and all(slot.idle for slot in self._slots.values())

    async def _save(self) -> None:
        try:
            async with self._one_store_call_at_a_time:
                for kind, row in self._unsaved_rows().items():
                    await reports.save_tournament_message(self._tables, self.live.id, kind, *row)
                    self._saved = (self._saved or {}) | {kind: row}
                if self._is_finished_with() and not self._unsaved_rows():
                    await reports.tournament_shown(self._tables, self.live.state)
        except StoreDown:
            self.services.tasks.later(RETRY, self._save)


async def _wait_a_moment(futures: list[asyncio.Future[Any]]) -> None:
    """Waits until all of them are done, or `START_WAIT` is up."""
    if futures:
        await asyncio.wait(futures, timeout=START_WAIT)
