"""A few seconds of training, where PyTorch is installed. CI does not install it."""

import subprocess
import sys

import numpy as np
import pytest

from bot.computer.learned import network
from training.dealing import dealt

torch = pytest.importorskip("torch")


def test_the_bot_runs_the_network_that_was_trained(monkeypatch):
    from training.models import Network, exported, inputs

    torch.manual_seed(0)
    model, positions = Network(), dealt(50, np.random.default_rng(0))
    monkeypatch.setattr(network, "weights", lambda: exported(model))
    seen = inputs(positions)
    for chances, expected, options in zip(network.chances_in(positions), model(*seen).exp(), seen[2], strict=True):
        assert list(chances) == options[options >= 0].tolist()
        assert list(chances.values()) == pytest.approx(expected[options >= 0].tolist(), abs=1e-5)


def test_a_seed_repeats_its_weights(tmp_path):
    for name in "ab":
        subprocess.run([sys.executable, "-m", "training", "--deals", "1000", "--out", tmp_path / name], check=True)
    first, second = (np.load(tmp_path / f"{name}.npz") for name in "ab")
    assert set(first) == set(network.weights())
    assert all(np.array_equal(first[name], second[name]) for name in first)
