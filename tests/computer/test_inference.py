"""Weighing worlds, and telling an opponent's style from its cards."""

from random import Random

import numpy as np
import pytest

from bot.computer.bits import CARDS, pile_of
from bot.computer.compiling import compiled
from bot.computer.learned.network import weights
from bot.computer.learned.quick import LOOSE, PLAIN, SHARP, quick_card
from bot.computer.learned.reading import positions_in
from bot.computer.normal import normal_move
from bot.computer.search import simulation
from bot.computer.search.inference import MEMO_SHAPE, SHARES, weigh
from bot.computer.search.sampler import STYLE
from bot.engine.cards import NoSuit, Suit
from bot.engine.chance import shuffled
from bot.engine.deal import left_of
from bot.engine.game import Game
from bot.engine.moves import Kind, Trump
from bot.engine.rules import rules_for
from bot.engine.view import view_of
from tests.computer.tables import deal_by_normal, turns
from tests.support.games import played_out, rearranged
from tests.support.marks import every_mix


@every_mix
def test_remembered_odds_weigh_each_world_as_fresh_ones_do(rules, monkeypatch):
    compared = []

    def weigh_both_ways(quick, positions, layouts, memo, odds):
        alone = odds.copy()
        weigh(quick, positions, layouts, memo, odds)
        for world in range(-41, -1):
            weigh(quick, positions, layouts[[world]], np.zeros(MEMO_SHAPE), alone[world : world + 1])
            compared.append(np.array_equal(alone[world], odds[world]))

    monkeypatch.setattr(simulation, "weigh", weigh_both_ways)
    for _, view in turns(rules, 0, deals=1)[-44::4]:
        simulation.Simulation(view).worlds(400, Random(0))
    assert compared
    assert all(compared)


def share_of(style, game):
    """Late in the deal, how much the seat to play believes that the seat on its left has this style."""
    before = [before for before, move in game.decisions(0) if move.kind is Kind.PLAY][-9]
    seat = before.turn.seat
    layouts, shares = simulation.Simulation(view_of(before, seat)).worlds(200, Random(0))
    return shares[layouts[:, STYLE + left_of(seat)] == style].sum()


def test_play_by_rule_of_thumb_is_taken_for_plain():
    assert np.mean([share_of(PLAIN, deal_by_normal("classic", seed)) for seed in range(10)]) > 1.5 * SHARES[PLAIN]


def test_random_play_is_taken_for_loose():
    assert np.mean([share_of(LOOSE, played_out("classic", seed, deals=1)) for seed in range(10)]) > 1.5 * SHARES[LOOSE]


@pytest.mark.parametrize("contract", [Suit.HEARTS, *NoSuit])
def test_under_each_contract_the_cards_played_help_to_place_the_rest(contract, monkeypatch):
    positions = []
    for seed in range(12):
        game = Game(rules_for("polish"), 0).after(shuffled(Random(seed))).after(Trump(contract))
        while len(game.deal.tricks) < 8:
            game = game.after(normal_move(view_of(game, game.turn.seat)))
        positions.append(game)

    def misplaced(game):
        left = left_of(game.turn.seat)
        layouts, shares = simulation.Simulation(view_of(game, game.turn.seat)).worlds(300, Random(0))
        return shares @ np.bitwise_count(layouts[:, left] & ~pile_of(game.deal.hands[left]))

    inferring = sum(map(misplaced, positions))
    monkeypatch.setattr(simulation, "weigh", lambda *_: None)
    assert inferring < 0.95 * sum(map(misplaced, positions))


@every_mix
def test_a_rollout_plays_a_legal_card_without_looking_at_other_hands(rules):
    quick = weights()["copies"].ravel()

    def card(game, style):
        now = positions_in(view_of(game, game.turn.seat))[-1:]
        now["hands"], now["discards"] = list(map(pile_of, game.deal.hands)), pile_of(game.deal.discards)
        return CARDS[compiled_card(quick, now[0], style, 0)]

    for game, view in turns(rules, 4, deals=1)[-48::3]:
        for style in (PLAIN, SHARP):
            assert card(game, style) in view.legal_cards
            assert card(rearranged(game, view.seat, Random(0)), style) == card(game, style)


@compiled
def compiled_card(quick, at, style, noise):
    return quick_card(quick, at, style, noise)
