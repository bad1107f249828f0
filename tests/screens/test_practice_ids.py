import pytest

from bot.engine.cards import DECK, Suit
from bot.engine.moves import Discard, Give, Play, Trump
from bot.model.practice import Lesson
from bot.screens.coach.practice_ids import is_practice, lesson_key, read_key, retry_key
from bot.screens.controls import Verb, control
from tests.support.games import played_out
from tests.support.marks import every_mix


@every_mix
def test_any_stretch_of_a_deal_is_read_back_from_its_key(rules):
    for deal in played_out(rules, 0, deals=2).deals:
        for stretch in (deal.moves[1:], deal.moves[1:3], deal.moves[2:9], ()):
            assert read_key(retry_key(12, stretch)) == (12, stretch)


@pytest.mark.parametrize("lesson", Lesson)
def test_a_key_is_never_taken_for_a_games_number(lesson):
    assert read_key(lesson_key(lesson)) is lesson
    assert [is_practice(key) for key in (lesson_key(lesson), retry_key(12, ()), "12")] == [True, True, False]


def test_the_longest_ids_fit():
    """Someone took all 16 tricks with a target of 2. The last trick needs no button."""
    packets, game = [Give(DECK[:9]), Give(DECK[:5])], 2**31 - 1
    last_choice = [*packets, Trump(Suit.CLUBS), Discard(DECK[:4]), *map(Play, DECK[:44])]
    assert len(control(Verb.MOVE, retry_key(game, last_choice), 99_999, Play(DECK[0]))) <= 100
    assert len(control(Verb.MOVE, retry_key(game, packets[1:]), 99_999, packets[0])) <= 100
