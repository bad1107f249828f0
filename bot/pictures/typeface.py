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
_CAPITAL_HEIGHT = 0.711  # as a share of the font's size
_TIGHTEST_SQUEEZE = 0.75  # text is squeezed this far before it is cut


class _Glyph(NamedTuple):
    """One drawn character."""

    cover: Pixels  # with a margin all round, for accents, tails and overhangs
    advance: int  # from this letter's start to the next one's
    body: Pixels  # the part of `cover` between this letter's start and the next one's
    overhangs: bool  # whether any ink lies outside the body


@cache
def _font(height: int) -> ImageFont.FreeTypeFont:
    path = str(files(__package__) / "font" / "RobotoSlab-Bold.otf")
    return ImageFont.truetype(path, height / _CAPITAL_HEIGHT, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(1024)
def _glyph(character: str, height: int) -> _Glyph:
    """Draws one character. The font takes ten times as long to draw a name as `ink` takes to join cached glyphs."""
    margin = height // 2
    advance = round(_font(height).getlength(character))
    cover = Image.new("L", (advance + 2 * margin, height + 2 * margin))
    ImageDraw.Draw(cover).text((margin, margin + height), character, 255, _font(height), anchor="ls")
    ink = np.asarray(cover)
    body = ink[:, margin : margin + advance].copy()
    return _Glyph(ink, advance, body, bool(ink.sum() > body.sum()))


def can_draw(text: str) -> bool:
    return _DRAWABLE.fullmatch(text) is not None


def shortened(text: str, height: int, room: int) -> str:
    """Returns as much of the text as can be squeezed into `room`, or "" if the font lacks any of its characters."""
    if not can_draw(text):
        return ""
    ends = list(accumulate(_glyph(character, height).advance for character in text))
    if max(ends, default=0) * _TIGHTEST_SQUEEZE <= room:
        return text
    kept = sum(end + _glyph("…", height).advance <= room for end in ends)
    return text[:kept].rstrip() + "…"


def ink(text: str, height: int, room: int) -> Pixels:
    """Draws a line of text, squeezed to fit `room`, and returns how much ink covers each pixel.

    The capitals are centred between the top and the bottom.
    """
    glyphs = [_glyph(character, height) for character in text]
    margin = height // 2
    width = sum(glyph.advance for glyph in glyphs) + 1
    blank = np.zeros((height + 2 * margin, margin + 1), np.uint8)
    # Most letters can simply be set side by side, which is far quicker than overlaying each.
    cover = np.concatenate([blank[:, 1:], *(glyph.body for glyph in glyphs), blank], axis=1)
    left = 0
    for glyph in glyphs:
        if glyph.overhangs:
            place = cover[:, left : left + glyph.cover.shape[1]]
            np.maximum(place, glyph.cover, out=place)
        left += glyph.advance
    line = cover[:, margin:-margin]
    if width <= room:
        return line
    return np.asarray(Image.fromarray(line).resize((room, len(line)), Image.Resampling.BILINEAR))
