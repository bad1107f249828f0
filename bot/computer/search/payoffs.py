"""What an ending of the deal is worth to a seat: in tricks, in the rule set's score, and toward winning the game."""

from math import exp
from typing import NamedTuple

from bot.computer.bits import TRUMPS, trump_set
from bot.computer.learned.network import weights
from bot.engine.deal import SEATS, TRICKS, Seat, left_of
from bot.engine.ruleset import leaders
from bot.engine.view import View

# Worth, in points of the rule set's score.
GAME_WORTH = 2.0
SPARE_TRICK_WORTH = 0.05  # so that a seat whose score is settled still plays its cards properly
RIVAL_WEIGHT = 0.8  # of a point kept from the other two, shared between them by how close each is to winning
# A lead of one point multiplies a seat's odds of winning by e to this power, where a deal can score one point at most.
LEAD = 1.0


class Payoff(NamedTuple):
    """What one ending of the deal gives a seat. `utility` is what the search maximises."""

    tricks: float
    target: float
    margin: float
    score: float
    utility: float


def payoff(view: View, major: Seat, trump: int, bid: int, *taken: int) -> Payoff:
    """Returns the viewing seat's payoff if the deal ends with this contract, and these tricks `taken` by each seat."""
    rules, seat = view.rules, view.seat
    assert seat is not None
    contract = rules.contract(major, TRUMPS[trump], bid)
    deal_scores = rules.scores(contract, taken)
    margin = contract.margin(seat, taken[seat])
    later = _later_score(view, trump)
    scores = [score + (later if other == major else -later / 2) for other, score in enumerate(deal_scores)]
    utility = scores[seat] + SPARE_TRICK_WORTH * margin
    if view.last_deal != 1:  # a single deal has no winner
        totals = tuple(total + score for total, score in zip(view.totals, deal_scores, strict=True))
        winners = rules.winners(totals, taken)
        if not winners and view.deal_number == view.last_deal:
            winners = leaders(totals)
        if winners:
            utility += GAME_WORTH * ((seat in winners) / len(winners) - 1 / len(SEATS))
        if view.last_deal or rules.goal.total:  # the totals can decide the game
            utility -= RIVAL_WEIGHT * _rivals_score(view, seat, scores)
    return Payoff(taken[seat], contract.targets[seat], margin, scores[seat], utility)


def _rivals_score(view: View, seat: Seat, scores: list[float]) -> float:
    """Returns the mean of the other two seats' scores, weighted towards the one that is likelier to win the game."""
    left, right = left_of(seat), left_of(seat, 2)
    per_point = LEAD / (1 if view.in_pluses else TRICKS**0.5)
    right_share = 1 / (1 + exp(min(per_point * (view.totals[left] - view.totals[right]), 20)))
    return right_share * scores[right] + (1 - right_share) * scores[left]


def _later_score(view: View, trump: int) -> float:
    """Returns how naming this contract now changes what the seat will score with its remaining ones.

    It is zero unless the seat is naming trump under rules where each contract can be named only once.
    """
    unused = view.turn.trumps if view.turn and view.rules.each_trump_once else ()
    if len(unused) < 2 or view.last_deal is None:
        return 0.0
    turns_to_come = (view.last_deal - view.deal_number) // len(SEATS)
    share_named = min(turns_to_come / (len(unused) - 1), 1)  # a short game ends before all are named
    worth = weights()["contracts"]
    return share_named * float(worth[trump_set(unused) ^ 1 << trump] - worth[trump_set(unused)])
