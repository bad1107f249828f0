from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.cards import DECK, Suit, in_order, of_suit
from bot.pictures import (
    deck,
    felt,
    hand,
    palette,
)
from bot.pictures import trick as tricks
from bot.pictures.scenes import Hand, SceneContract
from tests.pictures.examples import (
    BIDDING,
    HANDS,
    TWENTY,
)
from tests.pictures.looking import plain_changes


@pytest.mark.parametrize("size", [*tricks.CARD_SIZES, *hand.CARD_SIZES, deck.SMALL])
def test_all_52_cards_differ_in_the_strip_that_is_never_covered(size):
    assert len({deck.face(card, size).pixels[:, : size.strip].tobytes() for card in DECK}) == 52


@pytest.mark.parametrize("wash", palette.WASHES)
@pytest.mark.parametrize("size", [*tricks.CARD_SIZES, hand.CARD_SIZES[0].uncovered, deck.SMALL])
def test_a_wash_tints_every_colour_of_a_card_and_nothing_round_it(size, wash):
    colours = np.array(palette.COLOURS)
    tinted = np.array([palette.washed(colour, wash) for colour in palette.COLOURS])
    for card in DECK:
        face = deck.face(card, size)
        washed, on_the_card = face.washed(wash).pixels, face.clear == 0
        assert (colours[washed[on_the_card]] == tinted[face.pixels[on_the_card]]).all()
        assert not washed[~on_the_card].any()


@pytest.mark.parametrize("size", [*hand.CARD_SIZES, deck.SMALL])
def test_every_rank_is_printed_at_full_height_however_narrow_the_strip(size):
    for card in DECK:
        upper_half = deck.face(card, size).pixels[size.radius : size.radius + size.rank // 2, 3 : size.strip]
        assert (upper_half == palette.entry(palette.INKS[card.suit])).sum() >= 20


@settings(derandomize=True, deadline=None)
@given(st.sets(st.sampled_from(DECK), min_size=1, max_size=20).map(in_order))
def test_no_rank_is_covered_or_off_the_felt(cards):
    row = hand.layout(Hand(cards), None)
    assert tuple(laid.card for laid in row) == cards
    assert all(laid.left + laid.size.strip <= cover.left for laid, cover in combinations(row, 2))
    assert row[0].left >= felt.MARGIN
    assert row[-1].left + row[-1].size.width <= felt.WIDTH - felt.MARGIN


def test_legal_cards_stand_up_and_the_rest_are_dimmed():
    hearts = of_suit(HANDS[0], Suit.HEARTS)
    waiting = hand.layout(Hand(HANDS[0]), None)
    assert {laid.wash for laid in waiting} == {palette.WHITE}
    for before, after in zip(waiting, hand.layout(Hand(HANDS[0], hearts), None), strict=True):
        assert (after.top < before.top) == (after.card in hearts) != (after.wash == palette.DIM_WASH)


def test_each_mark_on_a_card_of_twenty_differs_from_the_others_without_colour():
    plain, first = replace(BIDDING, hand=Hand(TWENTY)), TWENTY[:1]
    marked = [replace(plain, hand=Hand(TWENTY, **{mark: first})) for mark in ("legal", "new", "picked")]
    trump = replace(plain, contract=SceneContract("", first[0].suit))
    for one, other in combinations([plain, trump, *marked], 2):
        assert plain_changes(one, other)[200:, :22].sum() >= 10
