"""The two networks in PyTorch, and the critic that judges the larger one's choices."""

import numpy as np
import torch
from torch import Tensor, nn

from bot.computer.compiling import Floats
from bot.computer.learned import quick
from bot.computer.learned.observation import IS_TRUMP, OTHER_SCORES, SUIT_INPUTS, SUIT_SCORES, TABLE_INPUTS, observed
from bot.computer.learned.position import Positions
from bot.engine.deal import SEATS, TRICKS

WIDTH, WHOLE_WIDTH = 96, 128


class _Encoder(nn.Module):
    """Reads each suit with the same weights, and then the four together."""

    def __init__(self) -> None:
        super().__init__()
        self.table = nn.Linear(TABLE_INPUTS, WIDTH)
        self.suit = nn.Linear(SUIT_INPUTS, WIDTH, bias=False)
        self.deeper = nn.Linear(WIDTH, WIDTH)
        self.whole = nn.Linear(2 * WIDTH + TABLE_INPUTS, WHOLE_WIDTH)

    def encode(self, suits: Tensor, table: Tensor) -> tuple[Tensor, Tensor]:
        each = self.deeper((self.suit(suits) + self.table(table)[:, None]).relu_()).relu_()
        trump = (each * suits[:, :, IS_TRUMP, None].to(each.dtype)).sum(1)
        return each, self.whole(torch.cat([each.sum(1) - trump, trump, table.to(each.dtype)], 1)).relu_()


class Network(_Encoder):
    """`bot.computer.learned.network` runs the same layers."""

    def __init__(self) -> None:
        super().__init__()
        self.back = nn.Linear(WHOLE_WIDTH, WIDTH)
        self.again = nn.Linear(WIDTH, WIDTH, bias=False)
        self.suit_scores = nn.Linear(WIDTH, SUIT_SCORES)
        self.other_scores = nn.Linear(WHOLE_WIDTH, OTHER_SCORES)

    def forward(self, suits: Tensor, table: Tensor, options: Tensor) -> Tensor:
        """The log of each option's chance."""
        each, whole = self.encode(suits, table)
        by_suit = self.suit_scores((self.again(each) + self.back(whole)[:, None]).relu_())
        scores = torch.cat([by_suit.flatten(1), self.other_scores(whole)], 1).float()
        return scores.masked_fill(options < 0, -50).log_softmax(1)


class Critic(_Encoder):
    """Sees every card. Its three values are for the seat to choose, its left and its right."""

    def __init__(self) -> None:
        super().__init__()
        self.last = nn.Linear(WHOLE_WIDTH, WIDTH)
        self.value_scores = nn.Linear(WIDTH, len(SEATS))

    def forward(self, suits: Tensor, table: Tensor) -> Tensor:
        return self.value_scores(self.last(self.encode(suits, table)[1]).relu_()).float()


class QuickNetwork(nn.Module):
    """A row is its situation's own plus one that all share, so that rare cases borrow from common ones."""

    def __init__(self, own: Tensor, shared: Tensor) -> None:
        super().__init__()
        self.own, self.shared = nn.Parameter(own.clone()), nn.Parameter(shared)
        self._optimiser = torch.optim.AdamW(self.parameters(), weight_decay=0.02, fused=True)

    def forward(self, style: int, rows: Tensor, choices: Tensor) -> Tensor:
        """The log of each card's chance, among those of the same choice."""
        table, rows, choices = (self.own + self.shared).view(-1, quick.WIDTH), rows.long(), choices.long()
        hidden = nn.functional.embedding_bag(rows[:, 1:], table, mode="sum").relu()
        logits = (hidden * table[style :: quick.ROWS].index_select(0, rows[:, 0] // quick.ROWS)).sum(1).double()
        sums = torch.zeros(len(choices), dtype=logits.dtype).index_add(0, choices, logits.exp())
        return logits - sums[choices].log()

    def descend(self, loss: Tensor, rate: float) -> None:
        loss.backward()
        self._optimiser.param_groups[0]["lr"] = rate
        self._optimiser.step()
        self._optimiser.zero_grad()

    def weights(self) -> Floats:
        return (self.own + self.shared).detach().numpy()


def blank_cards(choices: int) -> tuple[np.ndarray, Floats, np.ndarray]:
    """Room to describe every card of this many choices: its rows of weights, a figure, and which choice it is of."""
    cards = choices * TRICKS
    return np.empty((cards, len(quick.TABLES)), "i2"), np.zeros(cards, "f4"), np.empty(cards, "i2")


def inputs(positions: Positions, *, face_up: bool = False) -> list[Tensor]:
    return [torch.from_numpy(array) for array in observed(positions, face_up=face_up)]


def exported(network: Network) -> dict[str, np.ndarray]:
    """A layer is a row for each input and a last for its bias."""
    layers = {}
    for name, layer in network.named_children():
        bias = torch.zeros(layer.out_features) if layer.bias is None else layer.bias
        layers[name] = torch.cat([layer.weight.T, bias[None]]).detach().numpy()
    return layers
