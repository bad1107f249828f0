"""A person's past games."""

from bot.engine.deal import SEATS
from bot.store.history import PastGame
from bot.ui.controls import Verb, control
from bot.ui.screen import Choice, Menu, Screen, plain, screen
from bot.ui.screens.paging import paging
from bot.ui.screens.score_sheet import how_it_counted
from bot.ui.voice import Voice
from bot.ui.wording import length_of, moment, small


def history(user_id: int, games: list[PastGame], page: int, *, more: bool) -> Screen:
    if not games:
        return plain(f"<@{user_id}> has no finished games here.")
    choices = tuple(Choice(f"Game {game.sitting.id}", str(game.sitting.id)) for game in games)
    return screen(
        f"### Past games of <@{user_id}>",
        *map(_entry, games),
        Menu(control(Verb.SHEET), "Open a score sheet", choices),
        paging(lambda to: control(Verb.HISTORY, user_id, to), page, more=more),
    )


def _entry(game: PastGame) -> str:
    sitting, voice = game.sitting, Voice(game.sitting)
    winner = f": {voice.names(game.winners)} won" if game.winners else ""
    terms = f"{sitting.rules.title()}, {length_of(sitting.deal_limit)}. {voice.names(SEATS)}."
    return f"**Game {sitting.id}**, {moment(sitting.opened_at, 'd')}{winner}\n" + small(
        f"{terms} {how_it_counted(sitting)}"
    )
