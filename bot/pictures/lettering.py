"""Words and numbers as sprites. They are quick to make, so only the latest are kept."""

from functools import lru_cache

import numpy as np

from bot.pictures import typeface
from bot.pictures.palette import Colour
from bot.pictures.sprites import Sprite

SMALLEST = 16  # the capitals of a 10 px font, on a phone


@lru_cache(512)
def words(text: str, height: int, colour: Colour, background: Colour, room: int) -> Sprite:
    """Returns text as a sprite at most `room` wide. It is squeezed to fit, and cut short if that is not enough."""
    return Sprite.from_ink(typeface.ink(typeface.shortened(text, height, room), height, room), colour, background)


@lru_cache(512)
def _character(character: str, height: int, colour: Colour, background: Colour) -> Sprite:
    return Sprite.from_ink(typeface.ink(character, height, 2 * height), colour, background)


def figures(text: str, height: int, colour: Colour, background: Colour) -> list[Sprite]:
    """Returns a sprite for each character of a number. They are cached singly, as scores are many and digits few."""
    if not typeface.can_draw(text):
        return []
    return [_character(character, height, colour, background) for character in text]


@lru_cache(1024)
def number(text: str, height: int, colour: Colour, background: Colour, room: int) -> Sprite:
    """Returns a number as one sprite, squeezed if it is wider than `room`.

    In a picture full of numbers this is quicker than pasting each digit, and it does not push names out of the cache.
    """
    digits = figures(text, height, colour, background)
    if not digits:
        return words(text, height, colour, background, room)
    pixels, masks = zip(*digits, strict=True)
    joined = Sprite(np.concatenate(pixels, axis=1), np.concatenate(masks, axis=1))
    return joined if joined.width <= room else words(text, height, colour, background, room)
