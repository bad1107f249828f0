"""The one palette that every picture shares.

With a byte a pixel, a picture is a few copies of ready-made sprites and one quick pass of zlib.
Smooth edges come from listing the blends between colours that meet.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from bot.engine.cards import Suit

Colour = tuple[int, int, int]
Pixels = NDArray[np.uint8]  # a byte each: palette entries, or amounts of ink

WHITE = (255, 255, 255)
PAPER = (255, 253, 247)
BLACK = (22, 23, 30)
GOLD = (247, 200, 84)
BRASS = (176, 122, 24)
SKIN = (250, 220, 186)
BLUSH = (244, 172, 152)
WOOD = (112, 66, 38)
DARK_WOOD = (52, 30, 19)
LIT_FELT = (34, 134, 92)
FELT = (23, 105, 73)
DARK_FELT = (12, 72, 52)
SHADOW = (10, 56, 41)
PLATE = (11, 33, 29)
CHALK = (150, 200, 174)
CORAL = (255, 138, 122)
WINE = (134, 26, 46)

INKS = {Suit.SPADES: BLACK, Suit.HEARTS: (208, 28, 44), Suit.DIAMONDS: (20, 92, 214), Suit.CLUBS: (16, 130, 60)}
SEAT_COLOURS = ((221, 46, 68), (85, 172, 238), (244, 144, 12))  # those of the emojis 🔴 🟦 🔶

# Washes multiply a card's colours, like tinted glass.
TRUMP_WASH = (255, 240, 186)
DIM_WASH = (190, 204, 202)
PICKED_WASH = (196, 226, 255)
WASHES = (WHITE, TRUMP_WASH, DIM_WASH, PICKED_WASH)


def blend(start: Colour, end: Colour, share: float) -> Colour:
    """Returns the colour that lies `share` of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def ramp(start: Colour, end: Colour, steps: int) -> list[Colour]:
    """Returns `steps` evenly spaced colours from `start` to `end`, both included."""
    return [blend(start, end, step / (steps - 1)) for step in range(steps)]


@cache
def washed(colour: Colour, wash: Colour) -> Colour:
    """Returns a colour as it looks under a wash."""
    red, green, blue = (a * b // 255 for a, b in zip(colour, wash, strict=True))
    return red, green, blue


FELT_SHADES = ramp(LIT_FELT, DARK_FELT, 17)
EDGE_STEPS = 5  # from one colour to the next, both included


# The colours on a card's face.
_INKS_ON_PAPER = (colour for ink in (*INKS.values(), BRASS) for colour in ramp(PAPER, ink, EDGE_STEPS))
PRINTED = tuple(dict.fromkeys((SKIN, BLUSH, GOLD, *_INKS_ON_PAPER)))


def _solid_colours() -> tuple[Colour, ...]:
    """Returns every opaque colour: the cards' under each wash, the felt's, and blends of colours that meet."""
    colours = [washed(colour, wash) for wash in WASHES for colour in PRINTED] + FELT_SHADES
    neighbours = {
        PLATE: (PAPER, GOLD, CHALK, CORAL, FELT, *SEAT_COLOURS),
        FELT: (PAPER, GOLD, CHALK, SHADOW),
        PAPER: (GOLD, WINE, *SEAT_COLOURS),
        WOOD: (BRASS, DARK_WOOD),
        GOLD: (WINE, BRASS),
    }
    for start, ends in neighbours.items():
        colours += [colour for end in ends for colour in ramp(start, end, EDGE_STEPS)]
    return tuple(dict.fromkeys(colours))


# The first entries are the table's rim fading out, so that its corners are round on any theme.
OPACITIES = bytes((0, 64, 128, 192))
SOLID = _solid_colours()
COLOURS = (DARK_WOOD,) * len(OPACITIES) + SOLID
RGB = bytes(channel for colour in COLOURS for channel in colour)
_ENTRIES = {colour: entry for entry, colour in enumerate(COLOURS)}


def nearest(pixels: NDArray[np.uint8], among: Sequence[Colour] = SOLID) -> Pixels:
    """Returns the closest palette entry to each RGB pixel. Pillow's own matching rounds too coarsely for the felt."""
    # Each pixel is packed into one number, so that each distinct colour is matched only once.
    packed = np.ascontiguousarray(np.insert(pixels, 3, 0, axis=-1)).view(np.uint32)
    distinct, places = np.unique(packed.ravel(), return_inverse=True)
    colours = distinct.view(np.uint8).reshape(-1, 4)[:, :3].astype(np.int32)
    choices = np.array(among, dtype=np.int32)
    entries = np.array([_ENTRIES[colour] for colour in among], dtype=np.uint8)
    # These are squared distances, less a term that is the same for every choice. All at once would take megabytes.
    squared_lengths = (choices**2).sum(axis=1)
    some_at_a_time = np.array_split(colours, len(colours) // 256 + 1)
    distances = (squared_lengths - 2 * some @ choices.T for some in some_at_a_time)
    closest: Pixels = entries[np.concatenate([each.argmin(axis=1) for each in distances])]
    return closest[places].reshape(pixels.shape[:-1])


def entries_for(colours: Sequence[Colour]) -> Pixels:
    """Returns the closest palette entry to each colour."""
    return nearest(np.array(colours, dtype=np.uint8))


@cache
def entry(colour: Colour) -> int:
    """Returns the closest palette entry to a colour."""
    return int(entries_for([colour])[0])


def wash_offset(wash: Colour) -> int:
    """Returns how far along the palette a card's colours lie under a wash. It lists them once for each, in order."""
    return WASHES.index(wash) * len(PRINTED)
