"""The trick in the middle of the table, and the last one in its corner."""

from functools import lru_cache

from bot.pictures import boxes, lettering, marks, shapes, typeface
from bot.pictures.deck import PLAYED, SMALL, CardSize
from bot.pictures.felt import MIDDLE
from bot.pictures.laying import LaidCard, cast_shadows, lay, wash_of
from bot.pictures.lettering import SMALLEST
from bot.pictures.palette import BLACK, CHALK, DIM_WASH, FELT, GOLD, PAPER, Pixels, blend
from bot.pictures.pen import Pen
from bot.pictures.scenes import SceneTrick, TableScene
from bot.pictures.sprites import Sprite

# For the reader, then the seats on the left and on the right.
CARD_SIZES = (PLAYED, PLAYED._replace(tilt=7), PLAYED._replace(tilt=-7))
_PLACES = ((MIDDLE, 247), (MIDDLE - 146, 226), (MIDDLE + 146, 226))
_LAST_STEP = 53  # from one card of the last trick to the next


@lru_cache(24)
def empty_place(size: CardSize, word: str) -> Sprite:
    """Returns the outline of a card that is yet to be played.

    It is faint, unless it has a `word` to say that the table is waiting for that card.
    """
    pen = Pen(size.width, size.height)
    ink = GOLD if word else blend(FELT, CHALK, 0.5)
    room = size.width - 24
    lift = 14 if word else 0  # the stripes make way for the word
    pen.box((0, 0, size.width, size.height), size.radius, None, ink, 4 if word else 2)
    shapes.stripes(pen, (size.width / 2, size.height / 2 - lift), 52, ink)
    pen.text(typeface.shortened(word, 18, room), (size.width / 2, size.height - 42), 18, ink, room)
    return Sprite.from_image(pen.finish(size.tilt), FELT)


def paint(picture: Pixels, scene: TableScene, trick: SceneTrick) -> None:
    """Paints the trick in the middle of the table, with a crown on the winning card and a tag on the lead."""
    cards = dict(trick.plays)
    for place, (size, (x, y)) in enumerate(zip(CARD_SIZES, _PLACES, strict=True)):
        seat = (scene.reader + place) % 3
        card = cards.get(seat)
        if card is None:
            empty_place(size, scene.labels.turn if seat == scene.turn else "").put_centred(picture, x, y)
            continue
        top = y - size.height // 2
        winning = seat == trick.winner
        alone = [LaidCard(card, size, x - size.width // 2, top, wash_of(card, scene.contract), framed=winning)]
        cast_shadows(picture, alone)
        lay(picture, alone)
        if winning:
            marks.crown(54, blend(FELT, CHALK, 0.5)).put_centred(picture, x + 44 - size.tilt, top + 10 - size.tilt)
        if seat == trick.plays[0][0]:
            word = lettering.words(scene.labels.lead, SMALLEST, BLACK, PAPER, 90)
            boxes.tag(picture, [word], x + size.tilt * 3 // 2, top + size.height + 2, boxes.PAPER_TAG)


def paint_last(picture: Pixels, scene: TableScene, trick: SceneTrick, x: int, bottom: int) -> None:
    """Paints the last trick small, in the order played, with each card above its player's marker."""
    top = bottom - SMALL.height - 16
    lettering.words(scene.labels.last_trick, SMALLEST, CHALK, FELT, 160).put_centred(picture, x, top - 20)
    for place, (seat, card) in enumerate(trick.plays):
        middle = x + (place - 1) * _LAST_STEP
        won = seat == trick.winner
        wash = wash_of(card, scene.contract) if won else DIM_WASH
        lay(picture, [LaidCard(card, SMALL.uncovered, middle - SMALL.width // 2, top, wash, framed=won)])
        marks.marker(seat, 24).put_centred(picture, middle, bottom - 9)
