"""The bundled font: what it can draw, and how text is made to fit. Heights are those of a capital letter."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bot.pictures.palette import Pixels

# Latin, Greek, Cyrillic, Vietnamese and punctuation, as far as the font has them.
_DRAWABLE = re.compile("[ -~¡-¬®°-ſƒƠơƯưȘ-țəʼΆΈ-ΊΌΎ-ΡΣ-ώЀ-ҁҊ-ԓẀ-ẅẠ-ỹ–—‘’‚“”„†‡•…‹›€№™−∞]*")
_CAPITAL = 0.711  # of the font's size
_TIGHTEST = 0.75  # text is squeezed this far before it is cut


class _Glyph(NamedTuple):
    cover: Pixels  # with a margin all round, for accents, tails and overhangs
    advance: int
    body: Pixels  # the part of `cover` between this letter's start and the next one's
    overhangs: bool  # whether any ink lies outside the body


@cache
def _font(height: int) -> ImageFont.FreeTypeFont:
    path = str(files(__package__) / "font" / "RobotoSlab-Bold.otf")
    return ImageFont.truetype(path, height / _CAPITAL, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(1024)
def _glyph(character: str, height: int) -> _Glyph:
    """The font takes ten times as long to draw a name as it takes to put one together from these."""
    margin, advance = height // 2, round(_font(height).getlength(character))
    cover = Image.new("L", (advance + 2 * margin, height + 2 * margin))
    ImageDraw.Draw(cover).text((margin, margin + height), character, 255, _font(height), anchor="ls")
    ink = np.asarray(cover)
    body = ink[:, margin : margin + advance].copy()
    return _Glyph(ink, advance, body, bool(ink.sum() > body.sum()))


def can_draw(text: str) -> bool:
    return _DRAWABLE.fullmatch(text) is not None


def shortened(text: str, height: int, room: int) -> str:
    """As much as can be squeezed into `room`, and nothing if the font lacks any of it."""
    if not can_draw(text):
        return ""
    ends = list(accumulate(_glyph(character, height).advance for character in text))
    if max(ends, default=0) * _TIGHTEST <= room:
        return text
    kept = sum(end + _glyph("…", height).advance <= room for end in ends)
    return text[:kept].rstrip() + "…"


def ink(text: str, height: int, room: int) -> Pixels:
    """How much ink covers each pixel, squeezed to `room`. The capitals are midway between the top and the foot."""
    glyphs = [_glyph(character, height) for character in text]
    margin, width = height // 2, sum(glyph.advance for glyph in glyphs) + 1
    blank = np.zeros((height + 2 * margin, margin + 1), np.uint8)
    # Most letters can simply be set side by side, which is far quicker than overlaying each.
    cover, left = np.concatenate([blank[:, 1:], *(glyph.body for glyph in glyphs), blank], axis=1), 0
    for glyph in glyphs:
        if glyph.overhangs:
            place = cover[:, left : left + glyph.cover.shape[1]]
            np.maximum(place, glyph.cover, out=place)
        left += glyph.advance
    line = cover[:, margin:-margin]
    if width <= room:
        return line
    return np.asarray(Image.fromarray(line).resize((room, len(line)), Image.Resampling.BILINEAR))
