"""The bare table that every picture starts from: felt in a wooden rim."""

from functools import cache

import numpy as np

from bot.pictures import palette, png
from bot.pictures.palette import BRASS, DARK_FELT, DARK_WOOD, FELT, FELT_SHADES, OPACITIES, SHADOW, WOOD, Pixels, blend
from bot.pictures.pen import Pen
from bot.pictures.sprites import Sprite

WIDTH = 720  # a little over twice what a phone gives it, so that it is sharp there and on a desktop
MIDDLE = WIDTH // 2
RIM = 10
MARGIN = 20
ROOM = WIDTH - 2 * MARGIN  # the width between the margins
_CORNER = 30
_LINES_ALIKE = 6  # repeated lines compress to almost nothing, and the shades are too close for steps to show


@cache
def _top_of_rim() -> Sprite:
    """Returns the top of the wooden rim, as far down as its rounded corners reach."""
    pen, outline = Pen(WIDTH, _CORNER), Pen(WIDTH, _CORNER)
    bands = ((0, 3, DARK_WOOD), (2, 7, WOOD), (3, 2, blend(WOOD, BRASS, 0.25)), (8, 3, BRASS), (RIM, 3, SHADOW))
    for inset, width, colour in bands:
        pen.box((inset, inset, WIDTH - inset, WIDTH), _CORNER - 2 - inset, None, colour, width)
    outline.box((0, 0, WIDTH, WIDTH), _CORNER - 2, DARK_WOOD)
    pixels, clear = Sprite.from_image(pen.finish(), DARK_FELT)
    opacity = (np.asarray(outline.finish().getchannel("A")) / 255 * len(OPACITIES)).round().astype(np.uint8)
    # Outside the corners the picture fades out. The palette's first entries are those degrees of opacity.
    outside = opacity < len(OPACITIES)
    return Sprite.from_pixels(np.where(outside, opacity, pixels), (clear == 0) | outside)


def _add_rim(picture: Pixels) -> Pixels:
    """Paints the rim round the picture, and returns that same picture."""
    top = _top_of_rim()
    side = top.pixels[-1, : RIM + 3]
    picture[:, : len(side)] = side
    picture[:, -len(side) :] = side[::-1]
    top.put(picture, 0, 0)
    top.upside_down().put(picture, 0, len(picture) - _CORNER)
    return picture


def lamplit(height: int, lamp_y: int) -> Pixels:
    """Returns a bare table lit from above, brightest at `lamp_y`."""
    return png.canvas(_lamplit(height, lamp_y))


@cache
def _lamplit(height: int, lamp_y: int) -> Pixels:
    down, across = np.ogrid[:height:_LINES_ALIKE, :WIDTH]
    darkness = np.minimum(((across - MIDDLE) / 400) ** 2 + ((down - lamp_y) / 310) ** 2, 1)
    shades = (darkness * (len(FELT_SHADES) - 1)).round().astype(int)
    return _add_rim(palette.entries_for(FELT_SHADES)[shades].repeat(_LINES_ALIKE, axis=0)[:height])


def plain(height: int) -> Pixels:
    """Returns a bare table in one flat colour. The busier pictures use it, since it compresses to almost nothing."""
    return _add_rim(png.canvas(np.full((height, WIDTH), palette.entry(FELT), np.uint8)))
