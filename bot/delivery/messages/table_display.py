"""One table's messages: it keeps a slot for each, and tells their loops what to show and how to reach its reader."""

import asyncio
from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NamedTuple

from bot.delivery.api.backlog import OptionalWork
from bot.delivery.api.failures import is_unknown_channel, pause_for
from bot.delivery.api.message import SentMessage
from bot.delivery.api.rate_limiter import Priority
from bot.delivery.api.reply import Reply
from bot.delivery.membership import MembershipChecks
from bot.delivery.messages import kinds
from bot.delivery.messages.group import BoardToken, check_board_token
from bot.delivery.messages.keys import PANELS, SlotKey, SlotKind, key_for, reader_of
from bot.delivery.messages.outcomes import Recovery, is_failing
from bot.delivery.messages.planner import Edit, Repost, Request, Routes, Send, Wish
from bot.delivery.messages.readers import Readers
from bot.delivery.messages.slot import MessageSlot
from bot.delivery.messages.source import MessageSource, Services
from bot.delivery.messages.state import MessageState
from bot.delivery.messages.wanted import SeatReach, panel_kinds, wanted_messages
from bot.delivery.thread_names import ThreadEditor
from bot.engine.deal import Seat
from bot.model.panel import PanelExtras
from bot.model.preferences import AlertSetting
from bot.model.refusals import Refusal, Why
from bot.model.snapshot import Snapshot
from bot.model.table import PauseReason, Status
from bot.screens.screen import Screen
from bot.tables.registry import Tables
from bot.tables.table import Table
from bot.tables.use_cases import check_in, reports

# In seconds.
START_WAIT = 0.5  # for an answer that may take a message's place, or a message that belongs above it
BUSY_PANEL_REST = 40  # between redraws of a waiting player's panel, when the bot is busy

# Other new messages wait for these, so as to appear below them.
POSTED_FIRST = (SlotKind.LOBBY, SlotKind.BOARD, SlotKind.GAME_OVER)


class _Extras(NamedTuple):
    """A refusal or a hint on a panel. It goes at the next move, and when the game pauses or resumes."""

    extras: PanelExtras
    move_count: int
    status: Status


