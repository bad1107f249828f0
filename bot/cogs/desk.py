"""What every cog is given, and how it declares the taps that it handles."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.explaining import explain
from bot.store.database import Database
from bot.store.sitting import HOLDS_CHANNEL
from bot.tables.coach import Coach
from bot.tables.computers import Computers
from bot.tables.refusal import Refusal
from bot.tables.registry import Registry
from bot.ui.controls import Verb
from bot.ui.delivery.courier import Courier
from bot.ui.delivery.display import Display
from bot.ui.delivery.displays import Displays
from bot.ui.delivery.reply import Reply

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

GameNumber = app_commands.Range[int, 1, 2**31 - 1]


@dataclass(frozen=True, slots=True)
class Club:
    db: Database
    tables: Registry
    displays: Displays
    courier: Courier
    computers: Computers
    coach: Coach


def choices_of(values: Iterable[str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=value, value=value) for value in map(str, values)]


def command(description: str, name: str | None = None) -> Callable[[Handler], app_commands.Command[Any, ..., None]]:
    """A slash command whose refusals and failures are explained to its caller."""

    def declare(handler: Handler) -> app_commands.Command[Any, ..., None]:
        @wraps(handler)
        async def explained(desk: Any, interaction: discord.Interaction, **options: Any) -> None:
            try:
                await handler(desk, interaction, **options)
            except Exception as error:
                await explain(reply_to(interaction), error)

        return app_commands.Command(name=name or handler.__name__, description=description, callback=explained)

    return declare


def tap(verb: Verb) -> Callable[[H], H]:
    """The method gets a `Reply`, the arguments in the control's id, and then a select's chosen values."""

    def mark(handler: H) -> H:
        handler.__dict__["verb"] = verb
        return handler

    return mark


def reply_to(interaction: discord.Interaction) -> Reply:
    reply: Reply = interaction.extras["reply"]
    return reply


def server_of(reply: Reply) -> int:
    if reply.guild_id is None:
        raise Refusal("That works in a server, not in a DM.")
    return reply.guild_id


class Desk(commands.Cog):
    def __init__(self, club: Club) -> None:
        self.club = club

    @property
    def taps(self) -> dict[Verb, Handler]:
        methods: dict[str, Any] = dict(vars(type(self)))
        return {method.verb: getattr(self, name) for name, method in methods.items() if hasattr(method, "verb")}

    def now(self) -> float:
        return self.club.tables.house.now()

    async def display(self, game_id: str | int) -> Display:
        return await self.club.displays.of(await self.club.tables.table(int(game_id)))

    async def display_here(self, interaction: discord.Interaction, *, to_move: bool = False) -> Display:
        """The channel's game. In a DM, the one game that the person can mean: for a move, the one waiting for it."""
        tables, user_id = self.club.tables, interaction.user.id
        here = await tables.in_channel(interaction.channel_id or 0)
        found = [here] if here else []
        if not interaction.guild_id and (to_move or not here):
            found = [t for t in await tables.of_user(user_id, HOLDS_CHANNEL) if not t.sitting.day]
            waiting = [t for t in found if t.game.turn and t.game.turn.seat == t.sitting.seat_of(user_id)]
            found = (to_move and waiting) or found
        if not found:
            raise Refusal("There is no game here. `/sergeant start` opens one.")
        if len(found) > 1:
            raise Refusal("You are at several tables. Use that game's buttons, or this command in its channel.")
        return await self.club.displays.of(found[0])
