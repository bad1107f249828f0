from dataclasses import replace

from bot.pictures.scenes import PodiumScene, PodiumStep
from tests.pictures.looking import where_changed

STEPS = (PodiumStep(1, "North", "10 points"), PodiumStep(2, "East", "8 points"), PodiumStep(3, "West", "6 points"))


def with_step(place, **changes):
    return PodiumScene("Card night", tuple(replace(s, **changes) if n == place else s for n, s in enumerate(STEPS)))


def test_the_winner_stands_highest_in_the_middle_and_a_tie_stands_level():
    first, second, third = (where_changed(with_step(n), with_step(n, name="Other")) for n in range(3))
    assert second[0] < first[0] < third[0]
    assert first[1] < second[1] < third[1]
    level = where_changed(with_step(1, rank=1), with_step(1, rank=1, name="Other"))
    assert abs(level[1] - first[1]) < 0.02
