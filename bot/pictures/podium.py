"""The end of a tournament: its best three, on steps as high as their ranks."""

from bot.pictures import boxes, felt, lettering, marks
from bot.pictures.felt import MARGIN, MIDDLE, ROOM
from bot.pictures.palette import BLACK, BRASS, CHALK, FELT, GOLD, PAPER, PLATE, Pixels
from bot.pictures.scenes import PodiumScene, PodiumStep
from bot.pictures.sprites import centre_line

HEIGHT = 490
_COLUMN_WIDTH = 218
_GAP = 13
_FOOT = 464
_TOPS = {1: 216, 2: 266, 3: 306}  # by rank
MEDALS = {1: (GOLD, BRASS, BLACK), 2: (PAPER, CHALK, BLACK), 3: (BRASS, GOLD, PAPER)}  # fill, edge and ink


def _paint_step(picture: Pixels, step: PodiumStep, column: int) -> None:
    left = MARGIN + column * (_COLUMN_WIDTH + _GAP)
    top = _TOPS[step.rank]
    x = left + _COLUMN_WIDTH // 2
    won = step.rank == 1
    boxes.raised_box(picture, (left, top, left + _COLUMN_WIDTH, _FOOT), boxes.LIT_PLAQUE if won else boxes.PLAQUE)
    lettering.words(step.name, 24, PAPER, FELT, _COLUMN_WIDTH - 6).put_centred(picture, x, top - 28)
    if won:
        marks.crown(72, FELT).put_centred(picture, x, top - 82)
    fill, edge, ink = MEDALS[step.rank]
    marks.disc(76, fill, edge, PLATE).put_centred(picture, x, top + 56)
    centre_line(picture, lettering.figures(str(step.rank), 38, ink, fill), x, top + 56)
    lettering.words(step.points, 22, GOLD if won else PAPER, PLATE, _COLUMN_WIDTH - 24).put_centred(
        picture, x, _FOOT - 34
    )


def paint(scene: PodiumScene) -> Pixels:
    picture = felt.lamplit(HEIGHT, 120)
    lettering.title(scene.title, 32, PAPER, FELT, ROOM - 40).put_centred(picture, MIDDLE, 58)
    for step, column in zip(scene.steps, (1, 0, 2), strict=False):  # the best stands in the middle
        _paint_step(picture, step, column)
    return picture
