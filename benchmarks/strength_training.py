"""Learns the weights of the search's instinct by self-play: `python -m benchmarks.strength_training`.

At each turn of a practice deal every distinct card is played out to the end, and the weights move toward the cards
that took the most tricks. The weights see one seat's knowledge only, so they learn what pays on average.
"""

import argparse
import random
from math import exp, log, sqrt

import numpy as np
from numpy.typing import NDArray

from bot.computer.bits import CARDS, lowest
from bot.computer.hands import best_discards, best_trump
from bot.computer.search import instinct
from bot.computer.search.compiling import compiled, inner
from bot.computer.search.instinct import Weights, appeal, play_out, traits
from bot.computer.search.position import BASE, Contract, Position, after, distinct, hand_of, opening, unseen
from bot.engine.deal import KITTY, TRICKS

ROUNDS = 10
FIRST_RATE, LAST_RATE = 0.35, 0.08
# In tricks: a card that is worse by this much ends up e times less likely. It keeps every card in play.
TEMPERATURE = 0.015
DAMPING = 0.5  # keeps the first few sightings of a rare trait from throwing its weight far


@inner
def _practice_deal(deck: NDArray[np.int64]) -> Position:
    """Seat 0 is the Sergeant Major. Half the deals see the kitty before discarding, and half after."""
    for place in range(len(deck) - 1):
        other = random.randrange(place, len(deck))
        deck[place], deck[other] = deck[other], deck[place]
    major = second = third = kitty = 0
    for place in range(TRICKS):
        major |= 1 << deck[place]
        second |= 1 << deck[TRICKS + place]
        third |= 1 << deck[2 * TRICKS + place]
    for place in range(KITTY):
        kitty |= 1 << deck[3 * TRICKS + place]
    seen = major | kitty if random.random() < 0.5 else major
    trump = best_trump(seen)
    discards = best_discards(seen, trump)
    return opening(Contract(0, trump, discards), ((major | kitty) ^ discards, second, third), random.randrange(3))


@inner
def _learn_from(at: Position, weights: Weights, squares: Weights, notes: NDArray[np.float64], rate: float) -> int:
    """One step of policy gradient, with Adagrad's step sizes. Returns a card drawn from the policy."""
    cards = distinct(at, unseen(at))
    if not cards & cards - 1:
        return lowest(cards)
    options, total, mean = 0, 0.0, 0.0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        second, first = divmod(play_out(weights, after(at, card)), BASE)
        odds = exp(appeal(weights, at, card))
        worth = (first, second, TRICKS - first - second)[at.seat] - TEMPERATURE * log(odds)
        notes[options, 0], notes[options, 1], notes[options, 2] = card, odds, worth
        options, total, mean = options + 1, total + odds, mean + odds * worth
    drawn, draw = int(notes[0, 0]), random.random() * total
    for option in range(options):
        card, odds = int(notes[option, 0]), notes[option, 1]
        slope = odds / total * (notes[option, 2] - mean / total)
        for trait in traits(at, card):
            squares[trait] += slope * slope
            weights[trait] += rate * slope / sqrt(squares[trait])
        if draw >= 0:
            drawn = card
        draw -= odds
    return drawn


@compiled
def _practise(
    weights: Weights,
    squares: Weights,
    deck: NDArray[np.int64],
    notes: NDArray[np.float64],
    deals: int,
    rate: float,
    seed: int,
) -> None:
    random.seed(seed)
    for _ in range(deals):
        at = _practice_deal(deck)
        while hand_of(at):
            at = after(at, _learn_from(at, weights, squares, notes, rate))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=500_000)
    deals = parser.parse_args().deals
    weights = np.zeros(instinct.SITUATIONS * instinct.PER_SITUATION, np.float32)
    squares = np.full_like(weights, DAMPING)
    for seed, rate in enumerate(np.geomspace(FIRST_RATE, LAST_RATE, ROUNDS)):
        _practise(weights, squares, np.array(list(CARDS)), np.zeros((TRICKS, 3)), deals // ROUNDS, rate, seed)
        print(f"{(seed + 1) * (deals // ROUNDS):,} deals", flush=True)
    np.savez_compressed(instinct.WEIGHTS_FILE, steps=np.round(weights * instinct.STEPS_PER_UNIT).astype(np.int16))


if __name__ == "__main__":
    main()
