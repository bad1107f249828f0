from dataclasses import replace
from itertools import pairwise

import pytest

from bot.pictures import (
    deck,
    face_up,
)
from bot.pictures.scenes import SceneTrick
from tests.pictures.examples import (
    FACE_UP,
    HANDS,
    TWENTY,
    changed,
)
from tests.pictures.looking import where_changed

SEATS = range(3)


@pytest.mark.parametrize("seat", SEATS)
def test_a_name_a_played_card_and_its_win_are_in_their_seats_row(seat):
    plays = ((seat, HANDS[seat][5]),)
    played, won = (replace(FACE_UP, trick=SceneTrick(plays, winner)) for winner in (None, seat))
    for before, after in ((FACE_UP, changed(FACE_UP, seat, name="Robin")), (FACE_UP, played), (played, won)):
        assert int(where_changed(before, after)[1] * 4) == seat


@pytest.mark.parametrize("played", TWENTY)
def test_no_rank_is_covered_among_twenty(played):
    row = face_up.layout(replace(FACE_UP, trick=SceneTrick(((0, played),))), TWENTY, 0)
    assert all(laid.left + laid.size.strip <= cover.left - deck.FRAME * cover.framed for laid, cover in pairwise(row))
