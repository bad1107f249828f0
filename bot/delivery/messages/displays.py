"""What cogs call to show a table. It loads each table's display when first needed, and saves it after it changes."""

import asyncio
from functools import partial
from weakref import WeakValueDictionary

import discord
from cachetools import TTLCache

from bot.delivery.api.backlog import OptionalWork
from bot.delivery.api.budget import Budget
from bot.delivery.api.discord_api import DiscordApi
from bot.delivery.api.message import SentMessage
from bot.delivery.api.reply import Reply
from bot.delivery.api.tokens import TOKEN_LIFE
from bot.delivery.calls import call_when_needed
from bot.delivery.membership import MembershipChecks
from bot.delivery.messages.keys import SlotKey, SlotKind, key_for
from bot.delivery.messages.kinds import private_copy
from bot.delivery.messages.pings import PingLimit
from bot.delivery.messages.source import Services
from bot.delivery.messages.table_display import TableDisplay
from bot.delivery.messages.tournaments import TournamentDisplays
from bot.delivery.thread_names import ThreadRenamer
from bot.delivery.throttles import BOARD_MOVES_EVERY, Throttles
from bot.model.panel import PanelExtras
from bot.model.table import Status
from bot.tables.background import RETRY, BackgroundTasks
from bot.tables.registry import Tables
from bot.tables.table import Table
from bot.tables.use_cases import reports
from bot.tables.use_cases.finding import PanelToShow

MOST_PAUSED_KEPT = 1000
# Saves come every 2 s. A busy bot puts edits to a running game's messages into only every 15th, so within 30 s: after
# a crash, forgetting an edit costs one more edit, whereas forgetting a new message would post it twice.
EDITS_SAVED_EVERY = 15


