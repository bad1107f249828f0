"""How quick, fair and steady the coach's review is: `python -m benchmarks.review`."""

import argparse
import time
from collections.abc import Iterator
from itertools import count, islice
from random import Random
from statistics import fmean

import numpy as np

from benchmarks.strength_table import computer, is_forced, played
from bot.computer.advice import advise
from bot.computer.players import warm_up
from bot.computer.review import Mistake, judge, review
from bot.computer.search.simulation import Simulation
from bot.engine.chance import random_move
from bot.engine.deal import SEATS
from bot.engine.game import Game
from bot.engine.moves import Move
from bot.engine.rules import rules_for
from bot.engine.view import View, view_of
from bot.model.levels import Level

Decisions = list[tuple[View, Move]]

RULES = ("auction", "classic")
BLUNDER = {"tricks": 0.4, "pluses": 0.15}
SCREENING_WORLDS = 200
REFERENCE_WORLDS = 30_000


def _deal(level: Level, number: int, seed: str) -> tuple[Decisions, bool]:
    """One seat's decisions against two `normal`, and whether it made its target.

    The rule sets take turns. The deal is a game's second, so that a classic one has an exchange.
    """
    rules, seat = rules_for(RULES[number % len(RULES)]), number % len(SEATS)
    normal, label = computer(Level.NORMAL), f"{seed} {level} {number}"
    players = [computer(level) if other == seat else normal for other in SEATS]
    game = played(Game(rules, 0, deal_limit=2), players, label)
    decisions = [
        (view_of(before, seat), move)
        for before, move in game.decisions(len(game.deals) - 1)
        if before.turn and before.turn.seat == seat
    ]
    return decisions, game.results[-1].pluses[seat]


def false_alarms(deals: int, seed: str) -> None:
    """On `hard`'s own deals. They also show whether a hint's chances come true."""
    flagged = unforced = 0
    forecasts = []
    for number in range(deals):
        decisions, made_it = _deal(Level.HARD, number, seed)
        choices = [(view, move) for view, move in decisions if not is_forced(view)]
        rng = Random(f"{seed} coach {number}")
        unforced += len(choices)
        flagged += sum(judge(view, move, rng) is not None for view, move in choices)
        forecasts += [(advise(view, rng).chance, made_it) for view, _ in choices[::5]]
    print(f"hard's own decisions flagged: {flagged} of {unforced} ({flagged / unforced:.1%}) in {deals} deals")
    for low, high in ((0, 0.3), (0.3, 0.7), (0.7, 1.01)):
        if band := [forecast for forecast in forecasts if low <= forecast[0] < high]:
            said, happened = map(fmean, zip(*band, strict=True))
            print(f"    {len(band)} hints that gave {said:.0%} on average came true {happened:.0%} of the time")


def _cost(simulation: Simulation, made: Move, rivals: list[Move], worlds: int, rng: Random) -> tuple[float, Move]:
    """What `made` scores less than the best of `rivals`, and which that is."""
    layouts, shares = simulation.worlds(worlds, rng)
    mine, *theirs = (float(shares @ simulation.payoffs(move, layouts)["score"]) for move in (made, *rivals))
    return max(theirs) - mine, rivals[int(np.argmax(theirs))]


def _planted(seed: str) -> Iterator[Decisions]:
    """Random moves that prove to be blunders, at most one a deal."""
    rng = Random(f"{seed} planting")
    for number in count():
        decisions, _ = _deal(Level.NORMAL, number, seed)
        for view, _ in rng.sample(decisions, len(decisions)):
            if is_forced(view):
                continue
            made, simulation, blunder = random_move(view, rng), Simulation(view), BLUNDER[view.rules.unit]
            rough, best = _cost(simulation, made, list(simulation.candidates), SCREENING_WORLDS, rng)
            if rough >= 0.8 * blunder and _cost(simulation, made, [best], REFERENCE_WORLDS, rng)[0] >= blunder:
                yield [(view, made)]
                break


def planted_blunders(blunders: int, seed: str) -> None:
    rng = Random(f"{seed} catching")
    caught = sum(bool(review(decisions, rng)) for decisions in islice(_planted(seed), blunders))
    print(f"planted blunders flagged: {caught} of {blunders}")


def steadiness(deals: int, seed: str) -> None:
    """On `easy`'s deals, which have the most mistakes and so take the longest."""
    seconds, agreed = [], []
    for number in range(deals):
        decisions, _ = _deal(Level.EASY, number, seed)
        reviews: list[list[Mistake]] = []
        for opinion in ("first", "second"):
            start = time.thread_time()
            reviews.append(review(decisions, Random(f"{seed} {opinion} {number}")))
            seconds.append(time.thread_time() - start)
        if any(reviews):
            first, second = ([mistake.move_number for mistake in mistakes[:1]] for mistakes in reviews)
            agreed.append(first == second)
    print(f"two seeds agree on the worst mistake: {sum(agreed)} of {len(agreed)} deals that have one, out of {deals}")
    print(f"one seat's review: mean {fmean(seconds):.2f} s, longest {max(seconds):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--seed", default="report", help="tune on any seed but the default")
    arguments = parser.parse_args()
    warm_up()
    false_alarms(arguments.deals, arguments.seed)
    planted_blunders(arguments.deals, arguments.seed)
    steadiness(arguments.deals // 2, arguments.seed)


if __name__ == "__main__":
    main()
