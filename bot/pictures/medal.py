"""The contract: its sign on a medal, and its name on a ribbon."""

from functools import cache

from bot.engine.cards import Suit
from bot.pictures import boxes, lettering, shapes
from bot.pictures.palette import BLACK, BRASS, FELT, GOLD, INKS, PAPER, SHADOW, Pixels
from bot.pictures.pen import Pen
from bot.pictures.scenes import SceneContract
from bot.pictures.sprites import Sprite

_SIZE = 96
_WORD_ROOM = 138


def _draw_sign(pen: Pen, trump: Suit | None, misere: bool) -> None:
    """Draws the contract's symbol.

    That is the trump suit if there is one. No trump is the four suits crossed out, and misère is the crown of a winning
    card crossed out.
    """
    if trump:
        shapes.pip(pen, trump, (48, 47), 56)
        return
    if misere:
        shapes.fill(pen, shapes.CROWN, (48, 47), 54, BLACK)
    else:
        for suit, place in zip(Suit, ((48, 27), (69, 48), (27, 48), (48, 68)), strict=True):
            shapes.pip(pen, suit, place, 27)
    pen.line([(22, 74), (74, 22)], PAPER, 11)
    pen.line([(22, 74), (74, 22)], INKS[Suit.HEARTS], 6)


@cache
def sign(trump: Suit | None, misere: bool) -> Sprite:
    """Returns the contract's symbol alone, small enough for a row of the score sheet and blended with its paper."""
    pen = Pen(_SIZE, _SIZE, 0.58)
    _draw_sign(pen, trump, misere)
    return Sprite.from_image(pen.finish(), PAPER)


@cache
def _medal(trump: Suit | None, misere: bool) -> Sprite:
    pen = Pen(_SIZE, _SIZE + 4)
    pen.disc((48, 52), 48, SHADOW)
    for radius, colour in ((48, BRASS), (46.5, GOLD), (41, BRASS), (39.5, PAPER)):
        pen.disc((48, 48), radius, colour)
    _draw_sign(pen, trump, misere)
    return Sprite.from_image(pen.finish(), FELT)


def paint(picture: Pixels, contract: SceneContract, x: int, bottom: int) -> None:
    """Paints the medal and its ribbon, centred on `x` and ending at `bottom`. Together they are 114 pixels high."""
    _medal(contract.trump, contract.misere).put_centred(picture, x, bottom - 64)
    name = lettering.words(contract.label, lettering.SMALLEST, BLACK, GOLD, _WORD_ROOM)
    boxes.tag(picture, [name], x, bottom - boxes.TAG_HEIGHT // 2, boxes.GOLD_TAG)
