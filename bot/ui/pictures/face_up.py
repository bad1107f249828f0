"""A whole deal face up: a row for each seat, then the kitty and the discards."""

from PIL import Image

from bot.engine.cards import Cards
from bot.ui.pictures import marks, table
from bot.ui.pictures.deck import SMALL
from bot.ui.pictures.laying import Laid, lay, lefts
from bot.ui.pictures.palette import CHALK, FELT, GOLD, PAPER, blend, entry
from bot.ui.pictures.scenes import FaceUpScene

HEIGHT = 560
_TOP, _ROW, _LIFT = 38, 126, 14
_LOOSE = 44
_PILES_TOP = 440


def _row(cards: Cards, played: Cards, middle: int, top: int) -> list[Laid]:
    """A played card is lifted, framed and left uncovered."""
    clear = SMALL.width + 6
    uncovered = [card in played for card in cards[:-1]]
    room = table.ROOM - 8 - SMALL.width - clear * sum(uncovered)
    step = min(_LOOSE, room / max(uncovered.count(False), 1))
    steps = [clear if shown else step for shown in uncovered]
    # A frame reaches over the card before it, which must still be read.
    return [
        Laid(card, SMALL, left, top - _LIFT * (card in played), framed=card in played)
        for card, left in zip(cards, lefts(steps, SMALL.width, middle), strict=False)
    ]


def paint(scene: FaceUpScene) -> Image.Image:
    picture = table.bare(HEIGHT)
    for seat, hand in enumerate(scene.hands):
        row = _row(hand, scene.played, table.MIDDLE, _TOP + seat * _ROW)
        lay(picture, row, scene.trump)
        for laid in row:
            if laid.framed and seat == scene.winner:
                marks.tag("WON", GOLD).centre(picture, laid.left + SMALL.width // 2, laid.top + SMALL.height + 8)
    picture.paste(entry(blend(FELT, CHALK, 1 / 3)), (30, _PILES_TOP - 38, table.WIDTH - 30, _PILES_TOP - 36))
    for word, pile, x in (("KITTY", scene.kitty, 140), ("DISCARDS", scene.discards, table.WIDTH - 140)):
        if pile:
            marks.lettering(word, 18, PAPER, FELT).centre(picture, x, _PILES_TOP - 17)
            lay(picture, _row(pile, (), x, _PILES_TOP), scene.trump)
    if scene.trump:
        marks.trump_plaque(scene.trump).centre(picture, table.MIDDLE, _PILES_TOP + SMALL.height // 2)
    return picture
