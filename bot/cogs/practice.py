"""Lessons and second tries. Their panels have a game's own controls, with a key in place of its number."""

from dataclasses import replace

from bot.cogs.base import BaseCog, command, tap
from bot.delivery.api.reply import Reply
from bot.engine.cards import Cards
from bot.engine.moves import Move
from bot.model.practice import Lesson
from bot.screens.coach.lessons import END, lesson_panel, lessons_done
from bot.screens.coach.practice_ids import read_key
from bot.screens.coach.retry import retry_panel
from bot.screens.controls import Verb
from bot.tables.use_cases import practice, starting
from bot.text.catalogue import N_
from bot.text.formatter import Formatter


class PracticeCog(BaseCog):
    @command(N_("Learn the game by playing: a few short lessons, for your eyes only"))
    async def learn(self, reply: Reply) -> None:
        await self.tap_learn(reply)

    @tap(Verb.LEARN)
    async def tap_learn(self, reply: Reply, page: str = "") -> None:
        """With no page, it opens the lessons. With one, it turns those that are open."""
        if page == END:
            screen = lessons_done(reply.t, (await starting.request_for(self.tables, reply.caller)).options)
        else:
            screen = lesson_panel(await _style(self, reply), practice.lesson(reply.caller, Lesson(int(page or 1))))
        await reply.show(screen, in_place=bool(page) and reply.tapped_ephemeral)
        if not page:
            await practice.use_up_offer_of_lessons(self.tables, reply.caller)

    @tap(Verb.RETRY)
    async def try_again(self, reply: Reply, game: str, move_count: str, over: str = "") -> None:
        retry = await practice.retry(self.tables, reply.caller, int(game), int(move_count))
        await reply.show(retry_panel(await _style(self, reply), retry), in_place=bool(over) and reply.tapped_ephemeral)


async def answer_practice(
    cog: BaseCog,
    reply: Reply,
    key: str,
    move_count: str,
    *,
    move: Move | None = None,
    picked: Cards = (),
    hint: bool = False,
) -> None:
    """For a tap on one of a game's own controls."""
    if isinstance(place := read_key(key), Lesson):
        screen = lesson_panel(await _style(cog, reply), practice.lesson(reply.caller, place, move, picked))
    else:
        game_id, moves = place
        retry = await practice.retry(
            cog.tables, reply.caller, game_id, int(move_count), moves, move=move, picked=picked, hint=hint
        )
        screen = retry_panel(await _style(cog, reply), retry)
    await reply.show(screen, in_place=reply.tapped_ephemeral)


async def _style(cog: BaseCog, reply: Reply) -> Formatter:
    """With no timers here, a sole legal card waits for its tap."""
    t = await cog.own_style(reply)
    t.reader = replace(t.reader, auto_play=False)
    return t
