"""The fast simulator, and what the network is told of it, against the engine."""

import numpy as np
import pytest

from bot.computer.bits import CARDS, TRUMPS, cards_in, pile_of
from bot.computer.learned import position
from bot.computer.learned.observation import observed
from bot.computer.learned.reading import choices_in, positions_in
from bot.computer.learned.simulator import NAME, PASS, make
from bot.computer.normal import ruled_out
from bot.engine.deal import SEATS
from bot.engine.moves import Bid, Kind, Pass, Play, Trump
from bot.engine.view import view_of
from tests.support.games import played_out
from tests.support.marks import every_mix, seeds_for
from training.dealing import dealt, make_all, margins, rule_mix


def face_up(game):
    """At the start of a deal."""
    deal, now = game.deal, positions_in(view_of(game, game.turn.seat))[-1:]
    now["hands"], now["kitty"] = list(map(pile_of, deal.hands)), pile_of(deal.kitty)
    now["face_down"] = sum(pile_of(deal.hands[seat]) ^ pile_of(deal.first_look(seat)) for seat in SEATS)
    return now


def side_by_side(rules):
    """Randomly played deals: the engine's game before each move, and the simulator after the same moves."""
    for seed in range(seeds_for(rules, 6)):
        finished = played_out(rules, seed, deals=4)
        for index, result in enumerate(finished.results):
            steps = list(finished.decisions(index))
            now = face_up(steps[0][0])
            for game, move in steps:
                yield game, view_of(game, game.turn.seat), now
                for choice in choices_in(view_of(game, game.turn.seat), move):
                    make(now[0], choice)
            assert (now[0].stage, tuple(now[0].taken)) == (position.OVER, result.tricks)
            assert list(margins(now)[0]) == list(map(result.contract.margin, SEATS, result.tricks))


@every_mix
def test_the_simulator_keeps_step_with_the_engine(rules):
    for game, view, now in side_by_side(rules):
        at = now[0]
        assert (at.seat, at.stage) == (game.turn.seat, getattr(position, game.turn.kind.name))
        assert tuple(map(cards_in, at.hands.tolist())) == game.deal.hands
        assert np.array_equal(at.lacks | at.gone, ruled_out(view) | at.gone)
        if view.legal_cards:
            assert cards_in(int(position.legal(at, at.hands[at.seat]))) == view.legal_cards


@every_mix
def test_in_training_the_network_is_told_just_what_the_view_holds(rules):
    for _, view, now in side_by_side(rules):
        for simulated, read in zip(observed(now), observed(positions_in(view)[-1:]), strict=True):
            assert np.array_equal(simulated, read)


@every_mix
def test_every_option_is_legal(rules):
    for game, view, now in side_by_side(rules):
        options = [option for option in observed(now)[2][0].tolist() if option >= 0]
        assert len(options) == len(set(options)) > 0
        for option in options:
            if option >= PASS:
                game.after(Bid(option - PASS) if option > PASS else Pass())
            elif option >= NAME:
                game.after(Trump(TRUMPS[option - NAME]))
            elif view.turn.kind is Kind.PLAY:
                game.after(Play(CARDS[option]))
            else:
                assert CARDS[option] in view.legal_cards
        assert view.turn.kind is not Kind.TRUMP or len(options) == len(view.turn.trumps)


def test_training_deals_reach_every_rule_contract_and_stage():
    rng = np.random.default_rng(0)
    deals, stages = dealt(500, rng), set()
    while len(rows := np.flatnonzero(deals["stage"] != position.OVER)):
        stages.update(deals["stage"][rows])
        options = observed(deals[rows])[2]
        make_all(deals, rows, options[np.arange(len(rows)), (rng.random(options.shape) + (options >= 0)).argmax(1)])
    assert (len(stages), set(deals["trump"])) == (5, set(range(len(TRUMPS))))
    assert all(set(deals[rule]) == {0, 1} for rule in ("must_beat", "binding_bids", "may_decline", "in_pluses"))
    assert (deals["taken"].sum(1) == 16).all()
    assert not deals["hands"].any()
    assert sum(rule_mix().values()) == pytest.approx(1)
