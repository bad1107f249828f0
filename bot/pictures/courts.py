"""The jack, queen and king: a bust of each, robed in the suit's colour."""

from bot.engine.cards import JACK, KING, QUEEN, Card, Suit
from bot.pictures import shapes
from bot.pictures.palette import BLACK, BLUSH, BRASS, GOLD, INKS, PAPER, SKIN, Colour
from bot.pictures.pen import Pen

_RED = INKS[Suit.HEARTS]


def _dress_jack(pen: Pen, ink: Colour) -> None:
    pen.shape([(35, 18), (42, 6), (50, 2), (57, 2), (53, 10), (45, 17)], GOLD)
    pen.line([(38, 17), (46, 8), (54, 4)], BRASS, 0.9)
    pen.box((12, 13, 46, 25), 6, ink)
    pen.box((17, 22.5, 43, 26.5), 1.5, GOLD)
    pen.line([(26.5, 40.5), (28.5, 42), (31.5, 42), (33.5, 40.5)], BRASS, 1.2)


def _dress_queen(pen: Pen, ink: Colour) -> None:
    pen.shape([(18, 21), (30, 21), (30, 25), (24, 29), (18, 32)], BRASS)
    pen.shape([(42, 21), (30, 21), (30, 25), (36, 29), (42, 32)], BRASS)
    pen.shape([(19, 23), (15, 11), (24, 16), (30, 7), (36, 16), (45, 11), (41, 23)], GOLD)
    for jewel in ((15, 10), (30, 6), (45, 10), (30, 18)):
        pen.disc(jewel, 2.4, ink)
    pen.box((27, 40.5, 33, 43.3), 1.4, _RED)


def _dress_king(pen: Pen, ink: Colour) -> None:
    pen.box((19, 9, 41, 24), 7, ink)
    pen.shape([(17, 26), (12, 7), (23, 17), (30, 2), (37, 17), (48, 7), (43, 26)], GOLD)
    for x in (22.5, 30, 37.5):
        pen.disc((x, 22), 1.8, ink)
    pen.shape([(18.5, 36), (24, 40), (30, 38), (36, 40), (41.5, 36), (40, 48), (30, 58), (20, 48)], BRASS)
    pen.box((26.5, 42, 33.5, 44), 1, SKIN)


_DRESS_BY_RANK = {JACK: _dress_jack, QUEEN: _dress_queen, KING: _dress_king}


def bust(card: Card, width: int) -> Pen:
    """Draws the head and shoulders of a jack, queen or king. The drawing is a third taller than it is wide."""
    ink = INKS[card.suit]
    pen = Pen(60, 80, width / 60)
    pen.box((13.5, 19, 46.5, 58 if card.rank == QUEEN else 43), 9, BRASS)
    pen.box((1, 51, 59, 110), 15, ink)
    pen.shape([(15, 50), (45, 50), (35, 68), (35, 80), (25, 80), (25, 68)], GOLD)
    pen.shape([(22, 49), (38, 49), (30, 65)], PAPER)
    pen.shape([(25, 44), (35, 44), (35, 51), (30, 56), (25, 51)], SKIN)
    for button in (70, 76):
        pen.disc((30, button), 1.7, ink)
    for shoulder in (12, 48):
        shapes.stripes(pen, (shoulder, 68), 11, GOLD)
    pen.box((18.5, 19, 41.5, 47.5), 11, SKIN)
    for side in (-1, 1):
        pen.disc((30 + 7 * side, 37.5), 2.4, BLUSH)
        pen.disc((30 + 4.8 * side, 32.5), 1.6, BLACK)
    _DRESS_BY_RANK[card.rank](pen, ink)
    return pen
