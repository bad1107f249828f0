"""Small ready-made images in the shared palette, and how they go onto a picture."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bot.pictures import palette
from bot.pictures.palette import EDGE_STEPS, Colour, Pixels

Rect = tuple[int, int, int, int]  # left, top, right, bottom

_FAINTEST = 80  # a pixel less opaque than this is left out


@cache
def _shades(colour: Colour, background: Colour) -> bytes:
    """Returns the palette entry for each amount of ink, as a table for `bytes.translate`."""
    steps = np.linspace(0, EDGE_STEPS - 1, 256).round().astype(int)
    return palette.entries_for(palette.ramp(background, colour, EDGE_STEPS)).take(steps).tobytes()


class Sprite(NamedTuple):
    """A small image in the shared palette, parts of which are clear.

    Sprites are shared between threads, so nothing may draw on one. Palette entries cannot be mixed later, so a sprite's
    soft edges are blended when it is made, with the `background` that it will lie on.
    """

    # In this form it is painted with one AND and one OR, which is quicker than numpy's copy through a mask.
    pixels: Pixels  # 0 where it is clear
    clear: Pixels  # 255 where it is clear, and elsewhere 0

    @classmethod
    def from_pixels(cls, pixels: Pixels, painted: NDArray[np.bool_]) -> Self:
        """Makes a sprite that is clear except where it is `painted`."""
        return cls(pixels * painted, ~painted * np.uint8(255))

    @classmethod
    def from_image(cls, art: Image.Image, background: Colour, among: Sequence[Colour] = palette.SOLID) -> Self:
        """Makes a sprite from an RGBA image. The fewer colours it is matched `among`, the smaller the PNG."""
        flat = Image.new("RGB", art.size, background)
        flat.paste(art, mask=art)
        return cls.from_pixels(palette.nearest(np.asarray(flat), among), np.asarray(art.getchannel("A")) >= _FAINTEST)

    @classmethod
    def from_ink(cls, cover: Pixels, colour: Colour, background: Colour) -> Self:
        """Makes a sprite of one colour, from how much ink covers each pixel. It is quick enough to use during play."""
        entries = cover.tobytes().translate(_shades(colour, background))  # quicker than numpy's indexing
        return cls.from_pixels(np.ndarray(cover.shape, np.uint8, entries), cover > 128 // (EDGE_STEPS - 1))

    @property
    def width(self) -> int:
        return int(self.pixels.shape[1])

    @property
    def height(self) -> int:
        return len(self.pixels)

    def washed(self, wash: Colour) -> Self:
        """Returns a copy tinted by a wash. It is for a card's face, since only the `PRINTED` colours have tints."""
        return type(self)(self.pixels + (~self.clear & palette.wash_offset(wash)), self.clear)

    def cropped(self, width: int) -> Self:
        return type(self)(self.pixels[:, :width], self.clear[:, :width])

    def mirrored(self) -> Self:
        """Returns a copy with left and right swapped."""
        return self._replace(pixels=self.pixels[:, ::-1].copy(), clear=self.clear[:, ::-1].copy())

    def upside_down(self) -> Self:
        return self._replace(pixels=self.pixels[::-1], clear=self.clear[::-1])

    def put(self, picture: Pixels, left: int, top: int) -> None:
        """Paints the sprite with its top left corner there. Whatever runs off the right or the bottom is left out."""
        pixels, clear = self
        height, width = pixels.shape
        place = picture[top : top + height, left : left + width]
        if place.shape != pixels.shape:  # it runs off the picture
            height, width = place.shape
            pixels, clear = pixels[:height, :width], clear[:height, :width]
        patch = place.copy()  # whose rows are in one piece, and so are worked on at one go
        patch &= clear
        patch |= pixels
        place[...] = patch

    def put_centred(self, picture: Pixels, x: int, y: int) -> None:
        height, width = self.pixels.shape
        self.put(picture, x - width // 2, y - height // 2)


def fill(picture: Pixels, rect: Rect, colour: Colour) -> None:
    left, top, right, bottom = rect
    picture[top:bottom, left:right] = palette.entry(colour)


def total_width(sprites: Sequence[Sprite], gap: int = 0) -> int:
    """Returns the width of the sprites when they stand side by side."""
    return sum(sprite.width for sprite in sprites) + gap * max(len(sprites) - 1, 0)


def line_up(picture: Pixels, sprites: Sequence[Sprite], left: int, y: int, gap: int = 0) -> int:
    """Paints sprites side by side from `left`, each centred on the height `y`. Returns where the next would go."""
    for sprite in sprites:
        height, width = sprite.pixels.shape
        sprite.put(picture, left, y - height // 2)
        left += width + gap
    return left


def centre_line(picture: Pixels, sprites: Sequence[Sprite], x: int, y: int, gap: int = 0) -> None:
    """Paints sprites side by side, with the whole line centred on (x, y)."""
    line_up(picture, sprites, x - total_width(sprites, gap) // 2, y, gap)
