from collections import Counter
from math import comb
from random import Random

import numpy as np
import pytest

from bot.computer.bits import SUITS, WHOLE_DECK, cards_in, count, pile_of, whole_suit
from bot.computer.learned.position import POSITION
from bot.computer.learned.reading import positions_in
from bot.computer.search.constraints import SPARE, Constraints, constraints_from
from bot.computer.search.sampler import COLUMNS, draw_layouts
from bot.computer.search.simulation import Simulation
from bot.engine.cards import of_suit
from bot.engine.deal import SEATS, left_of
from bot.engine.moves import Kind
from bot.engine.view import view_of
from tests.computer.tables import deal_by_normal, turns
from tests.support.marks import every_mix, seeds_for


def sampled(view, size=8):
    return Simulation(view).worlds(size, Random(view.move_count)).layouts[:, : SPARE + 1].tolist()


def games(rules):
    return [turn for seed in range(seeds_for(rules, 4)) for turn in turns(rules, seed)]


def drawn(constraints, size):
    layouts = np.empty((size, COLUMNS), np.int64)
    draw_layouts(constraints, np.zeros(1, POSITION)[0], 0, layouts, np.empty(size, "f4"))
    return layouts[:, 1 : SPARE + 1].tolist()


def bare_constraints(sizes, allowed):
    return Constraints(sizes, allowed, (0.0, 0.0), (0, 0), 0, False)


@every_mix
def test_hand_sizes_voids_and_own_cards_hold_in_every_world(rules):
    for game, view in games(rules):
        tricks = (*view.tricks, view.trick)
        played = pile_of(card for trick in tricks for card in trick.cards)
        voids = {(seat, t.cards[0].suit) for t in tricks for seat, card in t.plays if card.suit != t.cards[0].suit}
        for world in sampled(view):
            waiting = pile_of(card for trade in view.trades if not trade.got for card in trade.gave)
            world[view.seat] += waiting
            assert sum(world) + played == WHOLE_DECK
            assert sum(map(count, world)) + count(played) == 52
            assert not any(of_suit(cards_in(world[seat]), suit) for seat, suit in voids)
            assert world[SPARE] == pile_of(view.discards) or not view.discards
            if view.turn.kind is Kind.GIVE or view.face_down:
                assert list(map(count, world)) == [16, 16, 16, 4]
                assert set(view.hand) <= set(cards_in(world[view.seat]))
            else:
                assert world[view.seat] == pile_of(view.hand)
                assert [count(world[seat]) for seat in SEATS] == [len(hand) for hand in game.deal.hands]


@every_mix
def test_the_constraints_never_rule_out_the_truth(rules):
    for seed in range(seeds_for(rules, 15)):
        for game, view in turns(rules, seed, deals=4)[::3]:
            if view.turn.kind is not Kind.GIVE and not view.face_down:
                deal = game.deal
                spare = deal.discards if deal.kitty_taken else deal.kitty
                truth = (
                    deal.hands[left_of(view.seat)],
                    deal.hands[left_of(view.seat, 2)],
                    set(spare) - set(view.discards),
                )
                for pile, allowed in zip(truth, constraints_from(view, positions_in(view)[-1]).allowed, strict=True):
                    assert pile_of(pile) & ~allowed == 0


def test_traded_and_shown_cards_hold_in_every_world():
    checked = Counter()
    for _, view in (turn for seed in range(12) for turn in turns("classic", seed, deals=4)):
        if view.turn.kind is not Kind.PLAY or view.tricks:
            continue
        on_table = pile_of(view.trick.cards)
        for trade in (trade for trade in view.trades if trade.got):
            gave, got, shown = (pile_of(cards) & ~on_table for cards in (trade.gave, trade.got, trade.shown))
            for world in sampled(view):
                # The dealer may have discarded a card that it was given.
                once_held = [world[seat] | world[SPARE] * (seat == view.dealer) for seat in SEATS]
                if view.seat == trade.receiver:
                    checked["returned"] += 1
                    assert got & ~once_held[trade.giver] == 0
                    continue
                checked["shown"] += bool(shown)
                assert shown & ~world[trade.receiver] == 0
                for card in cards_in(once_held[trade.receiver] & ~shown):
                    assert all(card.rank < back.rank for back in of_suit(trade.got, card.suit))
                if trade is view.trades[-1]:
                    checked["kept"] += bool(gave & ~got)
                    assert gave & ~got & ~once_held[trade.receiver] == 0
    assert min(checked[what] for what in ("returned", "shown", "kept")) > 0


def test_with_nothing_to_go_on_every_layout_is_equally_likely():
    six_cards = 0b111111
    tally = Counter(map(tuple, drawn(bare_constraints((2, 2, 2), (six_cards,) * 3), 45_000)))
    assert len(tally) == comb(6, 2) * comb(4, 2)
    assert all(400 < times < 600 for times in tally.values())


@pytest.mark.parametrize(
    ("sizes", "allowed"),
    [((1, 1, 1), (0b011, 0b110, 0b101)), ((1, 1, 0), (0b11, 0b11, 0b11))],
    ids=["no swap is allowed", "one card each"],
)
def test_the_walk_reaches_both_of_two_layouts(sizes, allowed):
    tally = Counter(map(tuple, drawn(bare_constraints(sizes, allowed), 2000)))
    assert len(tally) == 2
    assert min(tally.values()) > 900


def test_a_defender_expects_long_trumps_and_low_discards():
    game = next(game for game, move in deal_by_normal("classic", 0).decisions(0) if move.kind is Kind.PLAY)
    view = view_of(game, 1)
    trumps = whole_suit(SUITS.index(view.trump))
    worlds = sampled(view, 500)
    assert sum(count(world[0] & trumps) for world in worlds) > 1.5 * sum(count(world[2] & trumps) for world in worlds)
    assert np.mean([card.rank for world in worlds for card in cards_in(world[SPARE])]) < 6.5
