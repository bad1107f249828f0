"""Hints, reviews and records."""

from discord import app_commands

from bot.cogs.base import BaseCog, GameNumber, command, tap
from bot.cogs.practice import answer_practice
from bot.delivery.api.reply import Reply
from bot.screens.coach.practice_ids import is_practice
from bot.screens.coach.review import record_download, review_page
from bot.screens.controls import Verb
from bot.tables.use_cases import coaching
from bot.text.catalogue import N_


class CoachingCog(BaseCog):
    @tap(Verb.HINT)
    async def ask_for_hint(self, reply: Reply, game: str, move_count: str, *, warned: bool = False) -> None:
        if is_practice(game):
            await answer_practice(self, reply, game, move_count, hint=True)
            return
        panel = await coaching.hint(self.tables, reply.caller, int(game), int(move_count), warned=warned)
        await self.displays.show_panel(reply, panel)

    @tap(Verb.SHOW_HINT)
    async def show_hint(self, reply: Reply, game: str, move_count: str) -> None:
        await self.ask_for_hint(reply, game, move_count, warned=True)

    @command(N_("Go over a finished deal, face up, with your costliest decisions"))
    @app_commands.describe(
        game=N_("Its number, from the score sheet; your latest if empty"), deal=N_("The last if empty")
    )
    async def review(self, reply: Reply, game: GameNumber | None = None, deal: GameNumber | None = None) -> None:
        game_id, number = await coaching.find_deal(self.tables, reply.caller, game, deal)
        review = await coaching.review(self.tables, reply.caller, game_id, number)
        await reply.send(review_page(await self.own_style(reply), review, 0))

    @tap(Verb.REVIEW)
    async def tap_review(self, reply: Reply, game: str, *place: str) -> None:
        """A deal alone opens a review. A deal and a page turn the one that is open."""
        deal, *turned_to = map(int, ":".join(place).split(":"))
        page = turned_to[0] if turned_to else 0
        if not turned_to:
            reply.think()
        review = await coaching.review(self.tables, reply.caller, int(game), deal, summary=not page)
        await reply.show(review_page(await self.own_style(reply), review, page), in_place=bool(turned_to))

    @tap(Verb.RECORD)
    async def download(self, reply: Reply, game: str) -> None:
        await reply.send(record_download(reply.t, *await coaching.record(self.tables, reply.caller, int(game))))
