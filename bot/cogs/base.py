"""What every cog is given, and how it declares its commands and taps."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.arguments import ArgumentParser
from bot.cogs.errors import explain
from bot.delivery.api.failures import FAILURES
from bot.delivery.api.reply import Reply
from bot.delivery.messages.displays import Displays
from bot.errors import StoreDown
from bot.screens.coach.lessons import offer_of_lessons
from bot.screens.controls import LARGEST_NUMBER, Verb
from bot.tables.registry import Tables
from bot.tables.use_cases import practice, settings
from bot.text.formatter import Formatter
from bot.text.names import escaped_name

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

GameNumber = app_commands.Range[int, 1, LARGEST_NUMBER]


def choices_of(names: Mapping[Any, str]) -> list[app_commands.Choice[str]]:
    """Turns a mapping from values to their names into the choices of a command's option."""
    return [app_commands.Choice(name=name, value=str(value)) for value, name in names.items()]


def command(description: str, name: str | None = None) -> Callable[[Handler], app_commands.Command[Any, ..., None]]:
    """Declares a method as a slash command, which is called with a `Reply` and the command's options.

    Whatever it raises, a refusal or a failure, is explained to the caller.
    """

    def declare(handler: Handler) -> app_commands.Command[Any, ..., None]:
        @wraps(handler)
        async def run_and_explain(cog: Any, interaction: discord.Interaction, **options: Any) -> None:
            reply = interaction.extras["reply"]
            try:
                await handler(cog, reply, **options)
            except Exception as error:
                await explain(reply, error)

        return app_commands.Command(name=name or handler.__name__, description=description, callback=run_and_explain)

    return declare


def tap(verb: Verb) -> Callable[[H], H]:
    """Declares a method as the handler of the buttons and selects that have this verb.

    It is called with a `Reply`, the arguments in the control's id, and then a select's chosen values. These are
    converted to the types that its parameters are annotated with, which `arguments.READERS` lists.
    """

    def mark(handler: H) -> H:
        vars(handler).update(verb=verb, parser=ArgumentParser(handler))
        return handler

    return mark


@dataclass(frozen=True, slots=True)
class TapHandler:
    """A bound method marked `@tap`, and the parser of its arguments."""

    method: Handler
    parser: ArgumentParser

    async def run(self, reply: Reply, arguments: list[str]) -> None:
        await self.method(reply, *self.parser.parse(arguments))


def tap_handlers_of(owner: object) -> dict[Verb, TapHandler]:
    """Finds the methods that an object's class marks with `@tap`."""
    handlers = {}
    for name, member in vars(type(owner)).items():
        if hasattr(member, "verb"):
            handlers[member.verb] = TapHandler(getattr(owner, name), member.parser)
    return handlers


async def announce(reply: Reply, sentence: str, **facts: object) -> None:
    """Tells the channel what the caller has done. Their name fills the sentence's `{name}`."""
    t = reply.public
    await reply.say(t(sentence, name=escaped_name(t, reply.caller.name), **facts), private=False)


class BaseCog(commands.Cog):
    group = "sergeant"  # the top-level command that this cog's commands go under

    def __init__(self, tables: Tables, displays: Displays) -> None:
        self.tables = tables
        self.displays = displays

    async def offer_lessons(self, reply: Reply) -> None:
        """Offers the lessons to a new player, once their sitting down has been answered.

        The offer takes a follow-up message, so in a server that has few to spare it is left for another time.
        """
        with suppress(StoreDown, *FAILURES):  # their seat is theirs, so a failure here is not reported
            if reply.has_follow_ups_to_spare and await practice.use_up_offer_of_lessons(self.tables, reply.caller):
                await reply.send(offer_of_lessons(reply.t))

    async def personal_formatter(self, reply: Reply) -> Formatter:
        """Returns a formatter with the caller's own preferences, for a private screen with cards or pictures."""
        return Formatter(await settings.preferences(self.tables, reply.caller))
