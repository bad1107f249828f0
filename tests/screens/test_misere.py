"""Misère is always explained, and its limits are never written as targets are."""

import re
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from bot.engine.chance import random_move
from bot.engine.deal import SEATS
from bot.engine.view import view_of
from bot.model.coaching import DealReview
from bot.model.panel import PanelExtras
from bot.model.preferences import CardStyle, Preferences
from bot.model.refusals import Refusal, Why
from bot.model.scores import Scores, ScoreSheet
from bot.model.table import Status
from bot.screens.coach.review import review_page
from bot.screens.screen import Picture
from bot.screens.table.board import board, old_board
from bot.screens.table.panel import old_panel, panel
from bot.screens.table.score_sheet import game_over
from bot.text.formatter import Formatter
from tests.support.games import after, deck_with, following
from tests.support.screens import state_of, text_in

STATE = state_of("polish")
DEALT = replace(following("polish", (0, 0, 0), deck_with()), results=())
AS_A_TARGET = re.compile(r"\d/\d|\d of [358]\b|you need|target made")


@cache
def misere_deal():
    """Every position of one deal of misère, and last the game once that deal is over."""
    games, rng = [after(DEALT, "trump misere")], Random(0)
    while games[-1].turn:
        games.append(games[-1].after(random_move(view_of(games[-1], games[-1].turn.seat), rng)))
    return games


def all_words_in(screen):
    pictures = [part for part in screen.parts if isinstance(part, Picture)]
    return "\n".join([text_in(screen), *(f"{each.alt}\n{each.instead()}" for each in pictures)])


@pytest.mark.parametrize("style", CardStyle)
def test_every_panel_of_a_misere_explains_it_even_to_someone_whose_tips_have_stopped(style):
    t, state = Formatter(Preferences(style=style)), STATE.with_player(2, away=True)
    for game in misere_deal()[:-1]:
        for seat in SEATS:
            shown = panel(t, view_of(game, seat), state, PanelExtras(Refusal(Why.STALE_CHOICE)), tip=False)
            assert "**Misère: win as few tricks as you can.**" in text_in(shown)


def test_whoever_may_choose_misere_is_told_what_it_is():
    shown = panel(Formatter(), view_of(DEALT, DEALT.turn.seat), STATE, PanelExtras(), tip=False)
    assert "Misère: win as few tricks as you can." in text_in(shown)


@pytest.mark.parametrize("style", CardStyle)
def test_no_screen_writes_a_limit_as_a_target(style):
    t = Formatter(Preferences(style=style))
    playing, over = misere_deal()[20], misere_deal()[-1]
    sheet = ScoreSheet(replace(STATE, status=Status.ENDED), over.results, over.totals, Scores((), ()))
    review = DealReview(STATE, 0, 1, over.deals[0], over.results[0], 0, 1, None, (5.3,) * 3)
    screens = [
        *(panel(t, view_of(playing, seat), STATE, PanelExtras()) for seat in SEATS),
        board(t, view_of(playing, None), STATE),
        old_panel(t, view_of(over, 0), STATE, 1, PanelExtras(), None),
        old_board(t, view_of(over, None), STATE, 1, None),
        game_over(t, sheet),
        *(review_page(t, review, page) for page in (0, 5)),
    ]
    for words in map(all_words_in, screens):
        assert not AS_A_TARGET.search(words), words
        assert re.search(r"\(max\s8\)|at most 8", words), words
