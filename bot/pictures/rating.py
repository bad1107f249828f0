"""A line chart of a rating, game by game."""

from itertools import count
from math import ceil, floor

import numpy as np
from PIL import Image, ImageDraw

from bot.pictures import boxes, felt, lettering, marks, palette
from bot.pictures.palette import CHALK, FELT, GOLD, PAPER, PLATE, Pixels, blend
from bot.pictures.pen import Point
from bot.pictures.scenes import RatingScene
from bot.pictures.sprites import Sprite, fill, line_up, total_width

HEIGHT = 300
_LEFT, _TOP, _RIGHT, _BOTTOM = 122, 56, 566, 246  # of the plot
_OVERSAMPLE = 2
_MARGIN = 4  # for the line's own thickness


def gridlines(ratings: tuple[float, ...]) -> range:
    """Returns the values of the gridlines: three to six round numbers that span every rating."""
    low, high = min(ratings), max(ratings)
    steps = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
    step = next(step for step in steps if ceil(high / step) - floor(low / step) <= 5)
    first, last = floor(low / step), ceil(high / step)
    if last - first < 2:
        if first != 0:  # a rating that never fell below zero gets no negative axis
            first -= 1
        last = first + 2
    return range(first * step, last * step + 1, step)


def _paint_line(picture: Pixels, points: list[Point]) -> None:
    """Paints the line through the points. It is drawn large and shrunk, to smooth its edges."""
    left, top = _LEFT - _MARGIN, _TOP - _MARGIN
    size = (_RIGHT + _MARGIN - left) * _OVERSAMPLE, (_BOTTOM + _MARGIN - top) * _OVERSAMPLE
    large = Image.new("L", size)
    draw = ImageDraw.Draw(large)
    path = [((x - left) * _OVERSAMPLE, (y - top) * _OVERSAMPLE) for x, y in points]
    draw.line(path, 255, 9)
    for joint in path:
        draw.circle(joint, 4, 255)
    Sprite.from_ink(np.asarray(large.reduce(_OVERSAMPLE)), GOLD, PLATE).put(picture, left, top)


def _shade_under_line(picture: Pixels, points: list[Point]) -> None:
    """Shades the area under the line. The points run from right to left."""
    across, down = np.array(points[::-1]).T
    under = np.arange(_TOP, _BOTTOM)[:, None] >= np.interp(np.arange(_LEFT, _RIGHT), across, down)
    picture[_TOP:_BOTTOM, _LEFT:_RIGHT][under] = palette.entry(blend(PLATE, FELT, 0.5))


def paint(scene: RatingScene) -> Pixels:
    picture = felt.plain(HEIGHT)
    boxes.raised_box(
        picture, (felt.MARGIN, felt.MARGIN, felt.WIDTH - felt.MARGIN, HEIGHT - felt.MARGIN - 4), boxes.PLAQUE
    )
    grid = gridlines(scene.ratings)

    def height_of(rating: float) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (rating - grid[0]) / (grid[-1] - grid[0]))

    step = (_RIGHT - _LEFT) / max(len(scene.ratings) - 1, 1)
    points: list[Point] = [(_RIGHT - age * step, height_of(rating)) for age, rating in enumerate(scene.ratings[::-1])]
    _shade_under_line(picture, points)
    for value in grid:
        y = height_of(value)
        fill(picture, (_LEFT, y - 1, _RIGHT, y + 1), FELT)
        label = lettering.figures(str(value), 20, CHALK, PLATE)
        line_up(picture, label, _LEFT - 12 - total_width(label), y)
    _paint_line(picture, points)
    latest = scene.ratings[-1]
    marks.disc(20, PAPER, GOLD, PLATE).put_centred(picture, _RIGHT, height_of(latest))
    line_up(picture, lettering.figures(str(round(latest)), 26, GOLD, PLATE), _RIGHT + 16, height_of(latest))
    return picture
