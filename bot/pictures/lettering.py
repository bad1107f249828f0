"""Words and numbers as sprites. They are quick to make, so only the latest are kept."""

from functools import lru_cache

import numpy as np

from bot.pictures import typeface
from bot.pictures.palette import Colour
from bot.pictures.sprites import Sprite

SMALLEST = 16  # the capitals of a 10 px font, on a phone


@lru_cache(512)
def words(text: str, height: int, colour: Colour, ground: Colour, room: int) -> Sprite:
    return Sprite.inked(typeface.ink(typeface.shortened(text, height, room), height, room), colour, ground)


@lru_cache(512)
def _figure(character: str, height: int, colour: Colour, ground: Colour) -> Sprite:
    return Sprite.inked(typeface.ink(character, height, 2 * height), colour, ground)


def figures(text: str, height: int, colour: Colour, ground: Colour) -> list[Sprite]:
    """A character at a time, since there are many scores and few digits."""
    return [_figure(character, height, colour, ground) for character in text] if typeface.can_draw(text) else []


@lru_cache(1024)
def number(text: str, height: int, colour: Colour, ground: Colour, room: int) -> Sprite:
    """Returns a number as one sprite, squeezed if it is wider than `room`.

    In a picture full of numbers this is quicker than pasting each digit, and it does not push names out of the cache.
    """
    digits = figures(text, height, colour, ground)
    if not digits:
        return words(text, height, colour, ground, room)
    pixels, masks = zip(*digits, strict=True)
    joined = Sprite(np.concatenate(pixels, axis=1), np.concatenate(masks, axis=1))
    return joined if joined.width <= room else words(text, height, colour, ground, room)
