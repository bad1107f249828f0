"""What an ending of the deal is worth to a seat: in tricks, in the rule set's score, and toward winning the game."""

from math import exp
from typing import NamedTuple

from bot.computer.bits import TRUMPS, trump_set
from bot.computer.learned.network import weights
from bot.engine.deal import SEATS, TRICKS, Seat
from bot.engine.ruleset import leaders
from bot.engine.view import View

# Worth, in points of the rule set's score.
GAME = 2.0
SPARE_TRICK = 0.05  # so that a seat whose score is settled still plays its cards properly
RIVAL_WEIGHT = 0.8  # of a point kept from the other two, shared between them by how close each is to winning
# A lead of one point multiplies a seat's odds of winning by e to this power, where a deal can score one point at most.
LEAD = 1.0


class Payoff(NamedTuple):
    tricks: float
    target: float
    margin: float
    score: float
    utility: float


def payoff(view: View, major: Seat, trump: int, bid: int, *taken: int) -> Payoff:
    rules, seat = view.rules, view.seat
    assert seat is not None
    contract = rules.contract(major, TRUMPS[trump], bid)
    scored, margin, later = rules.scores(contract, taken), contract.margin(seat, taken[seat]), _later_score(view, trump)
    scores = [score + (later if other == major else -later / 2) for other, score in enumerate(scored)]
    utility = scores[seat] + SPARE_TRICK * margin
    if view.last_deal != 1:  # which has no winner
        reached = tuple(total + score for total, score in zip(view.totals, scored, strict=True))
        if winners := rules.winners(reached, taken) or (leaders(reached) if view.deal_number == view.last_deal else ()):
            utility += GAME * ((seat in winners) / len(winners) - 1 / len(SEATS))
        if view.last_deal or rules.goal.total:  # the totals can decide the game
            left, right, per_point = (seat + 1) % 3, (seat + 2) % 3, LEAD / (1 if view.in_pluses else TRICKS**0.5)
            for_right = 1 / (1 + exp(min(per_point * (view.totals[left] - view.totals[right]), 20)))
            utility -= RIVAL_WEIGHT * (for_right * scores[right] + (1 - for_right) * scores[left])
    return Payoff(taken[seat], contract.targets[seat], margin, scores[seat], utility)


def _later_score(view: View, trump: int) -> float:
    """Where a contract is named only once: how naming this one now changes what the seat will score with the rest."""
    left = view.turn.trumps if view.turn and view.rules.each_trump_once else ()
    if len(left) < 2 or view.last_deal is None:
        return 0.0
    share_named = min((view.last_deal - view.deal_number) // len(SEATS) / (len(left) - 1), 1)  # in a shorter game
    worth = weights()["contracts"]
    return share_named * float(worth[trump_set(left) ^ 1 << trump] - worth[trump_set(left)])
