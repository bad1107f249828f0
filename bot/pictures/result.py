"""A deal's result: a plaque for each seat."""

from bot.pictures import boxes, felt, lettering, marks, medal, plates, progress
from bot.pictures.felt import MARGIN, WIDTH
from bot.pictures.palette import BLACK, CORAL, FELT, GOLD, PAPER, PLATE, Pixels
from bot.pictures.scenes import ResultScene
from bot.pictures.sprites import centre_line

HEIGHT = 490
_COLUMN_WIDTH = 218
_GAP = 13
_TOP, _FOOT = 168, 464
_MADE = boxes.Style(GOLD, GOLD, 2, 10, PLATE)
_MISSED = boxes.Style(PLATE, CORAL, 2, 10, PLATE)


def _paint_plaque(picture: Pixels, scene: ResultScene, seat: int) -> None:
    player = scene.players[seat]
    left = MARGIN + seat * (_COLUMN_WIDTH + _GAP)
    x, right = left + _COLUMN_WIDTH // 2, left + _COLUMN_WIDTH
    made = progress.made(player.taken, player.target or 0, scene.contract)
    boxes.raised_box(picture, (left, _TOP, right, _FOOT), boxes.LIT_PLAQUE if made else boxes.PLAQUE)
    marks.marker(seat, 64, player.computer).put_centred(picture, x, _TOP + 4)
    if seat in scene.winners:
        marks.crown(54, FELT).put_centred(picture, x, _TOP - 38)
    if player.away:
        marks.icon("moon", 26, PAPER, PLATE).put_centred(picture, left + 28, _TOP + 26)
    plates.name(player, _COLUMN_WIDTH - 24).put_centred(picture, x, _TOP + 60)

    if scene.contract.misere:
        count = str(player.taken)
        beneath = progress.limit(player.target or 0, scene.contract, 24, PAPER, PLATE, _COLUMN_WIDTH - 16)
    else:
        count = f"{player.taken}/{player.target}"
        beneath = progress.pips(player, _COLUMN_WIDTH - 16)
    centre_line(picture, lettering.figures(count, 46, GOLD if made else PAPER, PLATE), x, _TOP + 116)
    beneath.put_centred(picture, x + 1, _TOP + 166)

    ink, style = (BLACK, _MADE) if made else (CORAL, _MISSED)
    boxes.box(picture, (left + 14, _TOP + 192, right - 14, _TOP + 236), style)
    outcome = lettering.words(scene.outcomes[seat], 18, ink, style.fill, _COLUMN_WIDTH - 70)
    centre_line(picture, [marks.icon("tick" if made else "cross", 22, ink, style.fill), outcome], x, _TOP + 214, 8)
    centre_line(picture, plates.score(player, 26), x, _TOP + 264, 1)


def paint(scene: ResultScene) -> Pixels:
    picture = felt.lamplit(HEIGHT, 120)
    title = lettering.words(scene.title, 36, PAPER, FELT, 340)
    title.put(picture, 44, 72 - title.height // 2)
    medal_inset = 244 if 2 in scene.winners else 102  # it moves aside for the crown on the last plaque
    medal.paint(picture, scene.contract, WIDTH - medal_inset, 132)
    for seat in range(3):
        _paint_plaque(picture, scene, seat)
    return picture
