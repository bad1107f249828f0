"""A whole deal face up: a row for each seat, then the kitty and the discards."""

from itertools import pairwise

from bot.engine.cards import Cards
from bot.pictures import boxes, felt, marks, medal, piles, plates, progress
from bot.pictures.deck import FRAME, SMALL
from bot.pictures.felt import MARGIN, MIDDLE, WIDTH
from bot.pictures.laying import LaidCard, lay, left_edges, wash_of
from bot.pictures.palette import Pixels
from bot.pictures.scenes import FaceUpScene
from bot.pictures.sprites import line_up, total_width

HEIGHT = 590
_ROW_HEIGHT = 136
_ROW_GAP = 8
_CARDS_TOP = 58  # below the top of their row
_LIFT = 4  # of a played card
_WIDEST_STEP = SMALL.width - 4  # from one card's left edge to the next
_INSET = 14


def layout(scene: FaceUpScene, cards: Cards, top: int) -> list[LaidCard]:
    """Returns where each card of one hand lies.

    A card of the trick being shown is lifted, framed and left uncovered. Its frame keeps off its neighbours' ranks.
    """
    played = [card for _, card in scene.trick.plays]
    extra_gaps = []
    for card, following in pairwise(cards):
        extra = 0
        if card in played:
            extra += SMALL.width - SMALL.strip + FRAME
        if following in played:
            extra += FRAME
        extra_gaps.append(extra)
    room = felt.ROOM - 2 * _INSET - SMALL.width - sum(extra_gaps)
    step = min(_WIDEST_STEP, room / max(len(extra_gaps), 1))
    places = left_edges([step + extra for extra in extra_gaps], SMALL.width, MIDDLE)

    row = []
    for card, left in zip(cards, places, strict=False):
        wash = wash_of(card, scene.contract)
        if card in played:
            row.append(LaidCard(card, SMALL.uncovered, left, top - _LIFT, wash, framed=True))
        else:
            row.append(LaidCard(card, SMALL, left, top, wash))
    return row


def _paint_seat(picture: Pixels, scene: FaceUpScene, seat: int) -> None:
    """Paints one seat's row: a line with its name, roles and tricks, and its cards below."""
    player = scene.players[seat]
    top = MARGIN + seat * (_ROW_HEIGHT + _ROW_GAP)
    left, right = MARGIN + _INSET, WIDTH - MARGIN - _INSET
    y = top + 28
    boxes.box(picture, (MARGIN, top, WIDTH - MARGIN, top + _ROW_HEIGHT), boxes.PLAQUE)
    marker = marks.marker(seat, plates.MARKER, player.computer)
    name_right = line_up(picture, [marker, plates.name(player, 250)], left, y, gap=8)
    count = progress.count(player, scene.contract, 26)
    count_left = right - total_width(count)
    line_up(picture, count, count_left, y)
    plates.paint_roles(picture, player, scene.labels, count_left - 14, y)
    lay(picture, layout(scene, scene.hands[seat], top + _CARDS_TOP))
    if seat == scene.trick.winner:
        marks.crown(40).put_centred(picture, name_right + 20, y - 2)


def paint(scene: FaceUpScene) -> Pixels:
    picture = felt.plain(HEIGHT)
    for seat in range(3):
        _paint_seat(picture, scene, seat)
    for pile, x in ((scene.kitty, 140), (scene.discards, WIDTH - 140)):
        if pile.cards or pile.face_down:
            piles.paint_pile(picture, pile, scene.contract, SMALL, x, HEIGHT - 122, 220)
            boxes.tag(picture, piles.caption(pile, 220), x, HEIGHT - 40, boxes.DARK_TAG)
    if scene.contract:
        medal.paint(picture, scene.contract, MIDDLE, HEIGHT - MARGIN)
    return picture
