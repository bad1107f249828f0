"""Makes the learned player's weights from nothing: `python -m training`."""

import argparse
from pathlib import Path

import numpy as np
import torch

from bot.computer.compiling import Floats
from bot.computer.learned.network import WEIGHTS_FILE
from training.imitation import copied
from training.models import Network, exported
from training.practice import practised
from training.self_play import taught

SELF_PLAY_DEALS = 1_700_000
COPIED_SHARE, PRACTICE_SHARE = 0.08, 0.25  # of that many deals, for the two later stages
STEPS_A_UNIT = 128  # the quick network's weights are rounded, so that they compress


def save(file: Path, network: Network, contracts: Floats, copies: Floats, own: Floats) -> None:
    copies, own = (np.round(each * STEPS_A_UNIT) / STEPS_A_UNIT for each in (copies, own))
    arrays = {**exported(network), "contracts": contracts, "copies": copies, "practised": own}
    np.savez_compressed(file, **{name: array.astype("f2") for name, array in arrays.items()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--deals", type=int, default=SELF_PLAY_DEALS, help="of self-play")
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    arguments = parser.parse_args()
    torch.set_num_threads(1)  # sums then come in one order, so a seed repeats its weights
    network, contracts = taught(arguments.deals, arguments.seed)
    copies = copied(network, round(arguments.deals * COPIED_SHARE), arguments.seed)
    own = practised(copies, round(arguments.deals * PRACTICE_SHARE), arguments.seed)
    save(arguments.out, network, contracts, copies, own)


if __name__ == "__main__":
    main()
