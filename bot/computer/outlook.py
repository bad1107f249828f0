"""Corrects the search's figures for a move to what comes true. `benchmarks/forecasts.py` fits the corrections."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.engine.cards import NoSuit
from bot.engine.deal import TRICKS
from bot.engine.moves import Kind, Move, Trump
from bot.engine.view import View
from bot.model.coaching import Outlook
from bot.model.levels import Level

Opponents = Sequence[Level]
PEOPLE = (Level.NORMAL, Level.NORMAL)  # people, whose strength is unknown, are taken for `normal`


class Correction(NamedTuple):
    """How to adjust the search's figures against one level of opponent.

    They need it because rollouts play the seat less well than the search does, and against a blend of opponents.
    """

    slope: float  # of the log odds
    shift: float  # to the log odds, with every trick still to play
    margin: float  # in tricks, likewise


CORRECTIONS = {
    Level.EASY: Correction(1.04, 1.08, 0.62),
    Level.NORMAL: Correction(1.02, 0.73, 0.48),
    Level.HARD: Correction(0.70, -0.81, -0.54),
}
IN_MISERE = Correction(0.0, 0.31, -0.26)  # added to the opponents' correction


def outlook_of(
    view: View, move: Move, payoffs: NDArray[np.void], shares: NDArray[np.float64], opponents: Opponents
) -> Outlook:
    """Returns the seat's corrected outlook after `move`, from its payoff in each world and each world's share."""
    wants_tricks = view.wants_tricks and move != Trump(NoSuit.MISERE)
    target = int(np.bincount(payoffs["target"].astype(int), shares).argmax())
    chance, tricks = np.average([payoffs["margin"] >= 0, payoffs["tricks"]], axis=1, weights=shares).tolist()
    corrections = [CORRECTIONS[level] for level in opponents]
    slope, shift, margin = map(fmean, zip(*corrections, strict=True))
    if not wants_tricks:
        slope, shift, margin = np.add((slope, shift, margin), IN_MISERE)
    to_play = 1 - len(view.tricks) / TRICKS
    odds_for = chance**slope * np.exp(shift * to_play)
    odds_against = max(1 - chance, 0) ** slope
    tricks += margin * to_play * (1 if wants_tricks else -1)
    return Outlook(
        target,
        float(odds_for / (odds_for + odds_against)),
        float(np.clip(tricks, payoffs["tricks"].min(), payoffs["tricks"].max())),
        wants_tricks,
        _is_settled(view),
    )


def _is_settled(view: View) -> bool:
    """Whether the seat is already sure to make its target, or sure to miss it."""
    if not (view.my_turn and view.my_turn.kind is Kind.PLAY):
        return False
    needed = view.needed(view.my_turn.seat)
    tricks_left = TRICKS - len(view.tricks)
    if view.wants_tricks:
        return needed <= 0 or needed > tricks_left
    return needed < 0 or needed >= tricks_left
