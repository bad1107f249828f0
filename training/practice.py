"""Teaches a copy of the quick network to make the most of weaker opponents. It plays the searching seat's rollouts."""

import numpy as np
import torch

from bot.computer.bits import MISERE, count, lowest
from bot.computer.compiling import Floats, compiled
from bot.computer.learned.position import OVER, Positions, distinct, legal, unseen
from bot.computer.learned.quick import SHARP, STYLES, blended, quick_card, rows_for
from bot.computer.learned.simulator import play
from bot.computer.search.inference import SHARES
from bot.computer.search.rollouts import finish, prepare
from bot.computer.search.sampler import COLUMNS, NOISE, STYLE, Layouts
from bot.engine.deal import SEATS, TRICKS
from training.dealing import Indexes, dealt
from training.models import QuickNetwork, blank_cards

STEP_DEALS = 96  # each played from all three seats
LEARNING_RATE = 0.003
TEMPERATURE = 0.015  # in tricks: a card that is worse by this much ends up e times less likely


def practised(copies: Floats, deals: int, seed: int) -> Floats:
    """Policy gradient on tricks, with every card of each choice tried once in the deal as it lies."""
    rng, opponents, steps = np.random.default_rng(seed), blended(copies), -(-deals // STEP_DEALS)
    network, gains = QuickNetwork(torch.from_numpy(copies), torch.zeros(copies.shape[1:])), []
    for step in range(steps):
        positions = np.repeat(dealt(STEP_DEALS, rng), len(SEATS))
        layouts = np.zeros((len(positions), COLUMNS), np.int64)
        layouts[:, STYLE:NOISE] = rng.choice(len(STYLES), (len(positions), len(SEATS)), p=SHARES)
        layouts[:, NOISE] = rng.integers(1 << 63, size=len(positions))
        arrays = blank_cards(len(positions) * TRICKS)
        tables = opponents.ravel(), network.weights().ravel()
        size = _try_cards(tables, positions, positions[:1].copy(), layouts, *arrays)
        rows, tricks, choices = (torch.from_numpy(array[:size]) for array in arrays)
        log_chances = network(SHARP, rows, choices)
        worth = (log_chances.exp() * (tricks - TEMPERATURE * log_chances)).sum() / len(positions)
        network.descend(-worth, LEARNING_RATE * (1 - step / steps))
        signs = np.where(positions["trump"] == MISERE, -1, 1)
        gains.append(np.mean(signs * (positions["taken"].reshape(-1, 3, 3).diagonal(0, 1, 2).ravel() - TRICKS / 3)))
        if step % 500 == 499:
            print(f"Practice {step / steps:.0%}: {np.mean(gains[-500:]):+.3f} tricks a deal", flush=True)
    return network.weights()


@compiled
def _try_cards(
    tables: tuple[Floats, Floats],
    positions: Positions,
    trial: Positions,
    layouts: Layouts,
    rows: Indexes,
    tricks: Floats,
    choices: Indexes,
) -> int:
    """Gives the number of rows filled."""
    row = choice = 0
    for number in range(len(positions)):
        at, layout, seat = positions[number], layouts[number], number % 3
        layout[STYLE + seat] = SHARP
        prepare(at)
        while at.stage != OVER:
            hand, hidden = at.hands[at.seat], unseen(at)
            cards = distinct(at, legal(at, hand), hidden)
            if at.seat == seat and count(cards) > 1:
                while cards:
                    trial[0] = at
                    play(trial[0], lowest(cards))
                    finish(tables, trial[0], seat, layout)
                    tricks[row], choices[row] = trial[0].taken[seat] * (-1 if at.trump == MISERE else 1), choice
                    for table, index in enumerate(rows_for(at, hand, hidden, lowest(cards))):
                        rows[row, table] = index
                    row, cards = row + 1, cards & cards - 1
                choice += 1
            noise = layout[NOISE] * (at.seat != seat)
            play(at, quick_card(tables[int(at.seat == seat)], at, layout[STYLE + at.seat], noise))
    return row
