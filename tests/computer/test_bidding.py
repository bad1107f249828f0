from collections import defaultdict
from random import Random
from statistics import fmean

import pytest

from bot.computer.learned.reading import positions_in
from bot.computer.players import choose
from bot.computer.search.constraints import constraints_from
from bot.engine.cards import TEN
from bot.engine.chance import shuffled
from bot.engine.game import Game
from bot.engine.moves import Bid, Pass
from bot.engine.rules import rules_for
from bot.engine.view import view_of
from bot.model.levels import Level
from tests.support.games import after

DEALT = [Game(rules_for("auction"), 0).after(shuffled(Random(seed))) for seed in range(300)]


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
@pytest.mark.parametrize("first_call", [None, "pass", "bid 8", "bid 12", "bid 15"])
def test_the_dealer_always_gets_a_call(level, first_call):
    rng = Random(0)
    for game in DEALT:
        game = after(game, first_call or choose(view_of(game, 1), level, rng))
        assert game.after(choose(view_of(game, 2), level, rng)).turn.bids


def test_a_better_hand_opens_a_little_higher():
    points = defaultdict(list)
    for game in DEALT:
        view = view_of(game, 1)
        points[choose(view, Level.NORMAL, Random(0))].append(sum(max(card.rank - TEN, 0) for card in view.hand))
    means = [fmean(points[call]) for call in (Pass(), *map(Bid, range(8, 12)))]
    assert means == sorted(means)
    assert set(points) <= {Pass(), *map(Bid, range(8, 13))}


def test_hard_expects_more_high_cards_behind_a_higher_bid():
    calls = ("pass", "bid 8", "bid 10", "bid 12")
    views = [view_of(after(DEALT[0], call), 2) for call in calls]
    biases = [constraints_from(view, positions_in(view)[-1]).biases[1] for view in views]
    assert biases == sorted(set(biases))