class Displays:
    def __init__(self, tables: Tables, api: DiscordApi, throttles: Throttles) -> None:
        self.tables, self.api, self.throttles = tables, api, throttles
        self._tasks = BackgroundTasks()
        self._services = Services(api, throttles, self._tasks, PingLimit(tables))
        self.threads_opened = Budget(throttles.threads_an_hour, 60 * 60)  # by the person who asked
        self._loaded: WeakValueDictionary[int, TableDisplay] = WeakValueDictionary()
        self._kept: dict[int, TableDisplay] = {}  # those of running games, whose tokens would otherwise be lost
        # So that a game which is soon resumed can still edit its players' panels in the channel.
        self._lately_paused: TTLCache[int, TableDisplay] = TTLCache(MOST_PAUSED_KEPT, TOKEN_LIFE)
        self._unsaved: dict[int, TableDisplay] = {}
        self._save_timer: asyncio.Handle | None = None
        self._saves = 0
        tables.listeners.append(self._refresh)
        tables.listeners.append(partial(call_when_needed, tables, api, self._tasks))
        api.transport.on_ban.append(self._stop_clocks_for)
        self._members = MembershipChecks(tables, api, self._tasks)
        self.thread_renamer = ThreadRenamer(tables, api, self._tasks)
        self.tournaments = TournamentDisplays(self._services, tables)

    def start(self) -> None:
        self.thread_renamer.wake()
        self._tasks.start(partial(self.api.emojis.upload_missing, self.api.client, self.api.limiter))

    async def close(self) -> None:
        await self._tasks.close(grace=2)
        await self._save(everything=True)

    def reply_to(self, interaction: discord.Interaction) -> Reply:
        """Returns the `Reply` for an interaction, which stays open until the calling task ends.

        Meanwhile, messages that its answer may replace hold back for a moment.
        """
        reply = Reply(interaction, self.api, self.tables.languages, self._use_token_of)

        def finish(_: object) -> None:
            self._services.open_replies.remove(reply)
            reply.finish()
            self.tables.renamer.notice(reply.caller)  # only now, so that saving a new name cannot delay the answer

        task = asyncio.current_task()
        assert task is not None
        task.add_done_callback(finish)
        self._services.open_replies.add(reply)
        self.tables.people.hear(reply.caller)
        return reply

    async def show_panel(self, reply: Reply, panel: PanelToShow) -> None:
        """Answers with a player's panel: in the tapped message if that is a panel, and otherwise in a new one."""
        display, table = await self._display_of(panel.table), panel.table.snapshot
        if (panel.move_count or 0) > table.game.move_count:  # the database has gone back to a backup
            display.redraw()
        tapped_a_panel = panel.move_count is not None or display.has_panel(reply.tapped_id)
        stays_ephemeral = tapped_a_panel and reply.tapped_ephemeral
        by_dm = reply.caller.venue.private and table.state.venue.can_post and not stays_ephemeral
        deal = table.deal_number if panel.move_count is None else table.deal_number_after(panel.move_count)
        key = key_for(table.state, SlotKind.DM_PANEL if by_dm else SlotKind.CHANNEL_PANEL, deal, panel.seat)
        # A hand must never be drawn into a public message, whatever a control's id claims.
        tapped_in_private = reply.tapped_ephemeral or reply.caller.venue.private
        await display.answer(reply, key, panel.extras, in_place=tapped_a_panel and tapped_in_private)

    async def show_public(self, reply: Reply, table: Table, kind: SlotKind, *, in_place: bool) -> None:
        """Answers with one of the table's public messages: `in_place` of the tapped one, or as a new one."""
        key = SlotKey(kind, table.snapshot.deal_number if kind is SlotKind.BOARD else 0)
        display = await self._display_of(table)
        await display.answer(reply, key, PanelExtras(), in_place=in_place)

    async def bring_down(self, reply: Reply, table: Table) -> None:
        """Moves the board or the lobby to the bottom of its channel. If it was moved lately, gives a private copy."""
        display, deal, now = await self._display_of(table), table.snapshot.deal_number, self.tables.now()
        kind = SlotKind.BOARD if deal else SlotKind.LOBBY
        if reply.caller.venue.has_onlookers and now - display.board_moved_at >= BOARD_MOVES_EVERY:
            display.board_moved_at = now
            await self.show_public(reply, table, kind, in_place=False)
        elif copy := private_copy(reply.t, table.snapshot, SlotKey(kind, deal)):
            await reply.send(copy)

    def _stop_clocks_for(self, seconds: float) -> None:
        """Stops every clock during a ban of the bot's address, since nobody can be shown anything or answered."""
        uptime, ban = self.tables.uptime, object()
        uptime.connection_lost(ban)
        asyncio.get_running_loop().call_later(seconds, uptime.connection_made, ban)

    def _use_token_of(self, tapped: SentMessage) -> None:
        """Tells the tables in a group that a tap has brought a fresh token for one of its messages."""
        for display in list(self._loaded.values()):
            if display.table.state.venue.channel_id == tapped.channel_id:
                display.use_token_of(tapped)

    def _refresh(self, table: Table) -> None:
        if display := self._loaded.get(table.id):
            display.refresh()
        else:
            self._tasks.start(partial(self._load_with_retries, table))

    async def _display_of(self, table: Table) -> TableDisplay:
        if display := self._loaded.get(table.id):
            return display
        stored = await reports.load_messages(self.tables, table.id)
        display = self._loaded.get(table.id)  # another task may have loaded it meanwhile
        if display is None:
            display = TableDisplay(self._services, self.tables, self._members, table, stored, self._save_soon)
            self._loaded[table.id] = display
        display.refresh()
        return display

    async def _load_with_retries(self, table: Table) -> None:
        try:
            await self._display_of(table)
        except Exception:
            self._tasks.later(RETRY, partial(self._load_with_retries, table))
            raise

    def _save_soon(self, display: TableDisplay) -> None:
        """Adds a display to the next save, and keeps it in memory for as long as its game needs its tokens."""
        table = display.table
        self._unsaved[table.id] = display
        if table.state.is_active or table.snapshot.awaits_ranking:
            self._kept[table.id] = display
        else:
            self._kept.pop(table.id, None)
        if table.state.status is Status.PAUSED:
            self._lately_paused[table.id] = display
        self._save_in(self.throttles.save_messages_after)

    def _save_in(self, seconds: float) -> None:
        if self._save_timer is None:
            self._save_timer = self._tasks.later(seconds, self._save)

    def _is_due_for_saving(self, display: TableDisplay) -> bool:
        edits_are_due = (self._saves + display.table.id) % EDITS_SAVED_EVERY == 0
        return edits_are_due or display.message_ids != display.saved_ids or not display.table.state.is_active

    async def _save(self, *, everything: bool = False) -> None:
        """Stores the messages of changed displays in one write. A crash before it costs only some redraws."""
        self._saves += 1
        everything = everything or self.api.backlog.allows(OptionalWork.EXTRAS)
        due = [game_id for game_id, each in self._unsaved.items() if everything or self._is_due_for_saving(each)]
        batch = {game_id: self._unsaved.pop(game_id) for game_id in due}
        finished_with = {
            game_id: display.table.state.revision
            for game_id, display in batch.items()
            if display.idle and not display.table.state.is_active
        }
        wait = self.throttles.save_messages_after
        try:
            if batch:
                rows = {game_id: display.rows for game_id, display in batch.items()}
                await reports.save_messages(self.tables, rows, finished_with)
                for game_id, display in batch.items():
                    display.saved_ids = [row["message"] for row in rows[game_id]]
        except Exception:
            self._unsaved, wait = batch | self._unsaved, RETRY
            raise
        finally:
            self._save_timer = None
            if self._unsaved:
                self._save_in(wait)
