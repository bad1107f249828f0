"""The moves worth trying, each with the learned player's chance of making it."""

from collections import defaultdict

import numpy as np

from bot.computer.bits import MISERE, highest, lowest, suit_of, whole_suit
from bot.computer.compiling import compiled
from bot.computer.learned.network import chances_in
from bot.computer.learned.position import PLAY, Position, Positions, legal, winning
from bot.computer.learned.reading import move_of
from bot.computer.learned.simulator import NAME, PASS, make
from bot.engine.deal import TRICKS, Turn
from bot.engine.moves import Kind, Move

MOST_PACKETS = 6
PLAYING_HIGH = 0.01  # the second seat goes higher than it need only with a card that has this chance


def candidates_in(now: Positions, turn: Turn) -> dict[Move, float]:
    """Likeliest first. A packet is built a card at a time, keeping the likeliest few."""
    most = TRICKS if turn.kind is Kind.PLAY else MOST_PACKETS
    unfinished, finished = {frozenset[int](): 1.0}, dict[frozenset[int], float]()
    while unfinished:
        positions, grown = np.repeat(now, len(unfinished)), defaultdict[frozenset[int], float](float)
        for at, choices in zip(positions, unfinished, strict=True):
            for choice in choices:
                make(at, choice)
        for at, choices, chances in zip(positions, unfinished, chances_in(positions), strict=True):
            for choice, chance in chances.items():
                grown[choices | {choice}] += 0  # listed all the same, for the coach to compare
                grown[choices | {_thriftiest(at, choice, chance)}] += unfinished[choices] * chance
        unfinished = {}
        for choices in sorted(grown, key=lambda each: -grown[each])[:most]:
            (finished if len(choices) == turn.cards or PASS in choices else unfinished)[choices] = grown[choices]
    return {move_of(turn, each): finished[each] for each in sorted(finished, key=lambda each: -finished[each])[:most]}


@compiled
def _thriftiest(at: Position, choice: int, chance: float) -> int:
    """The lowest card of its suit that does the same job, or in misère the highest.

    What a dearer one gains is mostly noise, or a trick played on the model of the opponents, and it looks a blunder.
    """
    goes_ahead = choice < NAME and winning(at) >> choice & 1 == 1
    may_be_beaten = at.on_table == 0 or (at.on_table == 1 and goes_ahead and chance >= PLAYING_HIGH)
    if choice >= NAME or (at.stage == PLAY and may_be_beaten):
        return choice
    suit = legal(at, at.hands[at.seat]) & whole_suit(suit_of(choice))
    alike = suit & winning(at) if goes_ahead else suit & ~winning(at)
    return highest(alike) if at.trump == MISERE else lowest(alike)
