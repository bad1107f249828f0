"""The one way in for every command and tap: it starts the reply, applies the tap limit, and finds the handler."""

import asyncio
import time
from collections import Counter
from typing import Any

import discord
from discord import app_commands

from bot.cogs.base import BaseCog, Handler
from bot.cogs.errors import explain
from bot.cogs.permissions import invite_link
from bot.delivery.api.reply import Reply, caller_of
from bot.delivery.messages.displays import Displays
from bot.model.refusals import Link, Refusal, Why
from bot.screens import menu
from bot.screens.controls import Verb, read_control
from bot.tables.background import finish_or_cancel
from bot.text.catalogue import N_, Catalogue
from bot.text.translations import language_for

TOP_LEVEL = "leaderboard"  # every other command is in its cog's group
TAP_WINDOW = 10  # seconds
# Never limited, so that the limit cannot refuse a legal move.
MOVES = {Verb.MOVE, Verb.BID, Verb.PICK, Verb.BACK, "bid", "pass", "give", "discard", "trump", "play"}
# Taps that come in a rush, and are answered by a new private message. Deferred in silence, each would need a follow-up.
ANSWERED_PRIVATELY = {Verb.SIGN_UP, Verb.WITHDRAW}


class CommandTranslator(app_commands.Translator):
    """Descriptions and choices come from the catalogue. Names stay English, so that help works across languages."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        translated = Catalogue(language_for(locale.value))(string.message)
        is_name = context.location.name in ("command_name", "group_name", "parameter_name")
        return None if is_name or translated == string.message else translated


class Router(app_commands.CommandTree):
    def __init__(self, client: discord.Client, displays: Displays, cogs: list[BaseCog]) -> None:
        super().__init__(
            client,
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        )
        self._displays = displays
        self._handlers: dict[Verb, Handler] = {Verb.MORE: self._show_menu, Verb.COMMAND: self._run_command}
        self._commands: dict[str, Any] = {}
        self._taps: Counter[int] = Counter()
        self._window = 0
        self._in_flight: set[asyncio.Task[object]] = set()
        self._closing = False
        # A group cannot span cogs in discord.py, so their commands are gathered here.
        game = app_commands.Group(name="sergeant", description=N_("Play Sergeant Major (3-5-8)"))
        tournament = app_commands.Group(
            name="tournament",
            description=N_("Card nights: rounds of Sergeant Major for 4 to 60 people"),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
        )
        groups = {group.name: group for group in (game, tournament)}
        for cog in cogs:
            self._handlers |= cog.taps
            for command in cog.get_app_commands():
                (self if command.name == TOP_LEVEL else groups[cog.group]).add_command(command)
                if cog.group == game.name:
                    self._commands[command.name] = command
        for group in groups.values():
            self.add_command(group)

    def configure_installs(self, application: discord.AppInfo | None) -> None:
        """Commands may be offered only to the kinds of install that the host has switched on."""
        by_users = bool(application and application.user_integration_config)
        self.allowed_installs.user = self.allowed_contexts.private_channel = by_users

    async def on_tap(self, interaction: discord.Interaction) -> None:
        """Taps are routed by their ids alone, so those on any old message work after a restart."""
        if not self._admit(interaction):
            return
        reply = self._displays.reply_to(interaction)
        try:
            if not (control := read_control(interaction.custom_id or "")):
                raise Refusal(Why.UNKNOWN_CONTROL)
            verb, arguments = control
            self._count_tap(reply, verb)
            if verb in ANSWERED_PRIVATELY:
                reply.will_send_privately()
            if not await reply.wait_to_be_served() or await _offered_invite(reply):
                return
            chosen: list[str] = dict(interaction.data or {}).get("values", [])  # type: ignore[assignment]
            await self._handlers[verb](reply, *arguments, *chosen)
        except Exception as error:
            await explain(reply, error)

    async def interaction_check(self, interaction: discord.Interaction) -> bool:
        """discord.py calls this before each command."""
        if not self._admit(interaction):
            return False
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        reply = interaction.extras["reply"] = self._displays.reply_to(interaction)
        try:
            self._count_tap(reply, interaction.command.name if interaction.command else "")
        except Refusal as refusal:
            await explain(reply, refusal)
            return False
        return await reply.wait_to_be_served() and not await _offered_invite(reply)

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        if reply := interaction.extras.get("reply"):
            await explain(reply, error)

    async def close(self, grace: float) -> None:
        """Takes no more interactions, and lets those under way be answered while there is still a connection."""
        self._closing = True
        await finish_or_cancel(self._in_flight, grace)

    async def _show_menu(self, reply: Reply) -> None:
        await reply.send(menu.menu(reply.t))

    async def _run_command(self, reply: Reply, name: str) -> None:
        if name not in menu.COMMANDS:
            raise Refusal(Why.UNKNOWN_CONTROL)
        command, reply.interaction.extras["reply"] = self._commands[name], reply
        await command.callback(command.binding, reply.interaction)

    def _admit(self, interaction: discord.Interaction) -> bool:
        """Whether to act on an interaction. One that cannot be answered is left alone, since its maker sees it fail."""
        if self._closing or self._displays.api.transport.ban_left:
            return False
        if task := asyncio.current_task():
            self._in_flight.add(task)
            task.add_done_callback(self._in_flight.discard)
            # After the answer, which a changed name must neither delay nor fail.
            task.add_done_callback(lambda _: self._displays.tables.renamer.notice(caller_of(interaction)))
        return True

    def _count_tap(self, reply: Reply, action: str) -> None:
        if action in MOVES:
            return
        if (window := int(time.monotonic() // TAP_WINDOW)) != self._window:
            self._window, self._taps = window, Counter()
        self._taps[reply.caller.user_id] += 1
        if self._taps[reply.caller.user_id] > (limit := self._displays.throttles.taps_in_ten_seconds):
            raise Refusal(Why.TOO_MANY_TAPS, count=limit)


async def _offered_invite(reply: Reply) -> bool:
    """Someone who has added the app to their account can call it from a server that has not added the bot."""
    if reply.caller.venue.can_post:
        return False
    await explain(reply, Refusal(Why.NOT_IN_SERVER, link=Link(invite_link(reply.interaction.application_id))))
    return True
