"""The leaderboard: the score sheet's pad of paper, with a row for each person and a column for each figure."""

from typing import NamedTuple

from bot.pictures import boxes, felt, lettering, marks
from bot.pictures.felt import MARGIN, MIDDLE, ROOM, WIDTH
from bot.pictures.palette import BLACK, BRASS, CHALK, GOLD, PAPER, PLATE, TRUMP_WASH, Colour, Pixels, blend, washed
from bot.pictures.podium import MEDALS
from bot.pictures.scenes import LeaderboardRow, LeaderboardScene
from bot.pictures.sprites import centre_line, fill, line_up

_PAPER_TOP = 134
_ROW_HEIGHT = 46
_CAPTION_HEIGHT = 50
_FEWEST_LINES = 3  # the paper is ruled for so many, however few people are on it
_RIGHT = WIDTH - MARGIN
_RANK_WIDTH = 64
_COLUMN_WIDTH = 92
_SORTED_COLUMN_WIDTH = 124  # wider, for the longer headings that only a sort brings in
_NAME_LEFT = MARGIN + _RANK_WIDTH + 4
_RULE = blend(PAPER, BRASS, 0.25)
_GREY = blend(PAPER, BLACK, 0.75)
_TINT = washed(PAPER, TRUMP_WASH)
_OWN_ROW = boxes.Style(PLATE, GOLD, 3, 12, PAPER)


class _Inks(NamedTuple):
    """The colours of one row."""

    background: Colour
    name: Colour
    figure: Colour
    sorted_background: Colour
    sorted_figure: Colour


_ON_PAPER = _Inks(PAPER, BLACK, _GREY, _TINT, BLACK)
_ON_PLATE = _Inks(PLATE, PAPER, PAPER, PLATE, GOLD)


class _Column(NamedTuple):
    left: int
    right: int
    is_sorted: bool

    @property
    def middle(self) -> int:
        return (self.left + self.right) // 2

    @property
    def room(self) -> int:
        return self.right - self.left - 6


def _lay_out_columns(scene: LeaderboardScene) -> list[_Column]:
    """Places the columns against the right edge, so that names get whatever is left."""
    columns = []
    right = _RIGHT - 6
    for place in reversed(range(len(scene.headings))):
        is_sorted = place == scene.sorted_by
        left = right - (_SORTED_COLUMN_WIDTH if is_sorted else _COLUMN_WIDTH)
        columns.append(_Column(left, right, is_sorted))
        right = left
    return columns[::-1]


def _paint_head(picture: Pixels, scene: LeaderboardScene, columns: list[_Column]) -> None:
    title = lettering.title(scene.title, 26, PAPER, PLATE, ROOM - 120)
    centre_line(picture, [marks.cup(36), title], MIDDLE, 58, gap=10)
    for heading, column in zip(scene.headings, columns, strict=True):
        ink = GOLD if column.is_sorted else CHALK
        lettering.words(heading, lettering.SMALLEST, ink, PLATE, column.room).put_centred(picture, column.middle, 110)


def _paint_rank(picture: Pixels, rank: int, y: int, inks: _Inks) -> None:
    x = MARGIN + _RANK_WIDTH // 2 + 2
    ink, background = inks.figure, inks.background
    if rank in MEDALS:
        background, edge, ink = MEDALS[rank]
        marks.disc(36, background, edge, inks.background).put_centred(picture, x, y)
    lettering.number(str(rank), 18, ink, background, _RANK_WIDTH - 10).put_centred(picture, x, y)


def _paint_row(picture: Pixels, row: LeaderboardRow, columns: list[_Column], top: int) -> None:
    y = top + _ROW_HEIGHT // 2
    inks = _ON_PLATE if row.own else _ON_PAPER
    if row.own:
        boxes.box(picture, (MARGIN + 3, top, _RIGHT - 3, top + _ROW_HEIGHT), _OWN_ROW)
    if row.rank:
        _paint_rank(picture, row.rank, y, inks)

    name_room = (columns[0].left if columns else _RIGHT) - _NAME_LEFT - 6
    line_up(picture, [lettering.words(row.name, 20, inks.name, inks.background, name_room)], _NAME_LEFT, y)

    for cell, column in zip(row.cells, columns, strict=True):
        if column.is_sorted:
            figure = lettering.number(cell, 20, inks.sorted_figure, inks.sorted_background, column.room)
        else:
            figure = lettering.number(cell, 18, inks.figure, inks.background, column.room)
        figure.put_centred(picture, column.middle, y)


def paint(scene: LeaderboardScene) -> Pixels:
    lines = max(len(scene.rows), _FEWEST_LINES)
    paper_bottom = _PAPER_TOP + lines * _ROW_HEIGHT
    pad_bottom = paper_bottom + _CAPTION_HEIGHT
    columns = _lay_out_columns(scene)

    picture = felt.plain(pad_bottom + MARGIN)
    boxes.box(picture, (MARGIN, MARGIN, _RIGHT, pad_bottom), boxes.PLAQUE)
    fill(picture, (MARGIN, _PAPER_TOP, _RIGHT, paper_bottom), PAPER)
    if scene.sorted_by is not None:
        column = columns[scene.sorted_by]
        fill(picture, (column.left, _PAPER_TOP, column.right, paper_bottom), _TINT)
    for top in range(_PAPER_TOP + _ROW_HEIGHT, paper_bottom, _ROW_HEIGHT):
        fill(picture, (MARGIN, top - 1, _RIGHT, top + 1), _RULE)

    _paint_head(picture, scene, columns)
    for place, row in enumerate(scene.rows):
        _paint_row(picture, row, columns, _PAPER_TOP + place * _ROW_HEIGHT)
    caption = lettering.words(scene.caption, lettering.SMALLEST, CHALK, PLATE, ROOM - 40)
    caption.put_centred(picture, MIDDLE, paper_bottom + _CAPTION_HEIGHT // 2)
    return picture
