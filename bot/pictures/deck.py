"""The faces and backs of the cards."""

from functools import cache
from typing import NamedTuple

from bot.engine.cards import ACE, JACK, Card
from bot.pictures import courts, shapes
from bot.pictures.palette import BLACK, EDGE_STEPS, FELT, GOLD, INKS, PAPER, PRINTED, SHADOW, WINE, Colour, blend, ramp
from bot.pictures.pen import Pen
from bot.pictures.sprites import Sprite


class CardSize(NamedTuple):
    """The measurements of a card and of what is printed on it, in pixels."""

    width: int
    height: int
    strip: int  # the width at the left that holds the rank and suit, and is never covered
    rank: int  # the height of the rank
    art: int = 0  # the width of the large pip or the bust; none on a covered card, where it would be clutter
    tilt: int = 0  # in degrees, anticlockwise

    @property
    def pip(self) -> int:
        """The size of the suit symbol under the rank."""
        return min(self.strip - 6, self.rank - 2, 32)

    @property
    def radius(self) -> int:
        return min(self.width // 6, 11)

    @property
    def uncovered(self) -> "CardSize":
        """The same size of card, as it is printed when no other card covers it."""
        if self.width > SMALL.width:
            return self._replace(art=66)
        return self._replace(strip=self.width - 2)


PLAYED = CardSize(116, 160, strip=52, rank=38, art=84)
FANNED = CardSize(104, 150, strip=38, rank=32)
CROWDED = CardSize(104, 150, strip=30, rank=30)
SMALL = CardSize(44, 68, strip=28, rank=23)

FRAME = 6
_EDGE = blend(PAPER, BLACK, 0.5)


def _blank_card(size: CardSize) -> Pen:
    pen = Pen(size.width, size.height)
    pen.box((0, 0, size.width, size.height), size.radius, PAPER, _EDGE, 1 if size.tilt else 2)
    return pen


@cache
def face(card: Card, size: CardSize) -> Sprite:
    """Returns a card's face: its rank and suit at the top left, and a bust or a large pip if this size has art."""
    pen = _blank_card(size)
    middle = size.strip / 2 + 1
    top = size.radius
    room = size.strip * (0.88 if len(card.face) > 1 else 0.78)
    pen.text(card.face, (middle, top + size.rank / 2), size.rank, INKS[card.suit], room)
    shapes.pip(pen, card.suit, (middle, top + size.rank * 1.2 + size.pip / 2), size.pip)
    if size.art and JACK <= card.rank < ACE:
        pen.stamp(courts.bust(card, size.art), (size.width - 5 - size.art, size.height - 5 - size.art * 4 / 3))
    elif size.art:
        y = min(size.height * 0.71, size.art * 1.45)  # higher in the hand, where the card's foot is hidden
        shapes.pip(pen, card.suit, (size.width - 3 - size.art / 2, y), size.art * 0.78)
    outline = underlay(size, SHADOW, 0).clear  # all cards of a size share it, which halves the deck's memory
    return Sprite.from_image(pen.finish(size.tilt), _EDGE, PRINTED)._replace(clear=outline)


@cache
def back(size: CardSize) -> Sprite:
    pen = _blank_card(size)
    border = 2 + size.width // 26
    pen.box((border, border, size.width - border, size.height - border), size.radius - 3, WINE)
    if size.width > SMALL.width:
        pen.box((2 * border, 2 * border, size.width - 2 * border, size.height - 2 * border), 4, None, GOLD, 2)
    shapes.stripes(pen, (size.width / 2, size.height / 2), size.width * 0.48, GOLD)
    return Sprite.from_image(pen.finish(), SHADOW)


@cache
def underlay(size: CardSize, colour: Colour, margin: int) -> Sprite:
    """Returns a card's shape in one colour, to lie under the card: its shadow or, with a margin, a frame."""
    width, height = size.width + 2 * margin, size.height + 2 * margin
    pen = Pen(width, height)
    pen.box((0, 0, width, height), size.radius + margin, colour)
    return Sprite.from_image(pen.finish(size.tilt), FELT, ramp(FELT, colour, EDGE_STEPS))


@cache
def fan(count: int, from_right: bool) -> Sprite:
    """Returns an opponent's cards, fanned face down and reaching in from the side of the table."""
    if from_right:
        return fan(count, False).mirrored()
    pen, card = Pen(128, 180), Pen(128, 180)
    card.box((0, 57, 118, 123), 9, PAPER)
    card.box((0, 60.5, 114.5, 119.5), 6, WINE)
    for place in range(count):
        if place == count - 1:
            shapes.stripes(card, (82, 90), 30, GOLD)
        pen.stamp(card, tilt=12 * ((count - 1) / 2 - place), pivot=(-10, 90))
    colours = (FELT, blend(FELT, PAPER, 0.5), *ramp(WINE, PAPER, 3), *ramp(WINE, GOLD, 3))
    return Sprite.from_image(pen.finish().crop((40, 0, 128, 180)), FELT, colours)
