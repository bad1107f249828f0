"""Every table's display. One is loaded when first needed, saved a moment after it changes, and let go at rest."""

import asyncio
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.delivery.api.budget import Budget
from bot.delivery.api.discord_api import DiscordApi
from bot.delivery.api.message import SentMessage
from bot.delivery.api.reply import Reply
from bot.delivery.membership import MembershipChecks
from bot.delivery.messages.contents import screen_for
from bot.delivery.messages.display import TableDisplay
from bot.delivery.messages.keys import SlotKey, SlotKind, key_for
from bot.delivery.messages.pings import PingLimit
from bot.delivery.messages.tournaments import TournamentDisplays
from bot.delivery.thread_names import ThreadRenamer
from bot.delivery.throttles import BOARD_MOVES_EVERY, Throttles
from bot.model.panel import PanelExtras
from bot.tables.background import RETRY, BackgroundTasks
from bot.tables.registry import Tables
from bot.tables.table import Table
from bot.tables.use_cases import reports
from bot.tables.use_cases.finding import PanelToShow


class Displays:
    def __init__(self, tables: Tables, api: DiscordApi, throttles: Throttles) -> None:
        self.tables, self.api, self.throttles = tables, api, throttles
        self.tasks = BackgroundTasks()
        self.unfinished: set[Reply] = set()
        self.pings = PingLimit(tables)
        self.threads_opened = Budget(throttles.threads_an_hour, 60 * 60)  # by the person who asked
        self._loaded: WeakValueDictionary[int, TableDisplay] = WeakValueDictionary()
        self._active: dict[int, TableDisplay] = {}
        self._unsaved: dict[int, TableDisplay] = {}
        self._saving: asyncio.Handle | None = None
        tables.listeners.append(self._refresh)
        api.transport.on_ban.append(self._stop_clocks_for)
        self.members = MembershipChecks(tables, api, self.tasks)
        self.thread_renamer = ThreadRenamer(tables, api, self.tasks)
        self.tournaments = TournamentDisplays(self)

    def start(self) -> None:
        self.thread_renamer.wake()
        self.tasks.start(partial(self.api.emojis.upload_missing, self.api.client, self.api.limiter))

    async def close(self) -> None:
        await self.tasks.close(grace=2)
        await self._save()

    def reply_to(self, interaction: discord.Interaction) -> Reply:
        """It lasts as long as the calling task. Meanwhile, messages that it may replace hold back for a moment."""

        def finish(_: object) -> None:
            self.unfinished.discard(reply)
            reply.finish()

        reply, task = Reply(interaction, self.api, self.tables.languages, self._renew), asyncio.current_task()
        assert task is not None
        self.unfinished.add(reply)
        task.add_done_callback(finish)
        self.tables.languages.hear(reply.caller)
        return reply

    async def show_panel(self, reply: Reply, panel: PanelToShow) -> None:
        """In the message that was tapped if that is a panel, and otherwise in a new one."""
        display, table = await self._of(panel.table), panel.table.snapshot
        by_dm = reply.caller.venue.private and table.state.venue.can_post and not reply.tapped_ephemeral
        deal = table.deal_number if panel.move_count is None else table.deal_number_after(panel.move_count)
        key = key_for(table.state, SlotKind.DM_PANEL if by_dm else SlotKind.CHANNEL_PANEL, deal, panel.seat)
        in_place = panel.move_count is not None or display.has_panel(reply.tapped_id)
        unseen = reply.tapped_ephemeral or reply.caller.venue.private  # whatever a control's id claims
        await display.answer(reply, key, panel.extras, in_place=in_place and unseen)

    async def show_public(self, reply: Reply, table: Table, kind: SlotKind, *, in_place: bool) -> None:
        """Answers with one of the table's public messages."""
        key = SlotKey(kind, table.snapshot.deal_number if kind is SlotKind.BOARD else 0)
        await (await self._of(table)).answer(reply, key, PanelExtras(), in_place=in_place)

    async def bring_down(self, reply: Reply, table: Table) -> None:
        """Moves the board or the lobby to the bottom of its channel. If it was moved lately, gives a private copy."""
        display, deal, now = await self._of(table), table.snapshot.deal_number, self.tables.now()
        kind = SlotKind.BOARD if deal else SlotKind.LOBBY
        if reply.caller.venue.has_onlookers and now - display.board_moved_at >= BOARD_MOVES_EVERY:
            display.board_moved_at = now
            await self.show_public(reply, table, kind, in_place=False)
        elif copy := screen_for(table.snapshot, SlotKey(kind, deal), PanelExtras(), private=reply.t):
            await reply.send(copy)

    def save_soon(self, display: TableDisplay) -> None:
        game_id = display.table.id
        self._unsaved[game_id] = display
        if display.table.state.is_active or display.table.snapshot.awaits_ranking:  # its token must last
            self._active[game_id] = display
        else:
            self._active.pop(game_id, None)
        self._save_in(self.throttles.save_messages_after)

    def _stop_clocks_for(self, seconds: float) -> None:
        """Nobody can be shown anything, or answered, while Discord bans the bot's address."""
        uptime, ban = self.tables.uptime, object()
        uptime.connection_lost(ban)
        asyncio.get_running_loop().call_later(seconds, uptime.connection_made, ban)

    def _renew(self, tapped: SentMessage) -> None:
        for display in list(self._loaded.values()):
            if display.table.state.venue.channel_id == tapped.channel_id:
                display.renew(tapped)

    def _refresh(self, table: Table) -> None:
        if display := self._loaded.get(table.id):
            display.refresh()
        else:
            self.tasks.start(partial(self._load_later, table))

    async def _of(self, table: Table) -> TableDisplay:
        if (display := self._loaded.get(table.id)) is None:
            stored = await reports.load_messages(self.tables, table.id)
            display = self._loaded.get(table.id) or self._loaded.setdefault(table.id, TableDisplay(self, table, stored))
            display.refresh()
        return display

    async def _load_later(self, table: Table) -> None:
        try:
            await self._of(table)
        except Exception:
            self.tasks.later(RETRY, partial(self._load_later, table))
            raise

    def _save_in(self, seconds: float) -> None:
        self._saving = self._saving or self.tasks.later(seconds, self._save)

    async def _save(self) -> None:
        """One write for all tables. What a crash loses is only the knowledge that a message was current."""
        batch, self._unsaved = self._unsaved, {}
        at_rest = {
            game_id: display.table.state.revision
            for game_id, display in batch.items()
            if display.idle and not display.table.state.is_active
        }
        wait = self.throttles.save_messages_after
        try:
            if batch:
                await reports.save_messages(self.tables, {n: display.stored for n, display in batch.items()}, at_rest)
        except Exception:
            self._unsaved, wait = batch | self._unsaved, RETRY
            raise
        finally:
            self._saving = None
            if self._unsaved:
                self._save_in(wait)
