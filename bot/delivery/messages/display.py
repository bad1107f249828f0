"""One table's messages: which slots there are, and the way to each reader."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from bot.delivery.api.backlog import OptionalWork
from bot.delivery.api.message import SentMessage
from bot.delivery.api.rate_limiter import Priority
from bot.delivery.api.reply import Reply
from bot.delivery.api.tokens import Token
from bot.delivery.messages.contents import screen_for
from bot.delivery.messages.group import TokenWatch
from bot.delivery.messages.keys import LONG_LIVED, PANELS, SlotKey, SlotKind, key_for
from bot.delivery.messages.recovery import Request
from bot.delivery.messages.slot import MessageSlot
from bot.delivery.messages.wanted import (
    SeatReach,
    is_for_onlookers,
    is_waiting,
    panel_kinds,
    priority_of,
    wanted_messages,
)
from bot.delivery.thread_names import ThreadEditor
from bot.engine.deal import Seat
from bot.model.origin import InTournament
from bot.model.panel import PanelExtras
from bot.model.preferences import AlertSetting
from bot.screens.screen import Screen
from bot.tables.table import Table
from bot.tables.use_cases import reports

if TYPE_CHECKING:
    from bot.delivery.messages.displays import Displays


class TableDisplay:
    def __init__(self, displays: "Displays", table: Table, stored: reports.MessageRows) -> None:
        self.table = table
        self.tables, self.api, self.throttles = displays.tables, displays.api, displays.throttles
        self.tasks, self.pings = displays.tasks, displays.pings
        self.board_moved_at = float("-inf")
        self._displays = displays
        self._slots: dict[SlotKey, MessageSlot] = {}
        self._thread = ThreadEditor(self.api, self.tasks, table.snapshot, is_new=not stored)
        self._token_watch = TokenWatch(self)
        # By user, since a seat may change hands.
        self._dms_closed: set[int] = set()
        self._in_channel: set[int] = set()
        self._dm_channels: dict[int, int | None] = {}  # what is newer than the store; None if the stored one is refused
        for row in stored:
            key = SlotKey(SlotKind(row["spot"]), row["page"], row["seat"], row["newcomer"])
            message = SentMessage(row["channel"], row["message"], self.api.from_storage(row["shown"]))
            self._slots[key] = MessageSlot(self, key, message)

    @property
    def stored(self) -> reports.MessageRows:
        return [
            {
                "spot": key.kind,
                "page": key.page,
                "seat": key.seat,
                "newcomer": key.newcomer,
                "channel": m.channel_id,
                "message": m.id,
                "shown": self.api.for_storage(m.shown),
            }
            for key, slot in self._slots.items()
            if (m := slot.message)
        ]

    @property
    def idle(self) -> bool:
        return all(slot.idle for slot in self._slots.values())

    def refresh(self) -> None:
        for key in self.wanted():
            self._slot(key)
        # A tapped message goes first, since its picture is drawn in that order. A board goes before what waits for it.
        tapped = {reply.tapped_id for reply in self._displays.unfinished}
        for slot in sorted(
            self._slots.values(), key=lambda s: (not (s.message and s.message.id in tapped), s.key.seat is not None)
        ):
            slot.wake()
        self.save_soon()

    async def answer(self, reply: Reply, key: SlotKey, extras: PanelExtras, *, in_place: bool) -> None:
        if key.kind is SlotKind.CHANNEL_PANEL:
            self._in_channel.add(reply.caller.user_id)
        elif key.kind is SlotKind.DM_PANEL:
            self._in_channel.discard(reply.caller.user_id)
            self._dms_closed.discard(reply.caller.user_id)
            if (channel_id := reply.caller.venue.channel_id) and channel_id != self._dm_channel(reply.caller.user_id):
                self._note_dm_channel(reply.caller.user_id, channel_id)
        reply.on_finish.add(self.refresh)
        await self._slot(key).answer(reply, extras, in_place=in_place)

    def has_panel(self, message_id: int | None) -> bool:
        return any(s.key.kind in PANELS and s.message and s.message.id == message_id for s in self._slots.values())

    def renew(self, tapped: SentMessage) -> None:
        for slot in self._slots.values():
            slot.renew(tapped)
        self._token_watch.update()

    # What its slots ask of it.

    def existing(self, key: SlotKey) -> MessageSlot | None:
        return self._slots.get(key)

    def replies_here(self) -> bool:
        """Whether an interaction in the table's channel is about to bring a token."""
        venue = self.table.snapshot.state.venue
        return bool(self._replies([r.caller.user_id for r in self._displays.unfinished if r.caller.venue == venue]))

    def reaches_by_id(self, key: SlotKey) -> bool:
        return key.kind is not SlotKind.CHANNEL_PANEL and not self.table.snapshot.state.venue.in_group

    def wanted(self) -> list[SlotKey]:
        table = self.table.snapshot
        return wanted_messages(table, [self._reach(seat) for seat in range(len(table.state.players))])

    def reader_of(self, key: SlotKey) -> int:
        """0 for a message that is everyone's, or whose reader has been erased."""
        state = self.table.snapshot.state
        if key.seat is None:
            return 0
        reader = state.everyone[key.newcomer or key.seat] if state.former else state.players[key.seat]
        return reader.user_id or 0

    def screen_for(self, key: SlotKey, extras: PanelExtras) -> Screen | None:
        if key.kind in (SlotKind.ALERT, SlotKind.PAUSE_NOTICE, SlotKind.NEWS) and key not in self.wanted():
            return None
        table = self.table.snapshot
        as_text = not self.api.backlog.allows(OptionalWork.WAITING_PICTURE) and is_waiting(table, key)
        return screen_for(table, key, extras, by_dm=self._by_dm(key), as_text=as_text)

    def priority_of(self, key: SlotKey, *, new: bool) -> Priority:
        return priority_of(self.table.snapshot, key, new=new, plays_in_channel=self.reader_of(key) in self._in_channel)

    def ahead_of(self, slot: MessageSlot) -> list[asyncio.Future[Any]]:
        """Interactions that may be answered with this message or bring a token for it, and messages to go above it."""
        state, seat, message = self.table.snapshot.state, slot.key.seat, slot.message
        new = not message or (seat is None and message.channel_id != state.venue.channel_id)
        readers = state.user_ids if new else [] if seat is None else [state.players[seat].user_id]
        tapped_id = message.id if message else None
        ahead: list[asyncio.Future[Any]] = [reply.finished for reply in self._replies(readers, tapped_id)]
        if not message and slot.key.kind not in (above := (SlotKind.BOARD, SlotKind.GAME_OVER)):
            ahead += [s.task for s in self._slots.values() if s.key.kind in above and s.task and not s.message]
        return ahead

    def token_for(self, key: SlotKey) -> Token | None:
        """One that can send this message afresh."""
        state = self.table.snapshot.state
        if key.kind not in PANELS and state.venue.in_group:
            return self.api.tokens.newest(state.user_ids, state.venue.channel_id)
        if key.kind is SlotKind.GAME_OVER and state.venue.private:  # its player may share no server with the bot
            return self.api.tokens.newest(state.user_ids, None)
        if key.kind not in PANELS or not (user_id := self.reader_of(key)):
            return None
        in_channel = key.kind is SlotKind.CHANNEL_PANEL and not state.venue.private
        return self.api.tokens.get(user_id, (state.venue.channel_id or 0) if in_channel else None)

    def route(self, key: SlotKey, message: SentMessage | None, *, may_send: bool) -> Request | None:
        """None if there is no way to its reader for now."""
        table, by_dm = self.table.snapshot, self._by_dm(key)
        closed = self.reader_of(key) in self._dms_closed if by_dm else table.state.shut_out
        by_id = self.reaches_by_id(key) and not closed
        if message and (message.live_token or by_id):
            return Request(message, message.live_token, message.channel_id, by_dm)
        if message and key.kind not in LONG_LIVED:  # a score sheet or a notice is not worth saying twice
            return None
        token = self.token_for(key)
        if not (may_send and (token or by_id)):
            return None
        channel_id = self._dm_channel(self.reader_of(key)) if by_dm else table.state.venue.channel_id
        return Request(None, token, channel_id, by_dm)

    def as_sent(self, key: SlotKey, screen: Screen, *, text_only: bool) -> Screen:
        """Without its picture, if Discord has rejected that or the bot is too busy for it."""
        shed = is_for_onlookers(self.table.snapshot, key) and not self.api.backlog.allows(OptionalWork.BOARD_PICTURE)
        return replace(screen, text_only=True) if shed or text_only else screen

    async def perform(self, key: SlotKey, request: Request, screen: Screen, previous: int) -> SentMessage | None:
        """`previous` is the message that this one follows, or 0. Gives None if it only opened a DM."""
        screen = self.as_sent(key, screen, text_only=request.text_only)
        if request.editing:
            return await self.api.edit(request.editing, screen, request.token)
        if not (request.token or request.channel_id):
            user_id = self.reader_of(key)
            self._note_dm_channel(user_id, await self.api.open_dm(user_id))
            return None
        async with self.pings.applied_to(screen) as allowed:
            return await self._send(key, request, allowed, previous)

    async def _send(self, key: SlotKey, request: Request, screen: Screen, previous: int) -> SentMessage:
        table = self.table.snapshot
        if key.kind is SlotKind.ALERT:
            self._displays.members.check(table.state, self.reader_of(key))
        # Only what is made to notify may, and only once: any other message's push would be blank.
        unwished = key.seat is not None and table.preferences_of(key.seat).alerts is AlertSetting.NEVER
        silent = not screen.notifies or bool(previous) or unwished or bool(screen.topic and not screen.pings)
        if request.token:
            return await self.api.follow_up(
                request.token, screen, private=key.kind is SlotKind.CHANNEL_PANEL, silent=silent
            )
        assert request.channel_id is not None
        identity = (table.state.id, table.state.revision, key, previous, screen.fingerprint)
        return await self.api.send(request.channel_id, screen, identity, silent=silent)

    def forget_dm_channel(self, key: SlotKey, refused: Request) -> bool:
        """Forgets a stored DM channel that Discord has refused. Returns False if a fresh one has been refused too."""
        user_id = self.reader_of(key)
        if user_id not in self._dm_channels and refused.channel_id == self._dm_channel(user_id):
            self._dm_channels[user_id] = None
        return refused.channel_id != self._dm_channel(user_id)

    def close_dms(self, key: SlotKey) -> None:
        self._dms_closed.add(self.reader_of(key))

    def delete(self, message: SentMessage) -> None:
        self.tasks.start(partial(self.api.clear_away, message))

    def drop(self, slot: MessageSlot) -> None:
        if self._slots.get(slot.key) is slot:
            del self._slots[slot.key]

    def save_soon(self) -> None:
        self._thread.update(self.table.snapshot, messages_sent=self.idle)
        self._token_watch.update()
        self._displays.save_soon(self)

    def save_now(self) -> None:
        self.tasks.start(partial(reports.save_messages, self.tables, {self.table.id: self.stored}, {}))

    def _slot(self, key: SlotKey) -> MessageSlot:
        return self._slots.get(key) or self._slots.setdefault(key, MessageSlot(self, key))

    def _dm_channel(self, user_id: int) -> int | None:
        table = self.table.snapshot
        if user_id in self._dm_channels:
            return self._dm_channels[user_id]
        if table.state.venue.private:
            return table.state.venue.channel_id
        return table.preferences[user_id].dm_channel_id if user_id in table.preferences else None

    def _note_dm_channel(self, user_id: int, channel_id: int) -> None:
        self._dm_channels[user_id] = channel_id
        self.tasks.start(partial(reports.remember_dm_channel, self.tables, self.table, user_id, channel_id))

    def _by_dm(self, key: SlotKey) -> bool:
        if key.kind is SlotKind.ALERT and key.seat is not None:
            return panel_kinds(self.table.snapshot, key.seat, self._reach(key.seat)) == [SlotKind.DM_PANEL]
        return key.kind is SlotKind.DM_PANEL

    def _reach(self, seat: Seat) -> SeatReach:
        table = self.table.snapshot
        dm, in_channel = (self._slots.get(key_for(table.state, kind, table.deal_number, seat)) for kind in PANELS)
        works = seat != table.to_act or self._channel_panel_works(seat, in_channel)
        user_id = table.state.players[seat].user_id
        # A tournament seats dozens at once, which would be a burst of new DM channels.
        unopened = isinstance(table.state.origin, InTournament) and not self._dm_channel(user_id or 0)
        return SeatReach(
            user_id in self._dms_closed or unopened, bool(dm and dm.failing), user_id in self._in_channel, works
        )

    def _channel_panel_works(self, seat: Seat, slot: MessageSlot | None) -> bool:
        if slot and slot.failing:
            return False
        if self.token_for(key_for(self.table.snapshot.state, SlotKind.CHANNEL_PANEL, 0, seat)):
            return True
        if slot and ((slot.message and slot.message.live_token) or slot.current):
            return True
        return bool(slot and self._replies([self.table.snapshot.state.players[seat].user_id]))

    def _replies(self, user_ids: Sequence[int | None], tapped_id: int | None = None) -> list[Reply]:
        """Those not yet finished, by these people or to that message. The display looks again when each finishes."""
        unfinished = self._displays.unfinished
        found = [r for r in unfinished if r.caller.user_id in user_ids or (tapped_id and r.tapped_id == tapped_id)]
        for reply in found:
            reply.on_finish.add(self.refresh)
        return found
