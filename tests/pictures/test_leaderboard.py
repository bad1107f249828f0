from dataclasses import replace

import pytest

from bot.pictures.drawing import draw
from bot.pictures.scenes import LeaderboardRow, LeaderboardScene
from tests.pictures.looking import opened, where_changed

ROWS = tuple(LeaderboardRow(rank, f"Guest {rank}", (str(990 - 71 * rank), "14", "36", "1480")) for rank in range(1, 12))
FULL = LeaderboardScene("Multiplayer", "All time", ("Pluses", "Wins", "Games", "Rating"), 0, ROWS)


def with_row(place, **changes):
    return replace(FULL, rows=tuple(replace(row, **changes) if n == place else row for n, row in enumerate(ROWS)))


@pytest.mark.parametrize("rows", [1, 11])
def test_it_is_small_and_discord_shows_it_whole(rows):
    png = draw(replace(FULL, rows=ROWS[:rows]))
    picture = opened(png)
    assert len(png) < 45_000
    assert 1 <= picture.width / picture.height <= 3


def test_the_readers_row_stands_out_without_colour():
    heights = [where_changed(FULL, with_row(place, own=True))[1] for place in (0, 5, 10)]
    assert heights[0] < 0.3 < heights[1] < 0.7 < heights[2]


def test_a_long_name_or_number_keeps_to_its_own_column():
    def pixels(scene, left, right):
        picture = opened(draw(scene))
        return picture.crop((left, 0, right, picture.height)).tobytes()

    assert pixels(with_row(3, name="W" * 32), 294, 720) == pixels(FULL, 294, 720)
    assert pixels(with_row(3, rank=300_000), 88, 720) == pixels(FULL, 88, 720)
    assert pixels(with_row(3, cells=(*ROWS[3].cells[:3], "9" * 9)), 0, 602) == pixels(FULL, 0, 602)


def test_a_name_that_the_font_lacks_leaves_a_placeholder():
    assert draw(with_row(0, name="さくら")) == draw(with_row(0, name="نور")) != draw(with_row(0, name=""))
