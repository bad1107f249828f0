"""The bundled font: what it can draw, and how text is made to fit. Heights are those of a capital letter."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
import regex
from PIL import Image, ImageDraw, ImageFont

from bot.pictures.palette import Pixels

# Latin, Greek, Cyrillic, Vietnamese and punctuation, as far as the font has them.
_DRAWABLE = re.compile("[ -~¡-¬®°-ſƒƠơƯưȘ-țəʼΆΈ-ΊΌΎ-ΡΣ-ώЀ-ҁҊ-ԓẀ-ẅẠ-ỹ–—‘’‚“”„†‡•…‹›€№™−∞]*")
_CAPITAL_HEIGHT = 0.711  # as a share of the font's size
_TIGHTEST_SQUEEZE = 0.75  # text is squeezed this far before it is cut
_NOT_IN_FONT = "•"
_TOO_MANY_DOTS = re.compile("•[• ]{2,}•")
_CHARACTER = regex.compile(r"\X")  # as a reader sees one: a letter with its accents, or a whole emoji
_MARKS_AND_INVISIBLES = regex.compile(r"[\p{M}\p{Cf}]")
_NUMBER_AT_END = re.compile(r" \(\d\d?\)$")  # which tells two look-alike names apart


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


def forget_glyphs() -> None:
    _glyph.cache_clear()


def can_draw(text: str) -> bool:
    return _DRAWABLE.fullmatch(text) is not None


def drawable(text: str) -> str:
    """Returns the text in characters that the font has.

    A fancy letter, or one with a rare accent, becomes the plain letter. Anything else, such as an emoji, becomes a
    dot, with at most three in a row.
    """
    if can_draw(text):
        return text
    replaced = "".join(map(_nearest_drawable, _CHARACTER.findall(" ".join(text.split()))))
    return _TOO_MANY_DOTS.sub(_NOT_IN_FONT * 3, replaced)


def _nearest_drawable(character: str) -> str:
    plain = _MARKS_AND_INVISIBLES.sub("", normalize("NFKD", character))
    return next(filter(can_draw, (character, normalize("NFKC", character), plain, _NOT_IN_FONT)))


def width(text: str, height: int) -> int:
    """Returns the width of drawable text before any squeezing."""
    return sum(_glyph(character, height).advance for character in text)


def fits(text: str, height: int, room: int) -> bool:
    """Whether drawable text can be squeezed into `room`."""
    return width(text, height) * _TIGHTEST_SQUEEZE <= room


def shortened(text: str, height: int, room: int) -> str:
    """Returns the text made drawable and, if it cannot be squeezed into `room`, cut short with an ellipsis."""
    text = drawable(text)
    if fits(text, height, room):
        return text
    number = _NUMBER_AT_END.search(text)
    ending = "…" + (number[0] if number else "")
    room_left = room - width(ending, height)
    kept = sum(end <= room_left for end in accumulate(_glyph(character, height).advance for character in text))
    return text[:kept].rstrip() + ending


def in_two_lines(text: str, height: int) -> tuple[str, str]:
    """Splits drawable text into lines as even as can be: at a space, or in the middle if it has none."""
    splits = [(text[:place], text[place + 1 :]) for place, character in enumerate(text) if character == " "]
    middle = len(text) // 2
    return min(splits or [(text[:middle], text[middle:])], key=lambda lines: max(width(line, height) for line in lines))


def ink(text: str, height: int, room: int) -> Pixels:
    """Draws a line of text, squeezed to fit `room`, and returns how much ink covers each pixel.

    The capitals are centred between the top and the bottom.
    """
    glyphs = [_glyph(character, height) for character in text]
    margin = height // 2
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
    if line.shape[1] <= room:
        return line
    return np.asarray(Image.fromarray(line).resize((room, len(line)), Image.Resampling.BILINEAR))
