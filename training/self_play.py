"""Teaches the network by proximal policy optimisation, with itself in all three seats."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from bot.computer.bits import NO_TRUMP, TRUMPS
from bot.computer.compiling import Floats
from bot.computer.learned.position import OVER, TRUMP, Positions
from bot.engine.deal import SEATS
from training.dealing import Indexes, dealt, make_all, margins
from training.models import Critic, Network, inputs

BATCH_DEALS = 1024
SLICE = 1280  # choices
TRACE = 0.85  # how far a choice is judged by what followed, and not by the critic
CLIP = 0.2
LEARNING_RATE = 0.0012  # these three fall to nothing
ENTROPY_BONUS = 0.02
WORTH_RATE = 0.003

# Under pluses, in tricks. A spare trick counts a little, so that a seat whose score is settled still plays properly.
PLUS, RIVALS_PLUS, SPARE_TRICK = 2.5, 1.0, 0.25


class Round(NamedTuple):
    """One choice from each deal that is not over."""

    rows: Indexes
    positions: Positions
    picks: Tensor
    log_chances: Tensor  # of every option


def rounds(network: Network, positions: Positions) -> Iterator[Round]:
    """Plays `positions` out in place."""
    while len(rows := np.flatnonzero(positions["stage"] != OVER)):
        now = positions[rows]
        suits, table, options = inputs(now)
        with torch.no_grad():
            log_chances = network(suits, table, options)
        sums = log_chances.exp().cumsum(1)
        picks = torch.searchsorted(sums, torch.empty(len(rows), 1).uniform_(1e-6, 1 - 1e-6) * sums[:, -1:])
        yield Round(rows, now, picks, log_chances)
        make_all(positions, rows, options.gather(1, picks)[:, 0].numpy())


def payoffs(positions: Positions) -> Floats:
    """By seat. Before the end it is a rough forecast, which the critic corrects."""
    ups = margins(positions)
    made = (ups >= 0) * (positions["stage"] == OVER)[:, None]
    in_pluses = PLUS * made - RIVALS_PLUS * (made.sum(1, keepdims=True) - made) + SPARE_TRICK * ups
    return np.where(positions["in_pluses"][:, None], in_pluses, ups).astype("f4")


class ContractsLeft:
    """Where each contract is named once: what a seat will go on to score with each set of them."""

    # One suit is as good as another, so sets that differ only in which suits they have share a figure.
    _KINDS = np.array([(left & 15).bit_count() * 4 + (left >> NO_TRUMP) for left in range(1 << len(TRUMPS))])

    def __init__(self) -> None:
        self._by_kind = np.zeros(self._KINDS.max() + 1, "f4")

    @property
    def worth(self) -> Floats:
        return self._by_kind[self._KINDS]

    def change(self, before: Indexes, named: Indexes) -> Floats:
        return self.worth[before & ~(1 << named)] - self.worth[before]

    def learn(self, before: Indexes, surprises: Floats) -> None:
        np.add.at(self._by_kind, self._KINDS[before], surprises)


def taught(deals: int, seed: int) -> tuple[Network, Floats]:
    """The network, and the worth of each set of contracts."""
    torch.manual_seed(seed)
    self_play, batches = SelfPlay(np.random.default_rng(seed)), -(-deals // BATCH_DEALS)
    for batch in range(batches):
        entropy, error = self_play.learn_batch(1 - batch / batches)
        if batch % 50 == 0:
            print(f"Self-play {batch / batches:.0%}: entropy {entropy:.3f}, critic's error {error:.3f}", flush=True)
    return self_play.network, self_play.contracts.worth


class SelfPlay:
    def __init__(self, rng: np.random.Generator) -> None:
        self.rng, self.network, self.critic, self.contracts = rng, Network(), Critic(), ContractsLeft()
        named = [*self.network.named_parameters(), *self.critic.named_parameters()]
        hidden = [each for name, each in named if each.ndim == 2 and "scores" not in name]
        rest = [each for name, each in named if each.ndim != 2 or "scores" in name]
        self.optimisers = (
            torch.optim.Muon(hidden, weight_decay=0.02, momentum=0.9, adjust_lr_fn="match_rms_adamw"),
            torch.optim.Adam(rest, fused=True),
        )

    def learn_batch(self, share_left: float) -> tuple[float, float]:
        """Play a batch of deals and learn from it once. Gives the mean entropy and the critic's squared error."""
        ends = dealt(BATCH_DEALS, self.rng)
        played = list(rounds(self.network, ends))
        positions, rows = (np.concatenate([each[field] for each in played]) for field in (1, 0))
        picks = torch.cat([each.picks for each in played])
        before = torch.cat([each.log_chances for each in played]).gather(1, picks)[:, 0]
        # The last slice is filled up from the first, since PyTorch prepares each new size afresh.
        batches = np.resize(self.rng.permutation(len(rows)), (len(rows) // SLICE + 1, SLICE))
        corrections = np.empty((len(rows), len(SEATS)), "f4")
        with torch.no_grad(), torch.autocast("cpu"):
            for batch in batches:
                corrections[batch] = self.critic(*inputs(positions[batch], face_up=True)[:2]).numpy()
        from_chooser = (np.arange(len(rows))[:, None], (positions["seat"][:, None] + SEATS) % 3)
        values = payoffs(positions)
        values[from_chooser] += corrections
        surprises = (_returns(played, values, payoffs(ends)) - values)[from_chooser]
        advantages = surprises[:, 0].copy()

        naming = np.flatnonzero((positions["stage"] == TRUMP) & (positions["face_down"] != 0))
        left = positions["trumps"][naming]
        change = self.contracts.change(left, ends["trump"][rows[naming]])
        advantages[naming] += change
        scored = values[from_chooser][naming, 0] + advantages[naming]
        self.contracts.learn(left, WORTH_RATE * share_left * scored)

        targets, advantages = torch.from_numpy(corrections + surprises), torch.from_numpy(advantages / advantages.std())
        figures = [
            self._step(positions[b], picks[b], before[b], advantages[b], targets[b], share_left) for b in batches
        ]
        entropy, error = np.mean(figures, axis=0)
        return entropy, error

    def _step(
        self,
        positions: Positions,
        picks: Tensor,
        before: Tensor,
        advantages: Tensor,
        targets: Tensor,
        share_left: float,
    ) -> tuple[float, float]:
        with torch.autocast("cpu"):
            log_chances = self.network(*inputs(positions))
            error = (self.critic(*inputs(positions, face_up=True)[:2]) - targets).square().mean()
        ratios = (log_chances.gather(1, picks)[:, 0] - before).exp()
        gain = torch.minimum(ratios * advantages, ratios.clamp(1 - CLIP, 1 + CLIP) * advantages).mean()
        entropy = -(log_chances.exp() * log_chances).sum(1).mean()
        (error - gain - ENTROPY_BONUS * share_left * entropy).backward()
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * share_left
            optimiser.step()
            optimiser.zero_grad()
        return entropy.item(), error.item()


def _returns(played: list[Round], values: Floats, at_end: Floats) -> Floats:
    """For each choice and seat, the later values and the payoff, weighted toward the sooner."""
    returns, later, end = np.empty_like(values), at_end.copy(), len(values)
    for each in reversed(played):
        span, end = slice(end - len(each.rows), end), end - len(each.rows)
        returns[span] = later[each.rows]
        later[each.rows] = TRACE * later[each.rows] + (1 - TRACE) * values[span]
    return returns
