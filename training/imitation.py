"""Teaches the quick network to copy the cards of `normal` and of the learned player."""

from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from bot.computer.bits import NUMBERS, count, lowest, pile_of
from bot.computer.compiling import Floats, compiled
from bot.computer.learned.observation import observed
from bot.computer.learned.position import PLAY, Positions, distinct, hand_of, legal, unseen
from bot.computer.learned.quick import PLAIN, ROWS, SHARP, SITUATIONS, WIDTH, rows_for
from bot.computer.learned.reading import positions_in
from bot.computer.learned.simulator import NAME
from bot.computer.normal import normal_move
from bot.engine.chance import random_move, shuffled
from bot.engine.deal import SEATS
from bot.engine.game import Game
from bot.engine.moves import Play
from bot.engine.view import view_of
from training.dealing import Indexes, dealt, rule_mix
from training.models import Network, QuickNetwork, blank_cards
from training.self_play import BATCH_DEALS, rounds

NORMAL_SHARE = 0.1  # of the deals: the engine is slow, and rules of thumb are soon learnt
# In those, some moves are made at random, so that `normal` is also seen where other players lead it.
STRAY_CARDS, STRAY_CONTRACTS = 0.15, 0.7
PASSES = 3
SLICE = 2048  # choices
LEARNING_RATE = 0.01


Lesson = tuple[Positions, Floats]  # and in each, the teacher's chance of playing each card


class Slice(NamedTuple):
    """A row for each card that could be played, at each of some choices."""

    style: int
    rows: Tensor
    chances: Tensor
    choices: Tensor  # which the card belongs to


def copied(network: Network, deals: int, seed: int) -> Floats:
    """The quick network's rows, by situation."""
    torch.manual_seed(seed)
    rng, engine_rng, slices = np.random.default_rng(seed), Random(seed), []
    for _ in range(-(-deals // BATCH_DEALS)):
        slices += _slices(PLAIN, _of_normal(round(BATCH_DEALS * NORMAL_SHARE), engine_rng), rng)
        slices += _slices(SHARP, _of_network(network, rng), rng)
    return _fitted(slices, rng)


def _of_network(network: Network, rng: np.random.Generator) -> Lesson:
    played = list(rounds(network, dealt(BATCH_DEALS, rng)))
    positions = np.concatenate([each.positions for each in played])
    chances = torch.cat([each.log_chances for each in played]).exp().numpy()[positions["stage"] == PLAY]
    positions = positions[positions["stage"] == PLAY]
    by_card = np.zeros((len(positions), NAME), "f4")  # the last column is no card, and takes what is not on offer
    np.put_along_axis(by_card, observed(positions)[2], chances, axis=1)
    return positions, by_card


def _of_normal(deals: int, rng: Random) -> Lesson:
    positions, cards = [], []
    for rules in rng.choices(list(rule_mix()), list(rule_mix().values()), k=deals):
        game, hands = Game(rules, 0).after(shuffled(rng)), []
        while game.turn:
            move = normal_move(view := view_of(game, game.turn.seat))
            if isinstance(move, Play):
                hands.append([pile_of(view.hand) * (seat == view.seat) for seat in SEATS])
                cards.append(NUMBERS[move.card])
            strays = rng.random() < (STRAY_CONTRACTS if view.face_down else STRAY_CARDS * isinstance(move, Play))
            game = game.after(random_move(view, rng) if strays else move)
        positions.append(positions_in(view))
        positions[-1]["hands"], positions[-1]["discards"] = hands, pile_of(game.deals[0].discards)
    return np.concatenate(positions), np.eye(NAME, dtype="f4")[cards]


def _slices(style: int, lesson: Lesson, rng: np.random.Generator) -> list[Slice]:
    slices = []
    for picked in np.array_split(rng.permutation(len(lesson[0])), len(lesson[0]) // SLICE + 1):
        arrays = blank_cards(len(picked))
        size = _describe(lesson[0][picked], lesson[1][picked], *arrays)
        slices.append(Slice(style, *(torch.from_numpy(array[:size].copy()) for array in arrays)))
    return slices


@compiled
def _describe(positions: Positions, by_card: Floats, rows: Indexes, chances: Floats, choices: Indexes) -> int:
    """Of equal cards the lowest stands for all. Gives the number of rows filled."""
    row = -1
    for choice in range(len(positions)):
        at = positions[choice]
        hand, hidden = hand_of(at), unseen(at)
        cards = legal(at, hand)
        offered = distinct(at, cards, hidden)
        while cards and count(offered) > 1:
            card = lowest(cards)
            cards &= cards - 1
            if offered >> card & 1:
                row += 1
                choices[row] = choice
                for table, index in enumerate(rows_for(at, hand, hidden, card)):
                    rows[row, table] = index
            chances[row] += by_card[choice, card]
    return row + 1


def _fitted(slices: list[Slice], rng: np.random.Generator) -> Floats:
    network = QuickNetwork(torch.zeros(SITUATIONS, ROWS, WIDTH), 0.1 * torch.randn(ROWS, WIDTH))
    order = np.concatenate([rng.permutation(len(slices)) for _ in range(PASSES)])
    losses: dict[int, list[float]] = {PLAIN: [], SHARP: []}
    for step, number in enumerate(order):
        style, rows, chances, choices = slices[number]
        loss = -(chances * network(style, rows, choices)).sum() / chances.sum()
        network.descend(loss, LEARNING_RATE * (1 - step / len(order)))
        losses[style].append(loss.item())
    print(f"Copying: cross-entropy {fmean(losses[PLAIN][-50:]):.3f} plain, {fmean(losses[SHARP][-50:]):.3f} sharp")
    return network.weights()
