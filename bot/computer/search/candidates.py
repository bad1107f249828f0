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

MAX_CANDIDATES = 6  # for any move but a card to play, where every choice is kept
PLAYING_HIGH = 0.01  # the second seat goes higher than it need only with a card that has this chance

Chances = dict[frozenset[int], float]  # by the choices that make up a move, or the start of one


def candidates_in(now: Positions, turn: Turn) -> dict[Move, float]:
    """Returns the moves worth trying, likeliest first, each with its chance.

    It is a beam search: a packet is built a card at a time, keeping the likeliest few at each step.
    """
    limit = TRICKS if turn.kind is Kind.PLAY else MAX_CANDIDATES
    unfinished: Chances = {frozenset(): 1.0}
    finished: Chances = {}
    while unfinished:
        grown = _with_one_more_choice(now, unfinished)
        unfinished = {}
        for choices in _likeliest(grown, limit):
            if len(choices) == turn.cards or PASS in choices:
                finished[choices] = grown[choices]
            else:
                unfinished[choices] = grown[choices]
    return {move_of(turn, choices): finished[choices] for choices in _likeliest(finished, limit)}


def _with_one_more_choice(now: Positions, unfinished: Chances) -> Chances:
    """Extends each unfinished move by every choice that could come next."""
    positions = np.repeat(now, len(unfinished))
    for at, choices in zip(positions, unfinished, strict=True):
        for choice in choices:
            make(at, choice)
    grown: Chances = defaultdict(float)
    for at, choices, chances in zip(positions, unfinished, chances_in(positions), strict=True):
        for choice, chance in chances.items():
            grown[choices | {choice}] += 0  # listed even if its chance goes to another card, for the coach to compare
            grown[choices | {_thriftiest(at, choice, chance)}] += unfinished[choices] * chance
    return grown


def _likeliest(chances: Chances, limit: int) -> list[frozenset[int]]:
    return sorted(chances, key=lambda choices: -chances[choices])[:limit]


@compiled
def _thriftiest(at: Position, choice: int, chance: float) -> int:
    """Returns the lowest card of the same suit that does the same job as `choice`, or in misère the highest.

    What a dearer card gains is mostly noise, or a trick played on the model of the opponents, and it looks a blunder.
    """
    goes_ahead = choice < NAME and winning(at) >> choice & 1 == 1
    may_be_beaten = at.on_table == 0 or (at.on_table == 1 and goes_ahead and chance >= PLAYING_HIGH)
    if choice >= NAME or (at.stage == PLAY and may_be_beaten):
        return choice
    suit = legal(at, at.hands[at.seat]) & whole_suit(suit_of(choice))
    alike = suit & winning(at) if goes_ahead else suit & ~winning(at)
    return highest(alike) if at.trump == MISERE else lowest(alike)
