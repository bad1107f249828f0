"""Making a move, by button or by command."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands

from bot.cogs import suggestions
from bot.cogs.base import BaseCog, command, tap
from bot.cogs.practice import answer_practice
from bot.cogs.suggestions import Suggestions
from bot.delivery.api.reply import DEFER_AFTER, Reply, caller_of
from bot.engine import parsing
from bot.engine.cards import in_order
from bot.engine.moves import Bid, Discard, Give, Move, Pass, Play, Trump, read_move
from bot.engine.view import View
from bot.errors import StoreDown
from bot.model.refusals import Refusal
from bot.screens.coach.practice_ids import is_practice
from bot.screens.controls import Verb
from bot.tables.use_cases import playing
from bot.text.catalogue import N_
from bot.text.formatter import Formatter
from bot.text.typed import read_card, read_cards, read_trump

Typed = app_commands.Range[str, 1, 200]


class PlayingCog(BaseCog):
    @tap(Verb.MOVE)
    async def tap_move(self, reply: Reply, game: str, move_count: str, move: str) -> None:
        if is_practice(game):
            await answer_practice(self, reply, game, move_count, move=read_move(move))
            return
        panel = await playing.move_from_panel(self.tables, reply.caller, int(game), int(move_count), read_move(move))
        await self.displays.show_panel(reply, panel)

    @tap(Verb.BID)
    async def choose_bid(self, reply: Reply, game: str, move_count: str, tricks: str) -> None:
        await self.tap_move(reply, game, move_count, f"bid {tricks}")

    @tap(Verb.PICK)
    async def pick_cards(self, reply: Reply, game: str, move_count: str, *cards: str) -> None:
        picked = in_order(map(parsing.read_card, cards))
        if is_practice(game):
            await answer_practice(self, reply, game, move_count, picked=picked)
            return
        await self.displays.show_panel(
            reply, await playing.pick(self.tables, reply.caller, int(game), int(move_count), picked)
        )

    @command(N_("Bring your hand to the bottom, for your eyes only"))
    async def hand(self, reply: Reply) -> None:
        await self.displays.show_panel(reply, await playing.hand(self.tables, reply.caller, None))

    @tap(Verb.HAND)
    async def tap_hand(self, reply: Reply, game: str) -> None:
        await self.displays.show_panel(reply, await playing.hand(self.tables, reply.caller, int(game)))

    @command(N_("Bid for the kitty"))
    @app_commands.describe(tricks=N_("8 to 16, and higher than any bid so far"))
    async def bid(self, reply: Reply, tricks: int) -> None:
        await self._move(reply, Bid(tricks))

    @command(N_("Pass instead of bidding, or of giving cards where you may"), name="pass")
    async def pass_(self, reply: Reply) -> None:
        await self._move(reply, Pass())

    @command(N_("Give cards in the exchange"))
    @app_commands.describe(cards=N_("Such as 2c, 3c"))
    async def give(self, reply: Reply, cards: Typed) -> None:
        await self._move(reply, Give(in_order(read_cards(cards))))

    @command(N_("Discard four cards"))
    @app_commands.describe(cards=N_("Such as 2c 3c 4d 10h, or ♦ 10 8 6 3"))
    async def discard(self, reply: Reply, cards: Typed) -> None:
        await self._move(reply, Discard(in_order(read_cards(cards))))

    @command(N_("Name trump, or choose your contract"))
    @app_commands.describe(suit=N_("Spades, hearts, diamonds or clubs; or no trump or misère, where the rules allow"))
    async def trump(self, reply: Reply, suit: Typed) -> None:
        await self._move(reply, Trump(read_trump(suit)))

    @command(N_("Play a card"))
    @app_commands.describe(card=N_("Such as QS, 10h or queen of spades"))
    async def play(self, reply: Reply, card: Typed) -> None:
        await self._move(reply, Play(read_card(card)))

    @bid.autocomplete("tricks")
    async def suggest_bid(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[int]]:
        found = await self._suggest(interaction, suggestions.bids, str(typed))
        return [app_commands.Choice(name=choice.name, value=int(choice.value)) for choice in found]

    @give.autocomplete("cards")
    @discard.autocomplete("cards")
    @play.autocomplete("card")
    async def suggest_cards(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await self._suggest(interaction, suggestions.cards, typed)

    @trump.autocomplete("suit")
    async def suggest_suit(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await self._suggest(interaction, suggestions.suits, typed)

    async def _move(self, reply: Reply, move: Move) -> None:
        """The answer is the player's panel, so that the next command can be typed from it."""
        await self.displays.show_panel(reply, await playing.move(self.tables, reply.caller, move))

    async def _suggest(
        self, interaction: discord.Interaction, suggest: Callable[[Formatter, View, str], Suggestions], typed: str
    ) -> list[app_commands.Choice[str]]:
        """Autocomplete cannot be deferred or refused: when in doubt it offers nothing."""
        caller = caller_of(interaction)
        with suppress(Refusal, StoreDown, TimeoutError):
            async with asyncio.timeout(DEFER_AFTER):
                view, preferences = await playing.own_view(self.tables, caller)
            if view.my_turn and interaction.command and view.my_turn.kind == interaction.command.name:
                found = suggest(Formatter(replace(preferences, discord_language=caller.language)), view, typed)
                return [app_commands.Choice(name=name, value=value) for name, value in found.items()]
        return []
