"""What the hands of a finished deal were worth: the tricks that each takes when equal players hold all three."""

from collections.abc import Iterable
from random import Random

import numpy as np

from bot.computer.bits import pile_of
from bot.computer.learned.network import weights
from bot.computer.learned.quick import aligned, blended
from bot.computer.learned.reading import positions_in
from bot.computer.search.constraints import SPARE
from bot.computer.search.inference import SHARES
from bot.computer.search.rollouts import play_out
from bot.computer.search.sampler import COLUMNS, NOISE, STYLE
from bot.engine.deal import SEATS
from bot.engine.moves import Kind
from bot.engine.ruleset import Deal
from bot.engine.view import View

ROLLOUTS = 2000

_QUICK_WEIGHTS = aligned(blended(weights()["copies"]))


def hands_worth(deal: Deal, turns: Iterable[View], rng: Random) -> tuple[float, ...]:
    """Returns the tricks that each seat's hand takes on average, when the deal is played out many times.

    `turns` are the views of the seat to act, from the start of the deal. The Sergeant Major stays the same, and so does
    a contract that was named before the hands were seen. Every other choice is made afresh, so that no player's skill
    is in the figure.
    """
    # Start from the first decision after the bidding at which the hands can be seen.
    view = next(view for view in turns if view.turn and view.turn.kind is not Kind.BID and not view.face_down)
    layouts = np.zeros((ROLLOUTS, COLUMNS), np.int64)
    layouts[:, :SPARE] = [pile_of(view.hand if seat == view.seat else hand) for seat, hand in enumerate(deal.dealt)]
    layouts[:, SPARE] = 0 if view.kitty else pile_of(deal.kitty)
    generator = np.random.default_rng(rng.getrandbits(64))
    layouts[:, STYLE:NOISE] = generator.integers(len(SHARES), size=(ROLLOUTS, len(SEATS)))
    layouts[:, NOISE] = generator.integers(1 << 63, size=ROLLOUTS)
    ends = np.repeat(positions_in(view), ROLLOUTS)
    play_out((_QUICK_WEIGHTS, _QUICK_WEIGHTS), ends, np.empty(0, np.int64), layouts)
    return tuple(ends["taken"].mean(axis=0).tolist())
