"""Fresh deals under every rule set and house rule, and the simulator run over many at once."""

from functools import cache
from itertools import product
from random import Random

import numpy as np
from numpy.typing import NDArray

from bot.computer.bits import CARDS, MISERE, lowest
from bot.computer.compiling import Floats, compiled
from bot.computer.learned.position import PLAY, Positions, distinct, hand_of, legal, target_of, unseen
from bot.computer.learned.reading import positions_in
from bot.computer.learned.simulator import carry_on, make
from bot.engine.chance import shuffled
from bot.engine.deal import SEATS, TRICKS
from bot.engine.exchange import trades_owed
from bot.engine.game import Game
from bot.engine.rules import RULE_SETS, rules_for
from bot.engine.ruleset import RuleSet
from bot.engine.view import view_of

Indexes = NDArray[np.int64]

HOUSE_RULE_ODDS = 0.3  # of each being changed, against 1
MANY_CONTRACTS_ODDS = 1.8  # a rule set with more contracts has more to learn
FIRST_DEALS = 0.3  # the share with no exchange
SCORE_SPREAD = 2.2  # of the last deal's scores, in tricks


@cache
def rule_mix() -> dict[RuleSet, float]:
    """Every rule set with every choice of house rules, and its share of the deals. No goal changes a deal's play."""
    odds = {}
    for name, plain in RULE_SETS.items():
        choices = {rule.name: rule.values for rule in plain.house_rules if not rule.is_number}
        mixes = [rules_for(name, dict(zip(choices, values, strict=True))) for values in product(*choices.values())]
        total = sum(HOUSE_RULE_ODDS ** len(rules.house) for rules in mixes)
        weight = MANY_CONTRACTS_ODDS if plain.each_trump_once else 1
        odds |= {rules: weight * HOUSE_RULE_ODDS ** len(rules.house) / total for rules in mixes}
    return {rules: each / sum(odds.values()) for rules, each in odds.items()}


@cache
def _undealt() -> Positions:
    games = [Game(rules, 0).after(shuffled(Random(0))) for rules in rule_mix()]
    positions = np.concatenate([positions_in(view_of(game, game.turn.seat)) for game in games if game.turn])
    positions["stages_done"] = 0
    return positions


def dealt(size: int, rng: np.random.Generator) -> Positions:
    """Each is at its first choice, at some point in a game: there may be trades owed, and contracts used."""
    mix = list(rule_mix())
    picks = rng.choice(len(mix), size, p=list(rule_mix().values()))
    positions = _undealt()[picks]
    decks = 1 << rng.permuted(np.tile(list(CARDS), (size, 1)), axis=1)
    hands = decks[:, : 3 * TRICKS].reshape(size, 3, TRICKS)
    positions["hands"], positions["kitty"] = hands.sum(axis=2), decks[:, 3 * TRICKS :].sum(axis=1)
    last_scores = np.rint(rng.normal(0, SCORE_SPREAD, (size, 2))).clip(-4, 4).astype(int).tolist()
    for number, (pick, (first, second)) in enumerate(zip(picks, last_scores, strict=True)):
        at, rules = positions[number], mix[pick]
        if rules.each_trump_once:
            at["face_down"] = hands[number, :, rules.first_look :].sum()
            at["trumps"] = (1 << rng.permutation(len(rules.trumps))[: rng.integers(len(rules.trumps)) + 1]).sum()
        if rules.exchange and rng.random() > FIRST_DEALS:
            owed = trades_owed((first, second, -first - second), rules.contract(int(at["major"])).targets)
            for packet, trade in enumerate(owed):
                at["givers"][packet], at["receivers"][packet], at["owed"][packet] = trade[:3]
        carry_on(at)
    return positions


@compiled
def make_all(positions: Positions, rows: Indexes, choices: Indexes) -> None:
    """Also plays any cards that are then forced, since they teach nothing."""
    for number in range(len(rows)):
        at = positions[rows[number]]
        make(at, choices[number])
        while at.stage == PLAY:
            cards = distinct(at, legal(at, hand_of(at)), unseen(at))
            if cards & cards - 1:
                break
            make(at, lowest(cards))


def margins(positions: Positions) -> Floats:
    """By seat, how far up or down it would end if the tricks to come were shared evenly."""
    found = np.empty((len(positions), len(SEATS)), "f4")
    _fill_margins(positions, found)
    return found


@compiled
def _fill_margins(positions: Positions, found: Floats) -> None:
    for row in range(len(positions)):
        at = positions[row]
        share = (TRICKS - at.taken[0] - at.taken[1] - at.taken[2]) / 3
        for seat in range(3):
            found[row, seat] = (at.taken[seat] + share - target_of(at, seat)) * (-1 if at.trump == MISERE else 1)
