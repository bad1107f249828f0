"""Words and numbers as sprites. They are quick to make, so only the latest are kept."""

from functools import lru_cache

import numpy as np

from bot.pictures import typeface
from bot.pictures.palette import Colour
from bot.pictures.sprites import Sprite

SMALLEST = 16  # the capitals of a 10 px font, on a phone


@lru_cache(1024)  # the names at some 300 tables
def words(text: str, height: int, colour: Colour, background: Colour, room: int) -> Sprite:
    """Returns any text as a sprite at most `room` wide. To fit, it is squeezed, then made smaller, then cut short."""
    if not typeface.fits(typeface.drawable(text), height, room):
        height = _smaller(height)
    return Sprite.from_ink(typeface.ink(typeface.shortened(text, height, room), height, room), colour, background)


@lru_cache(32)
def title(text: str, height: int, colour: Colour, background: Colour, room: int) -> Sprite:
    """Like `words`, but text that does not fit takes two smaller lines, together at most 2.5 times `height` high."""
    text = typeface.drawable(text)
    if typeface.fits(text, height, room):
        return words(text, height, colour, background, room)
    height = _smaller(height)
    lines = [
        typeface.ink(typeface.shortened(line, height, room), height, room)
        for line in typeface.in_two_lines(text, height)
    ]
    spacing, widest = height * 3 // 2, max(line.shape[1] for line in lines)
    cover = np.zeros((spacing + len(lines[1]), widest), np.uint8)
    for top, line in zip((0, spacing), lines, strict=True):
        left = (widest - line.shape[1]) // 2
        place = cover[top : top + len(line), left : left + line.shape[1]]
        np.maximum(place, line, out=place)
    return Sprite.from_ink(cover, colour, background)


def _smaller(height: int) -> int:
    return max(height * 7 // 10, min(height, SMALLEST))


@lru_cache(512)
def _character(character: str, height: int, colour: Colour, background: Colour) -> Sprite:
    return Sprite.from_ink(typeface.ink(character, height, 2 * height), colour, background)


def figures(text: str, height: int, colour: Colour, background: Colour) -> list[Sprite]:
    """Returns a sprite for each character of a number. They are cached singly, as scores are many and digits few."""
    return [_character(character, height, colour, background) for character in typeface.drawable(text)]


@lru_cache(1024)
def number(text: str, height: int, colour: Colour, background: Colour, room: int) -> Sprite:
    """Returns a number as one sprite, squeezed if it is wider than `room`.

    In a picture full of numbers this is quicker than pasting each digit, and it does not push names out of the cache.
    """
    digits = figures(text, height, colour, background)
    if not digits:
        return words(text, height, colour, background, room)
    pixels, clear = zip(*digits, strict=True)
    joined = Sprite(np.concatenate(pixels, axis=1), np.concatenate(clear, axis=1))
    return joined if joined.width <= room else words(text, height, colour, background, room)