class TableDisplay(MessageSource[SlotKey]):
    def __init__(
        self,
        services: Services,
        tables: Tables,
        members: MembershipChecks,
        table: Table,
        stored: reports.MessageRows,
        save_soon: Callable[["TableDisplay"], None],
    ) -> None:
        """`stored` is what `rows` gave before a restart. `save_soon` is told whenever `rows` may have changed."""
        super().__init__(services)
        self.table = table
        self.board_moved_at = float("-inf")
        self._tables, self._members, self._save_soon = tables, members, save_soon
        self._readers = Readers(services, tables, table)
        self._thread = ThreadEditor(services.api, services.tasks, table.snapshot, is_new=not stored)
        self._slots: dict[SlotKey, MessageSlot[SlotKey]] = {}
        self._wanted: list[SlotKey] = []  # as of the last `refresh`, which follows whatever could change it
        self._extras: dict[SlotKey, _Extras] = {}
        self._drawn: dict[SlotKey, tuple[Snapshot, Screen | None]] = {}  # a cache, for messages that are being written
        self._board_drawn_after: int | None = None  # the move count when the live board was last drawn to be sent
        self._token_timer: asyncio.Handle | None = None
        for row in stored:
            key = SlotKey(SlotKind(row["spot"]), row["page"], row["seat"], row["newcomer"])
            message = SentMessage(row["channel"], row["message"], services.api.from_storage(row["shown"]))
            self._slots[key] = MessageSlot(key, MessageState(message))
        self.saved_ids = self.message_ids  # as the store has them

    def __str__(self) -> str:
        return f"Game {self.table.id}"

    @property
    def rows(self) -> reports.MessageRows:
        """Its messages and what they show, in the form in which they are stored."""
        return [
            {
                "spot": key.kind,
                "page": key.serial,
                "seat": key.seat,
                "newcomer": key.newcomer,
                "channel": slot.message.channel_id,
                "message": slot.message.id,
                "shown": self.services.api.for_storage(slot.message.shown),
            }
            for key, slot in self._slots.items()
            if slot.message
        ]

    @property
    def message_ids(self) -> list[int]:
        return [slot.message.id for slot in self._slots.values() if slot.message]

    @property
    def idle(self) -> bool:
        return all(slot.idle for slot in self._slots.values())

    def has_panel(self, message_id: int | None) -> bool:
        """Whether that message is one of the players' panels."""
        panels = (slot.message for key, slot in self._slots.items() if key.kind in PANELS)
        return any(message and message.id == message_id for message in panels)

    def redraw(self) -> None:
        """Writes every message again, whatever it was thought to show."""
        for slot in self._slots.values():
            slot.redraw(self)
        self.refresh()  # a panel in the channel cannot be edited without a token, so its player may need an alert

    def use_token_of(self, tapped: SentMessage) -> None:
        """Edits a group's tapped message through the tap's token from now on, if it is one of this table's."""
        for slot in self._slots.values():
            slot.use_token_of(self, tapped)
        self._watch_board_token()

    async def answer(self, reply: Reply, key: SlotKey, extras: PanelExtras, *, in_place: bool) -> None:
        """Answers an interaction with one of the table's messages: `in_place` of the tapped one, or as a new one."""
        if not self._plays_by_dm_as_before(reply, key):  # the answer may open a way to reach someone
            reply.on_finish.add(self.refresh)
        self._readers.note_panel_asked_for(reply.caller, key.kind)
        tapped_id = reply.tapped_id if in_place else None
        if tapped_id and key.seat is None and reply.tapped_ephemeral:  # one person's copy of a public message
            await reply.update(self._screen_for_answer(reply, key, extras))
            return

        def draw() -> Wish:
            screen = self._screen_for_answer(reply, key, extras)
            return Wish(screen, self.revision, rest=self._rest_after(key) if key.kind in PANELS else 0)

        await self._slot(key).answer(self, reply, tapped_id, draw)

    # What its slots ask. `MessageSource` describes each.

    @property
    def revision(self) -> int:
        return self.table.snapshot.state.revision

    def refresh(self) -> None:
        table = self.table.snapshot
        self._wanted = wanted_messages(table, [self._reach(seat) for seat in range(len(table.state.players))])
        for key in self._wanted:
            self._slot(key)

        def order(slot: MessageSlot[SlotKey]) -> tuple[bool, bool]:
            """Puts a tapped message first, so that its picture is drawn first, and then the public ones."""
            was_tapped = slot.message is not None and self.services.open_replies.to_taps_on(slot.message.id)
            return not was_tapped, slot.key.seat is not None

        for slot in sorted(self._slots.values(), key=order):
            slot.wake(self)
        self._after_any_change()

    def wish(self, key: SlotKey) -> Wish:
        table, rules, wanted = self.table.snapshot, kinds.KINDS[key.kind], self._wanted
        is_unwanted = rules.lifetime in kinds.DELETED_WHEN_UNWANTED and key not in wanted
        screen = None if is_unwanted else self._screen(key)
        # A past deal's board is posted again too, or the channel would never see that deal's result.
        is_lost_board = key.kind is SlotKind.BOARD and self._slots[key].state.uneditable
        return Wish(
            screen,
            self.revision,
            identity=kinds.identity_of(table, key, screen),
            may_send=key in wanted or is_lost_board,
            is_final=kinds.is_final(table, key, wanted),
            replace=key == self._group_board() and self._check_board_token(key)[0] is BoardToken.REPLACEABLE,
            repost=rules.repost,
            may_notify=key.seat is None or table.preferences_of(key.seat).alerts is not AlertSetting.NEVER,
            rest=self._rest_after(key),
        )

    def routes(self, key: SlotKey) -> Routes:
        state, message, by_dm = self.table.snapshot.state, self._slots[key].message, self._goes_by_dm(key)
        reader, ephemeral = reader_of(state, key), key.kind is SlotKind.CHANNEL_PANEL
        is_refused = reader in self._readers.refusing_dms if by_dm else state.shut_out
        return Routes(
            channel_id=self._readers.dm_channel(reader) if by_dm else state.venue.channel_id,
            by_id=not (is_refused or ephemeral or state.venue.in_group),
            edit_token=message.live_token if message else None,
            send_token=self._readers.token_to_send(key),
            by_dm=by_dm,
            ephemeral=ephemeral,
            has_moved=self._has_moved(key),
        )

    def priority(self, key: SlotKey) -> Priority:
        table, message = self.table.snapshot, self._slots[key].message
        in_channel = reader_of(table.state, key) in self._readers.playing_in_channel
        priority = kinds.priority_of(table, key, new=message is None, plays_in_channel=in_channel)
        # After a failed answer, a panel could still be asking for a move that has been saved, so it is hurried.
        contents_unknown = key.kind in PANELS and message is not None and message.shown is None
        return Priority.ALERT if contents_unknown and priority is Priority.BOARD else priority

    def may_rest(self, key: SlotKey) -> bool:
        return key.kind is SlotKind.BOARD or kinds.is_waiting_players_panel(self.table.snapshot, key)

    def version(self, key: SlotKey) -> Snapshot | None:
        return self.table.snapshot if kinds.KINDS[key.kind].lifetime in kinds.DRAWN_FROM_THE_SNAPSHOT_ALONE else None

    def is_sure_to_need_a_permit(self, key: SlotKey) -> bool:
        """The live board is, once a move has been made since it was drawn."""
        table = self.table.snapshot
        has_missed_a_move = self._board_drawn_after not in (None, table.game.move_count)
        if key != SlotKey(SlotKind.BOARD, table.deal_number) or not has_missed_a_move or not self._slots[key].message:
            return False
        routes = self.routes(key)
        return routes.by_id and not routes.edit_token

    async def wait_to_start(self, key: SlotKey) -> None:
        state, message = self.table.snapshot.state, self._slots[key].message
        if message is None or self._has_moved(key):  # any player's interaction may become it, or bring it a token
            replies = self._replies_by(state.user_ids)
        else:
            replies = self._replies_by([reader_of(state, key)], or_to=message.id)
        ahead: list[asyncio.Future[Any]] = [reply.finished for reply in replies]
        if message is None and key.kind not in POSTED_FIRST:
            above = (slot for slot in self._slots.values() if slot.key.kind in POSTED_FIRST and not slot.message)
            ahead += [slot.task for slot in above if slot.task]
        if ahead:
            await asyncio.wait(ahead, timeout=START_WAIT)

    async def open_dm(self, key: SlotKey) -> None:
        await self._readers.open_dm(reader_of(self.table.snapshot.state, key))

    def on_sent(self, key: SlotKey) -> None:
        state = self.table.snapshot.state
        if key.kind is SlotKind.ALERT:
            self._members.check(state, reader_of(state, key))
        elif kinds.KINDS[key.kind].repost is Repost.NEVER:  # saved at once, or a crash could post it again
            self.services.tasks.start(partial(reports.save_messages, self._tables, {self.table.id: self.rows}, {}))

    def on_up_to_date(self, key: SlotKey) -> None:
        if kinds.shows_the_turn(self.table.snapshot, key):
            reports.turn_shown(self._tables, self.table)
        elif key.kind is SlotKind.CHECK_IN:
            self.services.tasks.start(partial(check_in.call_posted, self.table))

    async def on_failure(self, key: SlotKey, request: Request, recovery: Recovery, error: Exception) -> None:
        state, slot = self.table.snapshot.state, self._slots[key]
        match request:
            case Edit():
                refused_id: int | None = request.message.channel_id
            case Send():
                refused_id = request.channel_id
            case _:
                refused_id = None
        if recovery is Recovery.USE_CHANNEL:
            reader = reader_of(state, key)
            if is_unknown_channel(error) and self._readers.forget_dm_channel(reader, refused_id):
                slot.state = slot.state.without_message()
            else:
                self._readers.refusing_dms.add(reader)
        elif recovery is Recovery.SHUT_OUT and refused_id == state.venue.channel_id and key.kind is not SlotKind.CALL:
            # A call is let off, since AutoMod may block it for its mentions alone.
            await reports.pause(self.table, pause_for(error))

    def on_stop(self, key: SlotKey, *, done: bool) -> None:
        self._drawn.pop(key, None)
        if done:
            del self._slots[key]
            self._extras.pop(key, None)
        self._after_any_change()

    # What each message shows.

    def _slot(self, key: SlotKey) -> MessageSlot[SlotKey]:
        if key not in self._slots:
            self._slots[key] = MessageSlot(key)
        return self._slots[key]

    def _screen(self, key: SlotKey) -> Screen | None:
        """Returns a message's newest screen, without its picture if the bot is too busy for that."""
        table = self.table.snapshot
        drawn_from, screen = self._drawn.get(key, (None, None))
        if drawn_from is not None and drawn_from is self.version(key):
            return screen
        work = OptionalWork.EXTRAS if kinds.is_only_looked_at(table, key) else OptionalWork.PICTURES
        as_text = key.kind in (SlotKind.BOARD, *PANELS) and not self.services.api.backlog.allows(work)
        screen = kinds.screen_for(table, key, self._extras_on(key), by_dm=self._goes_by_dm(key), as_text=as_text)
        self._drawn[key] = table, screen
        if key.kind is SlotKind.BOARD and key.serial == table.deal_number:
            self._board_drawn_after = table.game.move_count
        return screen

    def _screen_for_answer(self, reply: Reply, key: SlotKey, extras: PanelExtras) -> Screen:
        """Returns the screen to answer with, or refuses if the seat has changed hands since the tap was checked."""
        table = self.table.snapshot
        self._extras[key] = _Extras(extras, table.game.move_count, table.state.status)
        self._drawn.pop(key, None)
        screen = self._screen(key)
        if screen is None or (key.seat is not None and reader_of(table.state, key) != reply.caller.user_id):
            raise Refusal(Why.NOT_PLAYING)
        return screen

    def _extras_on(self, key: SlotKey) -> PanelExtras:
        table, kept = self.table.snapshot, self._extras.get(key)
        if kept and (kept.move_count, kept.status) == (table.game.move_count, table.state.status):
            return kept.extras
        return PanelExtras()

    def _rest_after(self, key: SlotKey) -> float:
        """Returns the seconds for which a message that is written now may then be left out of date."""
        if key.kind is SlotKind.BOARD:
            return self.services.throttles.board_rest
        is_busy = not self.services.api.backlog.allows(OptionalWork.EXTRAS)
        return BUSY_PANEL_REST if is_busy and kinds.is_waiting_players_panel(self.table.snapshot, key) else 0

    # How each player can be reached.

    def _reach(self, seat: Seat) -> SeatReach:
        table = self.table.snapshot
        user_id = table.state.players[seat].user_id or 0
        dm_panel = self._slots.get(key_for(table.state, SlotKind.DM_PANEL, table.deal_number, seat))
        return SeatReach(
            dms_closed=self._readers.takes_no_dms(user_id),
            dm_failing=dm_panel is not None and is_failing(dm_panel.state, self.revision),
            plays_in_channel=user_id in self._readers.playing_in_channel,
            channel_panel_works=seat != table.to_act or self._channel_panel_works(seat),
        )

    def _plays_by_dm_as_before(self, reply: Reply, key: SlotKey) -> bool:
        """Whether the answer can change no other message: it is a DM panel as usual, and none is missing or failing."""
        if key.kind is not SlotKind.DM_PANEL or not self._readers.is_reached_by_dm(reply.caller):
            return False
        return all(slot.message and not is_failing(slot.state, self.revision) for slot in self._slots.values())

    def _channel_panel_works(self, seat: Seat) -> bool:
        """Whether the player's panel in the channel is up to date or can soon be, which takes a token of theirs."""
        table = self.table.snapshot
        key = key_for(table.state, SlotKind.CHANNEL_PANEL, table.deal_number, seat)
        slot = self._slots.get(key)
        if slot and is_failing(slot.state, self.revision):
            return False
        if self._readers.token_to_send(key):
            return True
        if slot is None:
            return False
        if slot.message and (slot.message.live_token or slot.state.shows(self._screen(key))):
            return True
        return bool(self._replies_by([reader_of(table.state, key)]))

    def _goes_by_dm(self, key: SlotKey) -> bool:
        """Whether a message belongs in its reader's DMs. An alert does if that is the only place where they play."""
        if key.kind is SlotKind.ALERT and key.seat is not None:
            return panel_kinds(self.table.snapshot, key.seat, self._reach(key.seat)) == [SlotKind.DM_PANEL]
        return key.kind is SlotKind.DM_PANEL

    def _has_moved(self, key: SlotKey) -> bool:
        """Whether a public message is in a channel that the game has left, by being resumed in another."""
        message = self._slots[key].message
        if message is None or key.seat is not None or key.kind is SlotKind.INVITATION:
            return False
        return message.channel_id != self.table.snapshot.state.venue.channel_id

    def _replies_by(self, user_ids: Collection[int], or_to: int | None = None) -> list[Reply]:
        """Returns the open interactions of these people, or on that message. The display refreshes as each finishes."""
        replies = self.services.open_replies
        found = replies.to_people(user_ids) + (replies.to_taps_on(or_to) if or_to is not None else [])
        for reply in found:
            reply.on_finish.add(self.refresh)
        return found

    # What else follows the table and its messages.

    def _after_any_change(self) -> None:
        self._thread.update(self.table.snapshot, messages_sent=lambda: self.idle)
        self._watch_board_token()
        self._save_soon(self)

    def _group_board(self) -> SlotKey | None:
        """Returns the key of the live board, if the game is being played in a group DM."""
        table = self.table.snapshot
        in_play_in_a_group = table.state.venue.in_group and table.state.status is Status.PLAYING
        return SlotKey(SlotKind.BOARD, table.deal_number) if in_play_in_a_group else None

    def _check_board_token(self, key: SlotKey) -> tuple[BoardToken, float | None]:
        message = self._slots[key].message
        return check_board_token(message.live_token if message else None, self._readers.token_to_send(key))

    def _watch_board_token(self) -> None:
        """Has a group's board posted again before its token expires, or pauses the game if nothing can post it."""
        if self._token_timer:
            self._token_timer.cancel()
            self._token_timer = None
        key, state = self._group_board(), self.table.snapshot.state
        if key is None or key not in self._slots or self._slots[key].busy:
            return
        board = self._slots[key]
        standing, seconds = self._check_board_token(key)
        if seconds is not None:
            self._token_timer = asyncio.get_running_loop().call_later(seconds + 1, self._watch_board_token)
        if standing is BoardToken.REPLACEABLE and board.message and board.state.given_up_at != self.revision:
            board.wake(self, even_if_unchanged=True)
        elif standing is BoardToken.RUNNING_OUT and not (self._token_is_coming() or state.on_break):
            self.services.tasks.start(partial(reports.pause, self.table, PauseReason.UNREACHABLE, state.revision))

    def _token_is_coming(self) -> bool:
        """Whether an interaction in the table's channel is being handled, and so will soon leave a token."""
        venue = self.table.snapshot.state.venue
        here = [reply.caller.user_id for reply in self.services.open_replies.in_venue(venue)]
        return bool(self._replies_by(here))
