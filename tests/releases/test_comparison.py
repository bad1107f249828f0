"""The comparison on which the release tests rest must be able to fail."""

import pytest

from tests.releases.comparison import differences

THEN = {"games": {"1": {"winners": [0], "players": [{"name": "North"}], "pause": None}}}


def game(**values):
    return {"games": {1: {"winners": (0,), "players": [{"name": "North"}], "pause": None} | values}}


def test_new_values_are_allowed():
    assert differences(THEN, game(outcome="won", players=[{"name": "North", "host": True}])) == []


@pytest.mark.parametrize(
    ("now", "line"),
    [
        (game(winners=[0, 1]), "/games/1/winners: [0] is now [0, 1]"),
        (game(players=[{"name": ""}]), "/games/1/players/0/name: North is now "),
        (game(players=[{}]), "/games/1/players/0/name: North has gone"),
        (game(pause="idle"), "/games/1/pause: None is now idle"),
    ],
)
def test_a_change_or_a_loss_is_named(now, line):
    assert differences(THEN, now, retired={}) == [line]


def test_a_retired_value_may_go_but_not_change():
    assert differences(THEN, game(players=[{}]), retired={"name": "why"}) == []
    assert differences(THEN, game(players=[{"name": "East"}]), retired={"name": "why"})
