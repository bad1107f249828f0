"""The faces of the cards."""

from functools import cache
from typing import NamedTuple

from PIL import Image

from bot.engine.cards import ACE, JACK, Card
from bot.ui.pictures import courts, shapes
from bot.ui.pictures.palette import BLACK, BRASS, INKS, PAPER, SHADOW, Colour, blend
from bot.ui.pictures.pen import Pen, Point
from bot.ui.pictures.sprites import Sprite


class Cut(NamedTuple):
    """A size of card."""

    width: int
    height: int
    strip: int  # the width at the left that holds the rank and suit, and is never covered
    rank: int  # the height of the rank
    art: bool  # pips or a figure beside the strip; half hidden they would be clutter

    @property
    def pip(self) -> int:
        return min(self.strip - 7, self.rank)

    @property
    def star_at(self) -> tuple[int, int]:
        return self.strip // 2 + 1, self.rank + self.pip + 29


WHOLE = Cut(112, 156, strip=42, rank=34, art=True)
FANNED = Cut(112, 156, strip=38, rank=34, art=False)
CROWDED = Cut(112, 156, strip=30, rank=32, art=False)
SMALL = Cut(52, 98, strip=32, rank=28, art=False)
CUTS = (WHOLE, FANNED, CROWDED, SMALL)

RADIUS = 9
_EDGE = blend(PAPER, BLACK, 0.6)


def _pairs(*rows: float) -> list[Point]:
    return [(x, y) for y in rows for x in (-1, 1)]


_LAYOUTS: dict[int, list[Point]] = {
    2: [(0, -1), (0, 1)],
    3: [(0, -1), (0, 0), (0, 1)],
    4: _pairs(-1, 1),
    5: [*_pairs(-1, 1), (0, 0)],
    6: _pairs(-1, 0, 1),
    7: [*_pairs(-1, 0, 1), (0, -0.5)],
    8: [*_pairs(-1, 0, 1), (0, -0.5), (0, 0.5)],
    9: [*_pairs(-1, -1 / 3, 1 / 3, 1), (0, 0)],
    10: [*_pairs(-1, -1 / 3, 1 / 3, 1), (0, -2 / 3), (0, 2 / 3)],
}


def _art(card: Card, cut: Cut) -> Image.Image:
    width, height = cut.width - cut.strip - 8, cut.height - 14
    x, y = width / 2, height / 2
    pen = Pen(width, height)
    pen.box((0, 0, width, height), 4, None, blend(PAPER, BRASS, 0.6))
    if card.rank == ACE:
        shapes.pip(pen, card.suit, (x, y), 52)
    for across, down in _LAYOUTS.get(card.rank, ()):
        shapes.pip(pen, card.suit, (x + 16 * across, y + 53 * down), -21 if down > 0 else 21)
    art = pen.finish()
    if JACK <= card.rank < ACE:
        art.alpha_composite(courts.figure(card), (1, 1))
    return art


@cache
def _printed(card: Card, cut: Cut) -> Sprite:
    pen = Pen(cut.width, cut.height)
    pen.box((0, 0, cut.width, cut.height), RADIUS, PAPER, _EDGE, 2)
    middle = cut.strip / 2 + 1
    room = cut.strip - (5 if len(card.face) > 1 else 8)
    pen.text(card.face, (middle, 9 + cut.rank / 2), cut.rank, INKS[card.suit], room)
    shapes.pip(pen, card.suit, (middle, 16 + cut.rank + cut.pip / 2), cut.pip)
    image = pen.finish()
    if cut.art:
        image.alpha_composite(_art(card, cut), (cut.strip + 1, 7))
    return Sprite.of(image, SHADOW)


@cache
def face(card: Card, cut: Cut, wash: Colour | None) -> Sprite:
    return _printed(card, cut).washed(wash) if wash else _printed(card, cut)
