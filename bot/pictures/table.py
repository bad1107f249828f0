"""The table in play, from one seat: the panel's picture and, with no hand, the board's."""

from functools import lru_cache

from bot.pictures import boxes, deck, felt, hand, lettering, marks, medal, piles, plates, png, trick
from bot.pictures.felt import MARGIN, MIDDLE, RIM, WIDTH
from bot.pictures.palette import BLACK, FELT, GOLD, PAPER, Pixels
from bot.pictures.scenes import LARGEST_FAN, SceneContract, TableScene

HEIGHT, BOARD_HEIGHT = 612, 464
_CENTRE_Y = 230
_LAMP_Y = _CENTRE_Y + 20
_FOOT = 444  # of the reader's plate, the last trick and the contract
_CORNER = 102  # from the side to the middle of the last trick, or of the contract
# A place is where a seat is drawn: the reader's at the bottom, and the others at the top left and top right.
_BOTTOM, _LEFT, _RIGHT = range(3)
# By place: the top left corner of each plate, and the middle of each speech bubble.
_PLATES = (
    (MIDDLE - plates.WIDTH // 2, _FOOT - plates.HEIGHT),
    (MARGIN, MARGIN),
    (WIDTH - MARGIN - plates.WIDTH, MARGIN),
)
_CALLS = ((MIDDLE - 122, 312), (176, 172), (WIDTH - 176, 172))


@lru_cache(8)
def _backdrop(height: int, lit_place: int | None, contract: SceneContract | None) -> Pixels:
    """Returns the felt, the blank plates and the contract's medal. It is cached and shared, so draw on a copy."""
    picture = felt.lamplit(height, _LAMP_Y)
    if contract:
        medal.paint(picture, contract, WIDTH - _CORNER, _FOOT)
    for place, (left, top) in enumerate(_PLATES):
        plates.paint_blank(picture, left, top, lit=place == lit_place)
    return picture


def _paint_fans(picture: Pixels, scene: TableScene) -> None:
    """Paints the backs of the opponents' cards, at the left and the right."""
    for place in (_LEFT, _RIGHT):
        if held := scene.players[(scene.reader + place) % 3].held:
            fan = deck.fan(min(held, LARGEST_FAN), place == _RIGHT)
            left = RIM if place == _LEFT else WIDTH - RIM - fan.width
            fan.put(picture, left, _CENTRE_Y - 8 - fan.height // 2)


def _paint_call(picture: Pixels, call: str, place: int) -> None:
    """Paints a bid or a pass in a speech bubble, whose tail points to the speaker."""
    x, y = _CALLS[place]
    said = lettering.words(call, 26, BLACK, PAPER, 116)
    half = max(said.width // 2 + 16, 38)
    boxes.raised_box(picture, (x - half, y - 26, x + half, y + 26), boxes.BUBBLE)
    tail = marks.pointer(PAPER, FELT)
    if place == _BOTTOM:
        tail.put_centred(picture, x, y + 31)
    else:
        tail.upside_down().put_centred(picture, x, y - 31)
    said.put_centred(picture, x, y)


def _paint_seat(picture: Pixels, scene: TableScene, place: int) -> None:
    """Fills in a seat's plate, and adds whichever apply of the turn's pointer, the tag for being away, and its call."""
    seat = (scene.reader + place) % 3
    player = scene.players[seat]
    left, top = _PLATES[place]
    plates.fill_in(picture, scene, seat, left, top)
    # The edge of the plate that faces the middle of the table, and which way along y that middle lies.
    edge, inwards = (top, -1) if place == _BOTTOM else (top + plates.HEIGHT, 1)
    if seat == scene.turn:
        pointer = marks.pointer(GOLD, FELT)
        if place == _BOTTOM:
            pointer = pointer.upside_down()
        pointer.put_centred(picture, left + plates.WIDTH // 2, edge + 8 * inwards)
    if player.away:
        away = plates.away_tag(scene.labels)
        inset = boxes.tag_width(away) // 2
        x = left + plates.WIDTH - inset if place == _RIGHT else left + inset
        boxes.tag(picture, away, x, edge + 10 * inwards, boxes.PAPER_TAG)
    if player.call and scene.trick is None:
        _paint_call(picture, player.call, place)


def paint(scene: TableScene) -> Pixels:
    height = HEIGHT if scene.hand else BOARD_HEIGHT
    lit_place = None if scene.turn is None else (scene.turn - scene.reader) % 3
    backdrop = _backdrop(height, lit_place, scene.contract)
    picture = png.canvas(backdrop)
    if scene.trick or piles.leave_the_sides_free(scene):
        _paint_fans(picture, scene)
    if scene.trick:
        trick.paint(picture, scene, scene.trick)
    else:
        piles.paint(picture, scene)
    if scene.last_trick:
        trick.paint_last(picture, scene, scene.last_trick, _CORNER, _FOOT)
    for place in (_BOTTOM, _LEFT, _RIGHT):
        _paint_seat(picture, scene, place)
    if scene.hand:
        hand.paint(picture, scene, scene.hand)
        picture[-RIM:] = backdrop[-RIM:]  # the cards slide under the rim
    return picture
