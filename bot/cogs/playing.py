"""Commands and taps for making a move, and for showing a player their hand."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands

from bot.cogs import suggestions
from bot.cogs.arguments import GameKey
from bot.cogs.base import BaseCog, command, tap
from bot.cogs.practice import answer_practice
from bot.cogs.suggestions import Suggestions
from bot.delivery.api.reply import DEFER_AFTER, Reply, caller_of
from bot.engine.cards import Card, in_order
from bot.engine.moves import Bid, Discard, Give, Move, Pass, Play, Trump
from bot.engine.view import View
from bot.errors import StoreDown
from bot.model.refusals import Refusal
from bot.screens.coach.practice_ids import PracticeKey
from bot.screens.controls import Verb
from bot.tables.use_cases import playing
from bot.text.catalogue import N_
from bot.text.formatter import Formatter
from bot.text.typed import read_card, read_cards, read_trump

TypedMove = app_commands.Range[str, 1, 200]


class PlayingCog(BaseCog):
    @tap(Verb.MOVE)
    async def tap_move(self, reply: Reply, game: GameKey, move_count: int, move: Move) -> None:
        if isinstance(game, PracticeKey):
            await answer_practice(self, reply, game, move_count, move=move)
            return
        panel = await playing.move_from_panel(self.tables, reply.caller, game, move_count, move)
        await self.displays.show_panel(reply, panel)

    @tap(Verb.BID)
    async def choose_bid(self, reply: Reply, game: GameKey, move_count: int, tricks: int) -> None:
        await self.tap_move(reply, game, move_count, Bid(tricks))

    @tap(Verb.PICK)
    async def pick_cards(self, reply: Reply, game: GameKey, move_count: int, *cards: Card) -> None:
        """Shows the cards chosen in a select as picked, for the player to confirm. No move is made yet."""
        picked = in_order(cards)
        if isinstance(game, PracticeKey):
            await answer_practice(self, reply, game, move_count, picked=picked)
            return
        panel = await playing.pick(self.tables, reply.caller, game, move_count, picked)
        await self.displays.show_panel(reply, panel)

    @command(N_("Bring your hand to the bottom, for your eyes only"))
    async def hand(self, reply: Reply) -> None:
        await self.tap_hand(reply, None)

    @tap(Verb.HAND)
    async def tap_hand(self, reply: Reply, game_id: int | None) -> None:
        panel = await playing.hand(self.tables, reply.caller, game_id)
        await self.displays.show_panel(reply, panel)

    @command(N_("Bid for the kitty"))
    @app_commands.describe(tricks=N_("8 to 16, and higher than any bid so far"))
    async def bid(self, reply: Reply, tricks: int) -> None:
        await self._move(reply, Bid(tricks))

    @command(N_("Pass instead of bidding, or of giving cards where you may"), name="pass")
    async def pass_(self, reply: Reply) -> None:
        await self._move(reply, Pass())

    @command(N_("Give cards in the exchange"))
    @app_commands.describe(cards=N_("Such as 2c, 3c"))
    async def give(self, reply: Reply, cards: TypedMove) -> None:
        await self._move(reply, Give(in_order(read_cards(cards))))

    @command(N_("Discard four cards"))
    @app_commands.describe(cards=N_("Such as 2c 3c 4d 10h, or ♦ 10 8 6 3"))
    async def discard(self, reply: Reply, cards: TypedMove) -> None:
        await self._move(reply, Discard(in_order(read_cards(cards))))

    @command(N_("Name trump, or choose your contract"))
    @app_commands.describe(suit=N_("Spades, hearts, diamonds or clubs; or no trump or misère, where the rules allow"))
    async def trump(self, reply: Reply, suit: TypedMove) -> None:
        await self._move(reply, Trump(read_trump(suit)))

    @command(N_("Play a card"))
    @app_commands.describe(card=N_("Such as QS, 10h or queen of spades"))
    async def play(self, reply: Reply, card: TypedMove) -> None:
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
        """Makes a typed move, and answers with the player's panel, so that they can type the next from it."""
        panel = await playing.move(self.tables, reply.caller, move)
        await self.displays.show_panel(reply, panel)

    async def _suggest(
        self, interaction: discord.Interaction, suggest: Callable[[Formatter, View, str], Suggestions], typed: str
    ) -> list[app_commands.Choice[str]]:
        """Returns suggestions for the command being typed, if it is the move that the caller must make now.

        Autocomplete cannot be deferred or refused, so on any trouble it offers nothing.
        """
        caller = caller_of(interaction)
        with suppress(Refusal, StoreDown, TimeoutError):
            async with asyncio.timeout(DEFER_AFTER):
                view, preferences = await playing.own_view(self.tables, caller)
            typing_command = interaction.command.name if interaction.command else None
            if view.my_turn and view.my_turn.kind == typing_command:
                t = Formatter(replace(preferences, discord_language=caller.language))
                found = suggest(t, view, typed)
                return [app_commands.Choice(name=label, value=value) for label, value in found.items()]
        return []
