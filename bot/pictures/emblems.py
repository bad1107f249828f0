"""The suits as application emojis."""

from io import BytesIO

from bot.engine.cards import Suit
from bot.pictures import shapes
from bot.pictures.palette import BLACK, WHITE, blend
from bot.pictures.pen import Pen

_SIZE = 128


def suit_emoji(suit: Suit) -> bytes:
    """Returns a PNG of the suit's symbol on a white tile.

    The tile is needed because no one colour shows on every theme and button. Its edge shows it on the light theme.
    """
    pen = Pen(_SIZE, _SIZE)
    pen.box((0, 0, _SIZE, _SIZE), 26, WHITE, blend(WHITE, BLACK, 0.3), 4)
    shapes.pip(pen, suit, (_SIZE / 2, _SIZE / 2), 104)
    png = BytesIO()
    pen.finish().save(png, "PNG", optimize=True)
    return png.getvalue()
