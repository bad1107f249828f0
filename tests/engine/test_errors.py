import pytest

from bot.cli import faults
from bot.engine.cards import DECK
from bot.engine.errors import Illegality, IllegalMove
from bot.engine.records import Fault
from bot.text import move_errors
from bot.text.catalogue import Catalogue


def test_every_reason_has_its_sentence():
    assert (set(move_errors.SENTENCES), set(faults.SENTENCES)) == (set(Illegality), set(Fault))


@pytest.mark.parametrize(("count", "words"), [(1, "1 card, not 3"), (2, "2 cards, not 3")])
def test_a_count_picks_the_singular_or_the_plural(count, words):
    assert words in move_errors.move_error_sentence(
        Catalogue(), IllegalMove(Illegality.GIVE_COUNT, count=count, given=3)
    )


def test_a_traceback_shows_no_card():
    assert repr(IllegalMove(Illegality.NOT_HELD, card=DECK[0])) == "IllegalMove('NOT_HELD')"
