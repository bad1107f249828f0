"""Cards that a card player would call blunders. Most come from deals in which `hard` once played them."""

from dataclasses import replace
from random import Random

import pytest

from bot.computer.players import choose
from bot.computer.search.simulation import Simulation
from bot.engine.cards import Suit, of_suit, without
from bot.engine.game import Game
from bot.engine.moves import Bid, Kind, Pass, Trump
from bot.engine.rules import rules_for
from bot.engine.tricks import winners_among
from bot.engine.view import view_of
from bot.model.levels import Level
from tests.computer.tables import KING_UNDER_ACE, position, turns
from tests.support.games import after, cards, deck_with

EIGHT_CLUBS = [
    "JS TS 9S AH QH 9H 8H 7H 3H 2H KD 8D 6D 5D 2D AC",
    "KS QS 8S 7S 4S 3S KH JH 5H 4H QD 9D JC TC 9C 4C",
    "AS TH AD JD TD 7D 4D 3D KC QC 8C 7C 6C 5C 3C 2C",
]
# The three hands, trump, the plays so far, and the cards that are sound.
POSITIONS = {
    "the last seat ruffs with its lowest trump": (EIGHT_CLUBS, "C", "KS AS 9S TD 2D QD QS TH TS 9D JD KD AH 4H", "2C"),
    "the second seat ruffs low or throws a loser when the third may overruff": (
        EIGHT_CLUBS,
        "C",
        "KS AS 9S TD 2D QD QS TH TS 9D JD KD AH 4H 5C 6C AC 4C 5D 9C 3D 8S",
        "2C 4D",
    ),
    "no jack under a queen": (
        [
            "AS KS TS 9S 6S 4S 3S 2S TH 9H 7H 3H KC QC 8C 4C",
            "8S AH QH JH 8H 6H 4H 2H AD KD 6D 4D 3D JC 9C 7C",
            "QS JS 7S 5S KH 5H QD JD 9D 8D 5D 2D AC TC 6C 3C",
        ],
        "S",
        "KD 2D 2S KS 8S 5S AS 8H 7S TS 2H JS AC 4C 7C 3C QC",
        "9C",
    ),
    "no trump honour under a king": (
        [
            "TS 9S 8S 7S 6S 5S 4S 2S KH 3H 2H 9D 7D 6D QC 7C",
            "AS KS AH QH JH TH 9H 8H 5H KD QD JD TD 8D JC 4C",
            "QS JS 3S 7H 6H 4H AD 4D 2D AC KC TC 9C 6C 5C 3C",
        ],
        "S",
        "AH 6H 2H QH 4H KH 2S KS",
        "3S",
    ),
    "no ten thrown for nothing": (
        [
            "TS 4S QH 8H 7H 6H 4H 2H AD KD QD JD 8D 7D 4D QC",
            "QS 5S 2S AH KH JH TH 9H 5H 9D 6D 5D AC KC TC 3C",
            "AS KS JS 9S 8S 7S 3H TD 3D 2D JC 8C 7C 6C 4C 2C",
        ],
        "H",
        "KH 3H 2H AH 2C 4H KC 6C QC AC 4C 6H QH 5H 2D JD 5D",
        "3D 2D",
    ),
    "a queen and jack are not split under a king": (
        [
            "JH 9H 8H 5H AD QD 9D 8D 6D 3D 2D TC 9C 5C 3C 2C",
            "KS JS 9S 8S 6S 5S 3S KH QH TH 4H KD 7D QC JC 4C",
            "AS QS TS 7S 4S 2S AH 7H 6H JD TD AC KC 8C 7C 6C",
        ],
        "S",
        "8S AS 2D AH 5H 4H KC 2C",
        "4C",
    ),
    "no high card under a ruff": (
        [
            "AS QS 8S 7S 6S AH QH KD 9D 8D AC QC TC 7C 6C 5C",
            "TS 9S 5S 2S 9H 6H 5H 4H JD 6D 5D 3D JC 9C 3C 2C",
            "KS JS 4S 3S KH JH TH 2H AD QD TD 7D 2D KC 8C 4C",
        ],
        "C",
        "4H TH QH AC 2C 4C AS 5S 3S AH 5H 2H 5C 9C KC AD 8D 3D KS 6S 9S JH 6C",
        "6H",
    ),
    "a void seat throws a small card": (
        [
            "AS KS TS 9S 6S 4S 3S 2S TH 9H 7H 3H KC QC 8C 4C",
            "8S AH QH JH 8H 6H 4H 2H AD KD 6D 4D 3D JC 9C 7C",
            "QS JS 7S 5S KH 5H QD JD 9D 8D 5D 2D AC TC 6C 3C",
        ],
        "S",
        "KD 2D 2S KS 8S 5S AS",
        "2H 3D 4H 4D",
    ),
    "no king under an ace": (*KING_UNDER_ACE, "3H"),
}
SOUND_LEVELS = [Level.NORMAL, Level.HARD]


