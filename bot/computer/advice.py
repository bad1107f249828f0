"""A hint: `hard`'s move, with figures that say why."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from bot.computer.hard import best_move
from bot.computer.search.simulation import Simulation, Worlds
from bot.engine.cards import NoSuit
from bot.engine.moves import Move, Trump
from bot.engine.view import View
from bot.model.coaching import Advice

WORLDS = 1500
# A gap too small to show in "7 deals of 10" or "5.2 tricks" teaches nothing.
VISIBLE_CHANCE = 0.1
VISIBLE_TRICKS = 0.2


class _Forecast(NamedTuple):
    move: Move
    target: int
    chance: float
    tricks: float
    margin: float


def advise(view: View, rng: Random) -> Advice:
    """The move is the one `hard` makes with the same `rng`."""
    move = best_move(simulation := Simulation(view), rng)
    # Fresh worlds: in those that chose the move, it looks a little better than it is.
    worlds = simulation.worlds(WORLDS, rng)
    best = _forecast(simulation, move, worlds)
    others = [_forecast(simulation, candidate, worlds) for candidate in simulation.candidates if candidate != move]
    wants_tricks = view.wants_tricks and move != Trump(NoSuit.MISERE)
    advice = Advice(move, best.target, best.chance, best.tricks, wants_tricks=wants_tricks)
    if not others:
        return advice
    other = _most_instructive(best, others)
    return replace(advice, other=other.move, other_chance=other.chance, other_tricks=other.tricks)


def _forecast(simulation: Simulation, move: Move, worlds: Worlds) -> _Forecast:
    payoffs, shares = simulation.payoffs(move, worlds.layouts), worlds.shares
    target = int(np.bincount(payoffs["target"].astype(int), shares).argmax())
    figures = payoffs["margin"] >= 0, payoffs["tricks"], payoffs["margin"]
    return _Forecast(move, target, *np.average(figures, axis=1, weights=shares).tolist())


def _most_instructive(best: _Forecast, others: list[_Forecast]) -> _Forecast:
    """The most tempting move that is visibly worse, or failing that the worst."""
    ranked = sorted(others, key=lambda other: (-other.chance, -other.margin))
    riskier = [other for other in ranked if other.chance <= best.chance - VISIBLE_CHANCE]
    poorer = [other for other in ranked if other.chance <= best.chance and other.margin <= best.margin - VISIBLE_TRICKS]
    return (riskier or poorer or ranked[-1:])[0]
