"""What the hands of a finished deal were worth, and how lucky they were.

A hand's worth is the tricks that it takes when equal players hold all three. Its luck is that worth, less the worth
that hands usually have in the same place at the table.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from random import Random

import numpy as np
from numpy.typing import NDArray

from bot.computer.bits import pile_of
from bot.computer.learned.quick import PLAIN
from bot.computer.learned.reading import choices_in, positions_in
from bot.computer.search.constraints import SPARE
from bot.computer.search.inference import SHARES
from bot.computer.search.rollouts import opponents_weights, play_out
from bot.computer.search.sampler import COLUMNS, NOISE, STYLE
from bot.engine.bidding import LOWEST_BID
from bot.engine.cards import DECK, Cards, without
from bot.engine.deal import SEATS, TRICKS, left_of
from bot.engine.moves import Bid, Kind, Move, Pass
from bot.engine.ruleset import Deal
from bot.engine.view import View
from bot.model.luck import HandValues

ROLLOUTS = 600  # for each figure. A hand's worth is then within some 0.03 tricks, and the error averages out over deals
# The share of rollouts in which all three seats play like `normal`. In the rest, each has a random style, so that no
# one line of play decides. With those alone, the Sergeant Major among equal players would seem 0.15 tricks too good.
ALL_PLAIN = 0.75

_Piles = NDArray[np.int64]  # a row for each rollout, with the three hands and then the kitty


def hands_worth(deal: Deal, turns: Iterable[View], rng: Random) -> tuple[float, ...]:
    """Returns the tricks that each seat's hand takes on average, when the deal is played out many times.

    `turns` are the views of the seat to act, from the start of the deal. The Sergeant Major stays the same, and so does
    a contract that was named before the hands were seen. Every other choice is made afresh, so that no player's skill
    is in the figure.
    """
    # Start from the first decision after the bidding at which the hands can be seen.
    view = next(view for view in turns if view.turn and view.turn.kind is not Kind.BID and not view.face_down)
    return tuple(_mean_tricks(view, [], _as_dealt(deal, ROLLOUTS), rng).tolist())


def hand_values(deal: Deal, turns: Iterator[View]) -> HandValues:
    """Returns what a finished deal's hands were worth, and their luck. The same deal always gives the same figures.

    The usual worth comes from playing out fresh shuffles under the same rules, with the same targets and the same
    trades owed. Nothing that a player chose or earned may pass for luck, which needs care in two cases:

    - A bidder chooses which hands to be Sergeant Major with. So luck is the mean over all three Sergeant Majors.
    - A contract may be chosen to suit the first few cards. So the fresh shuffles deal its chooser those cards again.
    """
    first = next(turns)
    worth = hands_worth(deal, chain([first], turns), Random(0))  # with a review's seed, so that the two agree
    rng = Random(str(deal.moves[0]))
    if deal.calls:
        each = ROLLOUTS // len(SEATS)
        auctions = [_auction_won_by(major, deal) for major in SEATS]
        dealt = np.mean([_mean_tricks(first, calls, _as_dealt(deal, each), rng) for calls in auctions], axis=0)
        usual = np.mean([_mean_tricks(first, calls, _shuffles(each, rng), rng) for calls in auctions], axis=0)
    elif first.face_down:
        major = deal.settled.major
        shuffles = _shuffles(ROLLOUTS, rng, major, kept=deal.first_look(major))
        dealt, usual = np.array(worth), _mean_tricks(first, deal.moves[1:2], shuffles, rng)
    else:
        dealt, usual = np.array(worth), _mean_tricks(first, [], _shuffles(ROLLOUTS, rng), rng)
    return HandValues(worth, tuple((dealt - usual).tolist()))


def _auction_won_by(major: int, deal: Deal) -> list[Move]:
    return [Bid(LOWEST_BID) if left_of(deal.dealer, place + 1) == major else Pass() for place in SEATS]


def _as_dealt(deal: Deal, count: int) -> _Piles:
    return np.tile(np.array([pile_of(cards) for cards in (*deal.dealt, deal.kitty)], np.int64), (count, 1))


def _shuffles(count: int, rng: Random, keeper: int = 0, kept: Cards = ()) -> _Piles:
    """Returns fresh deals, in each of which the seat `keeper` has the cards `kept`."""
    loose = np.array([pile_of([card]) for card in without(tuple(DECK), kept)], np.int64)
    decks = np.random.default_rng(rng.getrandbits(64)).permuted(np.tile(loose, (count, 1)), axis=1)
    ends = np.cumsum([TRICKS - len(kept) * (seat == keeper) for seat in SEATS])
    piles: _Piles = np.add.reduceat(decks, [0, *ends], axis=1)
    piles[:, keeper] |= pile_of(kept)
    return piles


def _mean_tricks(view: View, moves: Sequence[Move], piles: _Piles, rng: Random) -> NDArray[np.float64]:
    """Returns each seat's mean tricks when, with each row of `piles`, these moves are made and the deal played out."""
    count = len(piles)
    layouts = np.zeros((count, COLUMNS), np.int64)
    layouts[:, : SPARE + 1] = piles
    if view.kitty:  # the seat to act has picked it up
        layouts[:, view.seat] |= layouts[:, SPARE]
        layouts[:, SPARE] = 0
    generator = np.random.default_rng(rng.getrandbits(64))
    layouts[:, STYLE:NOISE] = generator.integers(len(SHARES), size=(count, len(SEATS)))
    layouts[: round(ALL_PLAIN * count), STYLE:NOISE] = PLAIN
    layouts[:, NOISE] = generator.integers(1 << 63, size=count)
    ends = np.repeat(positions_in(view), count)
    choices = np.array([choice for move in moves for choice in choices_in(view, move)], np.int64)
    play_out((opponents_weights(), opponents_weights()), ends, choices, layouts)
    means: NDArray[np.float64] = ends["taken"].mean(axis=0)
    return means