@pytest.mark.parametrize("level", SOUND_LEVELS)
@pytest.mark.parametrize("name", POSITIONS)
def test_a_sound_card_is_played(name, level):
    *deal, sound = POSITIONS[name]
    for seed in range(3):
        assert choose(position(*deal), level, Random(seed)).card in cards(sound)


@pytest.mark.parametrize("totals", [(0, 0, 0), (4, 0, 0), (0, 4, 0), (0, 0, 4)])
def test_with_its_target_made_hard_still_keeps_a_master(totals):
    hands = [
        "AS KS QS JS TS 9S 8S 7S 4H 3H 2H 4D 3D 2D 3C 2C",
        "6S 5S 4S JH TH 9H 8H AD QD JD TD 9D AC KC QC JC",
        "AH KH QH 7H 6H 5H KD 8D 7D 6D TC 9C 8C 7C 6C 5C",
    ]
    view = position(hands, "S", "AD 7D 2D JH QH 2H KH 3H 8H AH 4H 9H 7H 7S TH AS 4S", rules_for("auction"))
    assert view.needed(view.seat) == 0
    for seed in range(3):
        assert str(choose(replace(view, totals=totals), Level.HARD, Random(seed)).card) != "KD"


def test_hard_does_not_ruff_high_when_an_overruff_is_remote():
    hands = [
        "AS KS JS 7S 2S AH TH 9H 5H 3H 2H 3D AC KC TC 4C",
        "QS TS 9S 8S 5S KH QH JH 8H 6H AD JD 6D 5D 2D QC",
        "6S 4S 3S 7H 4H KD QD TD 9D 7D JC 8C 7C 6C 5C 3C",
    ]
    view = position(
        hands, "H", "AD 7D 3D 8S 3S JS AH 6H 4H KC QC 3C KS 5S 4S AC", rules_for("classic", {"duty": "beat"})
    )
    assert {str(choose(view, Level.HARD, Random(seed)).card) for seed in range(3)} == {"8H"}


@pytest.mark.parametrize("rules", ["auction", "polish"])
def test_hard_weighs_no_losing_card_but_the_thriftiest_of_its_suit(rules):
    weighed = 0
    for _, view in turns(rules, 3, deals=18):
        for move, chance in Simulation(view).candidates.items() if view.trick.cards else ():
            winners = winners_among(view.legal_cards, view.trick.cards, view.trump_suit)
            if chance and move.card not in winners:
                losers = without(of_suit(view.legal_cards, move.card.suit), winners)
                assert move.card == losers[-1 if view.wants_tricks else 0]
                weighed += 1
    assert weighed > 100


@pytest.mark.parametrize(("level", "tricks"), [(Level.NORMAL, 11), (Level.HARD, 16)])
def test_a_fine_hand_bids_high_keeps_its_winners_and_names_its_long_suit(level, tricks):
    fine = "AH KH QH 9H 7H 5H 3H AS KS 8S AD 4D 2D 6C 5C 3C"
    game = after(Game(rules_for("auction"), 2), deck_with(fine, kitty="2S 7D 8C 9C"))
    moves = []
    for _ in range(3):
        moves.append(choose(view_of(game, 0), level, Random(0)))
        game = game.after(moves[-1])
        while game.turn.kind is Kind.BID:
            game = game.after(Pass())
    bid, discard, trump = moves
    assert (bid, trump) == (Bid(tricks), Trump(Suit.HEARTS))
    assert not set(discard.cards) & set(cards("AH KH QH 9H 7H 5H 3H AS KS AD"))


@pytest.mark.parametrize("level", SOUND_LEVELS)
def test_the_dealer_outbids_its_right_sooner_than_take_the_five(level):
    middling = deck_with("KS 7S 4S AH 8H 5H 3H 2H QD JD 4D 2D 9C 7C 5C 3C")
    game = after(Game(rules_for("auction"), 0), middling, "pass", "bid 8")
    assert choose(view_of(game, 0), level, Random(0)) == Bid(9)


@pytest.mark.parametrize("level", SOUND_LEVELS)
def test_a_flat_hand_with_two_aces_leaves_the_kitty_to_its_left_and_takes_the_three(level):
    flat = deck_with("AS 7S 4S 2S AH 8H 5H 3H KD 6D 4D 2D 9C 7C 5C 3C")
    game = after(Game(rules_for("auction"), 0), flat, "bid 8", "pass")
    assert choose(view_of(game, 0), level, Random(0)) == Pass()
