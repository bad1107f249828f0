"""The end of a league: its champion's name on a plaque, under a great cup."""

from functools import cache
from math import cos, pi, sin

from bot.pictures import boxes, felt, lettering, marks, shapes
from bot.pictures.felt import MARGIN, MIDDLE, ROOM, WIDTH
from bot.pictures.palette import BLACK, BRASS, CHALK, FELT, GOLD, PAPER, PLATE, Pixels
from bot.pictures.pen import Pen
from bot.pictures.scenes import ChampionScene
from bot.pictures.sprites import Sprite

_TROPHY_Y = 214
_PLAQUE_TOP = 330
_PLAQUE_INSET = MARGIN + 30
_NAME_ROOM = WIDTH - 2 * _PLAQUE_INSET - 40
_LEAVES_A_SIDE = 8


def _draw_laurel(pen: Pen, centre: complex, radius: float) -> None:
    """Draws two branches that curve up from under the centre. Points are complex, so multiplying turns them."""
    leaf = [complex(17 * (1 - cos(step * pi / 8)), 7 * sin(step * pi / 8)) for step in range(16)]
    for place in range(_LEAVES_A_SIDE):
        angle = pi * (0.24 - 0.065 * place)  # below the horizontal
        outward = complex(cos(angle), sin(angle))
        stem = complex(radius * 1.25 * outward.real, radius * outward.imag)
        for lean in (-1j + 0.6, -1j - 0.45):
            points = [stem + point * outward * lean / abs(lean) for point in leaf]
            for side in (1, -1):
                pen.shape([(centre.real + side * each.real, centre.imag + each.imag) for each in points], CHALK)


@cache
def _trophy() -> Sprite:
    pen = Pen(400, 230)
    _draw_laurel(pen, 200 + 128j, 118)
    pen.box((108, 38, 292, 112), 36, None, BRASS, 12)
    for size, colour in ((216, BRASS), (204, GOLD)):
        shapes.fill(pen, shapes.CUP, (200, 116), size, colour)
    pen.box((126, 14, 274, 32), 8, GOLD, BRASS, 4)
    shapes.stripes(pen, (200, 80), 60, BRASS)
    return Sprite.from_image(pen.finish(), FELT)


def paint(scene: ChampionScene) -> Pixels:
    name_height = 38 if len(scene.names) == 1 else 28
    line_height = name_height + 22
    summary_top = _PLAQUE_TOP + 34 + line_height * len(scene.names)
    plaque_bottom = summary_top + 54

    picture = felt.lamplit(plaque_bottom + 30, _TROPHY_Y)
    lettering.title(scene.title, 32, PAPER, FELT, ROOM - 40).put_centred(picture, MIDDLE, 58)
    _trophy().put_centred(picture, MIDDLE, _TROPHY_Y)
    boxes.raised_box(picture, (_PLAQUE_INSET, _PLAQUE_TOP, WIDTH - _PLAQUE_INSET, plaque_bottom), boxes.LIT_PLAQUE)
    star = marks.icon("star", 18, BLACK, GOLD)
    label = lettering.words(scene.label, 18, BLACK, GOLD, 300)
    boxes.tag(picture, [star, label, star], MIDDLE, _PLAQUE_TOP + 2, boxes.GOLD_TAG)
    for place, name in enumerate(scene.names):
        y = _PLAQUE_TOP + 30 + line_height * place + line_height // 2
        lettering.words(name, name_height, PAPER, PLATE, _NAME_ROOM).put_centred(picture, MIDDLE, y)
    lettering.words(scene.summary, 22, GOLD, PLATE, _NAME_ROOM).put_centred(picture, MIDDLE, summary_top + 18)
    return picture
