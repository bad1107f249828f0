"""Rounded boxes of any size, and tags: small boxes that hold a word or a few marks."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from bot.pictures.palette import BRASS, CHALK, FELT, GOLD, PAPER, PLATE, SHADOW, Colour, Pixels, blend
from bot.pictures.pen import Pen
from bot.pictures.sprites import Rect, Sprite, centre_line, fill, total_width


class Style(NamedTuple):
    """How a rounded box looks. `background` is the colour behind it, which its corners are blended with."""

    fill: Colour
    edge: Colour
    thickness: int
    radius: int
    background: Colour = FELT


PLAQUE = Style(PLATE, blend(PLATE, CHALK, 0.25), 2, 18)
LIT_PLAQUE = Style(PLATE, GOLD, 5, 18)
BUBBLE = Style(PAPER, PAPER, 1, 14)
DARK_TAG = Style(PLATE, blend(PLATE, CHALK, 0.5), 2, 14)
PAPER_TAG = Style(PAPER, PLATE, 2, 14, blend(FELT, CHALK, 0.5))
GOLD_TAG = Style(GOLD, BRASS, 2, 10)

TAG_HEIGHT = 32
TAG_GAP = 5  # between the things in a tag
TAG_MARGIN = 11
_SHADOW_DEPTH = 5  # how far below a box its shadow falls


@cache
def _corners(style: Style) -> list[Sprite]:
    """Returns a box's four corners: top left, top right, bottom left and bottom right."""
    radius = style.radius
    pen = Pen(radius, radius)
    pen.box((0, 0, 3 * radius, 3 * radius), radius, style.fill, style.edge, style.thickness)
    left = Sprite.from_image(pen.finish(), style.background)
    return [left, left.mirrored(), left.upside_down(), left.mirrored().upside_down()]


def box(picture: Pixels, rect: Rect, style: Style) -> None:
    """Paints a rounded box, from plain rectangles and four ready-made corners."""
    left, top, right, bottom = rect
    radius = style.radius
    for inset, colour in ((0, style.edge), (style.thickness, style.fill)):
        fill(picture, (left + radius, top + inset, right - radius, bottom - inset), colour)
        fill(picture, (left + inset, top + radius, right - inset, bottom - radius), colour)
    places = [(x, y) for y in (top, bottom - radius) for x in (left, right - radius)]
    for corner, place in zip(_corners(style), places, strict=True):
        corner.put(picture, *place)


@lru_cache(64)
def _box_sprite(width: int, height: int, style: Style, shadow_depth: int = 0) -> Sprite:
    """Returns a box and any shadow as one sprite, which is quicker to paint than the box's twelve pieces.

    It is painted on two different backgrounds, and it is clear wherever they come out different.
    """
    shape = (height + shadow_depth, width)
    on_zeros, on_ones = np.zeros(shape, np.uint8), np.ones(shape, np.uint8)
    shadow = (0, height - 2 * style.radius, width, height + shadow_depth)
    for pixels in (on_zeros, on_ones):
        if shadow_depth:
            box(pixels, shadow, Style(SHADOW, SHADOW, 1, style.radius))
        box(pixels, (0, 0, width, height), style)
    return Sprite.from_pixels(on_zeros, on_zeros == on_ones)


def raised_box(picture: Pixels, rect: Rect, style: Style) -> None:
    """Paints a rounded box that casts a shadow on the felt."""
    left, top, right, bottom = rect
    _box_sprite(right - left, bottom - top, style, _SHADOW_DEPTH).put(picture, left, top)


def tag_width(contents: Sequence[Sprite]) -> int:
    return max(total_width(contents, TAG_GAP) + 2 * TAG_MARGIN, TAG_HEIGHT)


def tag(picture: Pixels, contents: Sequence[Sprite], x: int, y: int, style: Style) -> None:
    """Paints a tag centred on (x, y), just wide enough for its contents."""
    half = tag_width(contents) // 2
    _box_sprite(2 * half, TAG_HEIGHT, style).put_centred(picture, x, y)
    centre_line(picture, contents, x, y, TAG_GAP)
