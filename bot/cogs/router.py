"""The one way in for every command and tap: it starts the reply, applies the tap limit, and finds the handler."""

import asyncio
import time
from collections import Counter
from typing import Any

import discord
from discord import app_commands

from bot.cogs.base import BaseCog, tap, tap_handlers_of
from bot.cogs.errors import explain
from bot.cogs.permissions import not_in_server
from bot.delivery.api.reply import Reply
from bot.delivery.messages.displays import Displays
from bot.model.refusals import Refusal, Why
from bot.screens import menu, next_steps
from bot.screens.controls import SEPARATOR, Verb, read_control
from bot.tables.background import finish_or_cancel
from bot.text.catalogue import N_, Catalogue
from bot.text.translations import language_for

TOP_LEVEL_COMMAND = "leaderboard"  # every other command is in its cog's group
HOME_COMMAND = "help"  # the only one that runs in a server that has not added the bot
BUTTON_COMMANDS = {*menu.COMMANDS, *next_steps.TOURNAMENT_COMMANDS}  # those that a button may stand for
TAP_WINDOW = 10  # seconds
# The verbs and commands that the tap limit ignores, so that it cannot refuse a legal move.
UNLIMITED_ACTIONS = {Verb.MOVE, Verb.BID, Verb.PICK, Verb.BACK, "bid", "pass", "give", "discard", "trump", "play"}
# Taps that come in a rush, and are answered by a new private message. The reply is told so in advance, since if it
# deferred them silently, each answer would use up one of the server's follow-ups.
ANSWERED_PRIVATELY = {Verb.SIGN_UP, Verb.WITHDRAW, Verb.ARRIVED}
NAME_LOCATIONS = (
    app_commands.TranslationContextLocation.command_name,
    app_commands.TranslationContextLocation.group_name,
    app_commands.TranslationContextLocation.parameter_name,
)


class CommandTranslator(app_commands.Translator):
    """Translates commands' descriptions and choices. Names stay English, so that help works across languages."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        if context.location in NAME_LOCATIONS:
            return None
        translated = Catalogue(language_for(locale.value))(string.message)
        return None if translated == string.message else translated


class Router(app_commands.CommandTree):
    """Holds every cog's commands and tap handlers, and passes each interaction to the right one."""

    def __init__(self, client: discord.Client, displays: Displays, cogs: list[BaseCog]) -> None:
        super().__init__(
            client,
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        )
        self._displays = displays
        self._handlers = tap_handlers_of(self)
        self._commands: dict[str, Any] = {}  # by the name in a button's id, such as `join` or `tournament create`
        self._window = 0  # the number of the current `TAP_WINDOW`
        self._taps_in_window: Counter[int] = Counter()  # by user id
        self._in_flight: set[asyncio.Task[object]] = set()
        self._closing = False
        for cog in cogs:
            self._handlers |= tap_handlers_of(cog)
        self._add_commands(cogs)

    def _add_commands(self, cogs: list[BaseCog]) -> None:
        """Puts each cog's commands into their group, since discord.py's own groups cannot span cogs."""
        game = app_commands.Group(name="sergeant", description=N_("Play Sergeant Major (3-5-8)"))
        tournament = app_commands.Group(
            name="tournament",
            description=N_("Sergeant Major tournaments for 4 to 60 people"),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
        )
        groups = {group.name: group for group in (game, tournament)}
        for cog in cogs:
            for command in cog.get_app_commands():
                parent = self if command.name == TOP_LEVEL_COMMAND else groups[cog.group]
                parent.add_command(command)
                self._commands[command.qualified_name.removeprefix(f"{game.name} ")] = command
        for group in groups.values():
            self.add_command(group)

    def configure_installs(self, application: discord.AppInfo | None) -> None:
        """Offers the commands to user installs only if the host has switched those on, as Discord requires."""
        allows_user_installs = bool(application and application.user_integration_config)
        self.allowed_installs.user = self.allowed_contexts.private_channel = allows_user_installs

    async def on_tap(self, interaction: discord.Interaction) -> None:
        """Runs the handler of a button or a select. Only the id is needed, so old messages work after a restart."""
        if not self._admit(interaction):
            return
        reply = self._displays.reply_to(interaction)
        try:
            control = read_control(interaction.custom_id or "")
            if control is None:
                raise Refusal(Why.UNKNOWN_CONTROL)
            verb, arguments = control
            self._count_tap(reply, verb)
            if verb in ANSWERED_PRIVATELY:
                reply.will_send_privately()
            if await _wait_until_ready(reply):
                await self._handlers[verb].run(reply, arguments + _chosen_arguments(interaction))
        except Exception as error:
            await explain(reply, error)

    async def interaction_check(self, interaction: discord.Interaction) -> bool:
        """Starts a command's reply, and returns whether to run the command. discord.py calls this before each one."""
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
        return await _wait_until_ready(reply)

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        if reply := interaction.extras.get("reply"):
            await explain(reply, error)

    async def close(self, grace: float) -> None:
        """Takes no more interactions, and lets those under way be answered while there is still a connection."""
        self._closing = True
        await finish_or_cancel(self._in_flight, grace)

    @tap(Verb.MORE)
    async def _show_menu(self, reply: Reply) -> None:
        await reply.send(menu.menu(reply.t))

    @tap(Verb.COMMAND)
    async def _run_command(self, reply: Reply, name: str) -> None:
        """Runs the command that a button stands for, with no options."""
        if name not in BUTTON_COMMANDS:
            raise Refusal(Why.UNKNOWN_CONTROL)
        reply.interaction.extras["reply"] = reply
        command = self._commands[name]
        await command.callback(command.binding, reply.interaction)

    def _admit(self, interaction: discord.Interaction) -> bool:
        """Returns whether to act on an interaction, and if so tracks its task until it is done.

        One that cannot be answered is not acted on, since the person will see it fail.
        """
        if self._closing or self._displays.api.transport.ban_left:
            return False
        if task := asyncio.current_task():
            self._in_flight.add(task)
            task.add_done_callback(self._in_flight.discard)
        return True

    def _count_tap(self, reply: Reply, action: str) -> None:
        """Counts a tap or a command against the caller's limit, and refuses it if they are over."""
        if action in UNLIMITED_ACTIONS:
            return
        window = int(time.monotonic() // TAP_WINDOW)
        if window != self._window:
            self._window = window
            self._taps_in_window.clear()
        self._taps_in_window[reply.caller.user_id] += 1
        limit = self._displays.throttles.taps_in_ten_seconds
        if self._taps_in_window[reply.caller.user_id] > limit:
            raise Refusal(Why.TOO_MANY_TAPS, count=limit)


def _chosen_arguments(interaction: discord.Interaction) -> list[str]:
    """Returns the values chosen in a select as further arguments. Like an id, one value may hold several."""
    values: list[str] = dict(interaction.data or {}).get("values", [])  # type: ignore[assignment]
    return [argument for value in values for argument in value.split(SEPARATOR)]


async def _wait_until_ready(reply: Reply) -> bool:
    """Waits for the interaction's place in the queue, and returns whether its handler should run.

    Someone who has added the app to their account can call it from a server that has not added the bot.
    They are given the link that adds it instead.
    """
    if not await reply.wait_to_be_served():
        return False
    command = reply.interaction.command
    if reply.caller.venue.can_post or (command and command.name == HOME_COMMAND):
        return True
    await explain(reply, not_in_server(reply.interaction))
    return False
