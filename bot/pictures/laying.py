"""Putting cards on the table."""

from collections.abc import Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple

from bot.engine.cards import Card
from bot.pictures import deck
from bot.pictures.deck import CardSize
from bot.pictures.palette import GOLD, SHADOW, TRUMP_WASH, WHITE, Colour, Pixels
from bot.pictures.scenes import SceneContract


class LaidCard(NamedTuple):
    """A card, and where and how it lies on the table."""

    card: Card | None  # None is face down
    size: CardSize
    left: int
    top: int
    wash: Colour = WHITE
    framed: bool = False


def wash_of(card: Card | None, contract: SceneContract | None) -> Colour:
    """Returns the tint for a card: `TRUMP_WASH` for a trump, or else white, which changes nothing."""
    return TRUMP_WASH if card and contract and card.suit is contract.trump else WHITE


def left_edges(steps: Sequence[float], last_width: int, middle: int) -> list[int]:
    """Returns the left edges of a row of cards that stand `steps` apart, centred on `middle`."""
    row_width = round(sum(steps) + last_width)
    return [round(left) for left in accumulate(steps, initial=middle - row_width // 2)]


def cast_shadows(picture: Pixels, row: Sequence[LaidCard]) -> None:
    """Paints the shadows of a row of cards. Call it before `lay`, so that no shadow falls on another card."""
    for _, size, left, top, _, framed in row:
        shadow = deck.underlay(size, SHADOW, deck.FRAME if framed else 0)
        shadow.put_centred(picture, left + size.width // 2, top + size.height // 2 + 5)


def lay(picture: Pixels, row: Sequence[LaidCard]) -> None:
    """Paints a row of cards from left to right, each over the one before."""
    for (card, size, left, top, wash, framed), following in zip_longest(row, row[1:]):
        x, y = left + size.width // 2, top + size.height // 2
        if framed:
            deck.underlay(size, GOLD, deck.FRAME).put_centred(picture, x, y)
        sprite = deck.face(card, size) if card else deck.back(size)
        height, width = sprite.pixels.shape
        if following and following.top == top:  # no time is spent on what the next card hides
            sprite = sprite.cropped(following.left - left + size.radius)
        if wash != WHITE:
            sprite = sprite.washed(wash)
        sprite.put(picture, x - width // 2, y - height // 2)
