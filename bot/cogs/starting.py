"""Opening a table, its host's choices, and playing again."""

import logging
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.cogs.base import BaseCog, announce, choices_of, command, tap
from bot.cogs.permissions import require_for_a_table, thread_parent
from bot.delivery.api.failures import FAILURES, described
from bot.delivery.api.reply import Reply
from bot.delivery.messages.keys import SlotKind
from bot.delivery.threads import A_WEEK, open_thread
from bot.model.levels import Level
from bot.model.options import Pace, TableRequest
from bot.model.refusals import Moment, Refusal, Why
from bot.model.table import OVER, TableState, Vote
from bot.screens.controls import Verb
from bot.screens.option_ids import read_request
from bot.screens.screen import plain
from bot.screens.settings.house_rules import house_label, table_house_rules
from bot.screens.table.lobby import thread_name, thread_offer
from bot.tables.use_cases import practice, starting
from bot.tables.use_cases.finding import PanelToShow
from bot.text.catalogue import N_
from bot.text.options import LENGTH_NAMES, LEVEL_NAMES, PACE_NAMES, RULES_NAMES

log = logging.getLogger(__name__)

DEAL_LIMITS = {name: limit for limit, name in LENGTH_NAMES.items()}


class StartingCog(BaseCog):
    @command(N_("Open a table for three"))
    @app_commands.describe(
        rules=N_("auction: bid for the kitty. classic: trade cards. canadian: 9-5-2. polish: no trump and misère"),
        length=N_("How many deals. A game of six or more is rated"),
        pace=N_("live: 90 seconds a move. steady: 10 minutes. relaxed: 24 hours"),
        computers=N_("Computer players to seat; with 2 you play at once"),
        level=N_("How well the computers play"),
        invite=N_("Someone to keep a seat for"),
        invite2=N_("Someone else to keep a seat for"),
    )
    @app_commands.choices(
        rules=choices_of(RULES_NAMES),
        length=choices_of({name: name for name in DEAL_LIMITS}),
        pace=choices_of(PACE_NAMES),
        level=choices_of(LEVEL_NAMES),
    )
    async def start(
        self,
        reply: Reply,
        rules: str | None = None,
        length: str | None = None,
        pace: str | None = None,
        computers: app_commands.Range[int, 0, 2] | None = None,
        level: str = Level.NORMAL.value,
        invite: discord.User | None = None,
        invite2: discord.User | None = None,
    ) -> None:
        guests = [guest for guest in (invite, invite2) if guest]
        if any(guest.bot for guest in guests):
            raise Refusal(Why.BOT_INVITED)
        given: dict[str, Any] = {"rules": rules, "pace": pace and Pace(pace), "level": Level(level)}
        chosen = {name: value for name, value in given.items() if value}
        chosen |= {"deal_limit": DEAL_LIMITS[length]} if length else {}
        request = await starting.request_for(
            self.tables, reply.caller, computers, tuple(g.id for g in guests), **chosen
        )
        if request.options.pace is Pace.RELAXED and thread_parent(reply.interaction):
            try:
                return await self._start_in_thread(reply, request)
            except Refusal as refusal:
                if refusal.why is not Why.NO_THREAD:
                    raise
        return await self._start_here(reply, request)

    @tap(Verb.PLAY_EASY)
    async def play_easy(self, reply: Reply) -> None:
        await self._start_here(reply, await practice.first_game(self.tables, reply.caller))

    @tap(Verb.THREAD)
    async def tap_thread(self, reply: Reply, *request: str) -> None:
        await self._start_in_thread(reply, read_request(*request))

    @tap(Verb.LEAVE)
    async def tap_leave(self, reply: Reply, game: str) -> None:
        table = await starting.leave_lobby(self.tables, reply.caller, int(game))
        await self.displays.show_public(reply, table, SlotKind.LOBBY, in_place=True)

    @tap(Verb.ADD_COMPUTER)
    async def add_computer(self, reply: Reply, game: str) -> None:
        table = await starting.add_computer(self.tables, reply.caller, int(game))
        await self.displays.show_public(reply, table, SlotKind.LOBBY, in_place=True)

    @tap(Verb.OPEN_SEATS)
    async def open_seats(self, reply: Reply, game: str) -> None:
        await require_for_a_table(reply.interaction, self.displays.api)
        table = await starting.open_seats(self.tables, reply.caller, int(game))
        kind = SlotKind.GAME_OVER if table.state.status in OVER else SlotKind.LOBBY
        await self.displays.show_public(reply, table, kind, in_place=True)

    @tap(Verb.HOUSE)
    async def house_rules(self, reply: Reply, game: str, name: str = "", value: str = "") -> None:
        t, caller = reply.t, reply.caller
        if not name:
            await reply.send(table_house_rules(t, await starting.lobby_to_adjust(self.tables, caller, int(game))))
            return
        state, is_news = await starting.set_house_rule(self.tables, caller, int(game), name, value or None)
        await reply.update(table_house_rules(t, state))
        if is_news:
            change = house_label(reply.public, state.options, name)
            await announce(reply, N_("{name} changed a house rule. **{change}**."), change=change)

    @tap(Verb.AGAIN)
    async def play_again(self, reply: Reply, game: str, vote: str) -> None:
        await require_for_a_table(reply.interaction, self.displays.api)
        table = await starting.play_again(self.tables, reply.caller, int(game), Vote(vote))
        await self.displays.show_public(reply, table, SlotKind.GAME_OVER, in_place=True)

    async def _start_here(self, reply: Reply, request: TableRequest) -> None:
        await require_for_a_table(reply.interaction, self.displays.api)
        try:
            table = await starting.start(self.tables, reply.caller, request)
        except Refusal as refusal:
            if not (refusal.why is Why.CHANNEL_TAKEN and thread_parent(reply.interaction)):
                raise
            await reply.send(thread_offer(reply.t, request))
            return
        state = table.state
        if state.venue.private:
            await self.displays.show_panel(reply, PanelToShow(table, 0))
        else:
            await self.displays.show_public(reply, table, SlotKind.LOBBY, in_place=False)
        if state.user_ids[1:]:
            await self.displays.show_public(reply, table, SlotKind.INVITATION, in_place=False)
        await self.offer_lessons(reply)

    async def _start_in_thread(self, reply: Reply, request: TableRequest) -> None:
        table = await starting.start(self.tables, reply.caller, request, partial(self._new_thread, reply))
        await self.displays.show_public(reply, table, SlotKind.INVITATION, in_place=False)
        await self.offer_lessons(reply)

    async def _new_thread(self, reply: Reply, state: TableState) -> int:
        budget, user_id = self.displays.threads_opened, reply.caller.user_id
        if not thread_parent(reply.interaction):
            raise Refusal(Why.NO_THREAD)
        if wait := budget.wait(user_id):
            raise Refusal(Why.THREAD_LIMIT, count=budget.allowance, when=Moment(self.tables.now() + wait))
        budget.spend(user_id)
        if reply.tapped_id:
            await reply.update(plain(reply.t("Opening a thread.")))  # takes the button away, so one offer opens one
        try:
            return await open_thread(self.displays.api, state.venue, thread_name(reply.public, state), A_WEEK)
        except FAILURES as error:
            log.warning("A thread could not be opened (%s)", described(error))
            raise Refusal(Why.NO_THREAD) from None
