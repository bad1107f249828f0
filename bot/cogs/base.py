"""What every cog is given, and how it declares its commands and taps."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import wraps
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.errors import explain
from bot.delivery.api.failures import FAILURES
from bot.delivery.api.reply import Reply
from bot.delivery.messages.displays import Displays
from bot.errors import StoreDown
from bot.screens.coach.lessons import offer_of_lessons
from bot.screens.controls import Verb
from bot.tables.registry import Tables
from bot.tables.use_cases import practice, settings
from bot.text.formatter import Formatter
from bot.text.names import escaped_name

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

GameNumber = app_commands.Range[int, 1, 2**31 - 1]


def choices_of(names: Mapping[Any, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=name, value=str(value)) for value, name in names.items()]


def command(description: str, name: str | None = None) -> Callable[[Handler], app_commands.Command[Any, ..., None]]:
    """The method gets a `Reply` and the options. Its refusals and failures are explained to the caller."""

    def declare(handler: Handler) -> app_commands.Command[Any, ..., None]:
        @wraps(handler)
        async def explained(cog: Any, interaction: discord.Interaction, **options: Any) -> None:
            reply = interaction.extras["reply"]
            try:
                await handler(cog, reply, **options)
            except Exception as error:
                await explain(reply, error)

        return app_commands.Command(name=name or handler.__name__, description=description, callback=explained)

    return declare


def tap(verb: Verb) -> Callable[[H], H]:
    """The method gets a `Reply`, the arguments in the control's id, and then a select's chosen values."""

    def mark(handler: H) -> H:
        handler.__dict__["verb"] = verb
        return handler

    return mark


async def announce(reply: Reply, sentence: str, **facts: object) -> None:
    """Tells the channel what the caller, whom the sentence calls `name`, has done."""
    t = reply.public
    await reply.say(t(sentence, name=escaped_name(t, reply.caller.name), **facts), private=False)


class BaseCog(commands.Cog):
    group = "sergeant"  # the command that its own go under

    def __init__(self, tables: Tables, displays: Displays) -> None:
        self.tables, self.displays = tables, displays

    @property
    def taps(self) -> dict[Verb, Handler]:
        methods: dict[str, Any] = dict(vars(type(self)))
        return {method.verb: getattr(self, name) for name, method in methods.items() if hasattr(method, "verb")}

    async def offer_lessons(self, reply: Reply) -> None:
        """Offers the lessons to a new player, after the answer to their sitting down. A busy server's can wait."""
        with suppress(StoreDown, *FAILURES):  # their seat is theirs, so a failure here is not reported
            if reply.has_follow_ups_to_spare and await practice.use_up_offer_of_lessons(self.tables, reply.caller):
                await reply.send(offer_of_lessons(reply.t))

    async def own_style(self, reply: Reply) -> Formatter:
        """For a private screen with cards or pictures."""
        return Formatter(await settings.preferences(self.tables, reply.caller))
