"""A seat's name plate, and the parts of it that other pictures share."""

from functools import lru_cache

import numpy as np

from bot.pictures import boxes, lettering, marks, progress
from bot.pictures.lettering import SMALLEST
from bot.pictures.palette import BLACK, CHALK, GOLD, PAPER, PLATE, Pixels, entry
from bot.pictures.scenes import Labels, SceneContract, ScenePlayer, TableScene
from bot.pictures.sprites import Sprite, line_up, total_width

WIDTH, HEIGHT = 332, 96
MARKER = 46  # the size of the seat's marker
_PADDING = 14
_DEALER_ROOM = 84
_LOWER_TOP, _LOWER_FOOT = 56, 89  # of the lower line, from the top of the plate


def name(player: ScenePlayer, room: int) -> Sprite:
    return lettering.words(player.name, 20, CHALK if player.away else PAPER, PLATE, room)


def score(player: ScenePlayer, height: int) -> list[Sprite]:
    """Returns a cup and the player's score in the game so far, or nothing if the scene gives no score."""
    if not player.score:
        return []
    return [marks.cup(height + 4), *lettering.figures(player.score, height, PAPER, PLATE)]


def paint_roles(picture: Pixels, player: ScenePlayer, labels: Labels, right: int, y: int) -> int:
    """Paints the word for the dealer and the Sergeant Major's stripes, ending at `right`. Returns where they begin."""
    roles = []
    if player.dealer:
        roles.append(lettering.words(labels.dealer, SMALLEST, CHALK, PLATE, _DEALER_ROOM))
    if player.major:
        roles.append(marks.stripes(26, GOLD, PLATE))
    for role in roles:
        line_up(picture, [role], right - role.width, y)
        right -= role.width + 4
    return right


def away_tag(labels: Labels) -> list[Sprite]:
    return [marks.icon("moon", 18, BLACK, PAPER), lettering.words(labels.away, SMALLEST, BLACK, PAPER, 96)]


def paint_blank(picture: Pixels, left: int, top: int, *, lit: bool) -> None:
    """Paints a plate with nothing on it. It is `lit` while it is that seat's turn."""
    boxes.raised_box(picture, (left, top, left + WIDTH, top + HEIGHT), boxes.LIT_PLAQUE if lit else boxes.PLAQUE)


def fill_in(picture: Pixels, scene: TableScene, seat: int, left: int, top: int) -> None:
    """Fills in a plate: the seat's marker, name and roles on the upper line, and its tricks and score on the lower."""
    player = scene.players[seat]
    start, end, upper = left + _PADDING, left + WIDTH - _PADDING, top + 31

    marks.marker(seat, MARKER, player.computer).put_centred(picture, start + MARKER // 2 - 3, upper)
    name_left = start + MARKER + 4
    roles_left = paint_roles(picture, player, scene.labels, end, upper)
    line_up(picture, [name(player, roles_left - 4 - name_left)], name_left, upper)

    misere = scene.contract if scene.contract and scene.contract.misere else None
    lower_line = _lower_line(player.taken, player.target, player.score, misere)
    picture[top + _LOWER_TOP : top + _LOWER_FOOT, start:end] = lower_line


@lru_cache(256)
def _lower_line(taken: int, target: int | None, total: str, misere: SceneContract | None) -> Pixels:
    """Returns a plate's tricks and score, ready to copy. It is cached, since many seats at many tables share one."""
    player = ScenePlayer("", taken=taken, target=target, score=total)
    width, y = WIDTH - 2 * _PADDING, (_LOWER_TOP + _LOWER_FOOT) // 2
    plate = np.full((HEIGHT, width), entry(PLATE), np.uint8)
    figures = score(player, 20)
    score_left = width - total_width(figures)
    line_up(plate, figures, score_left, y)
    pips_left = line_up(plate, progress.count(player, misere, 26), 0, y) + 8
    if not misere:
        line_up(plate, [progress.pips(player, score_left - 4 - pips_left)], pips_left, y + 1)
    return plate[_LOWER_TOP:_LOWER_FOOT].copy()
