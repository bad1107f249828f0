"""The trick on the table, with each seat's progress beneath its card."""

from PIL import Image

from bot.engine.deal import SEATS, Seat
from bot.ui.pictures import marks, table
from bot.ui.pictures.deck import WHOLE
from bot.ui.pictures.laying import Laid, lay
from bot.ui.pictures.palette import FELT, GOLD, PAPER
from bot.ui.pictures.scenes import TrickScene

HEIGHT = 300
_COLUMN = 226
_TOP = 46
_SCORE_Y, _COUNTERS_Y = 237, 270


def _place(picture: Image.Image, scene: TrickScene, seat: Seat, x: int, top: int) -> None:
    card = dict(scene.trick.plays).get(seat)
    left = x - WHOLE.width // 2
    won = seat == scene.trick.winner
    if card:
        lay(picture, [Laid(card, WHOLE, left, top, framed=won)], scene.trump)
    else:
        marks.empty_place(WHOLE, seat == scene.to_act).put(picture, left, top)
    if seat == scene.to_act:
        marks.pointer().centre(picture, left - 25, top + WHOLE.height // 2)
    # The tags hang off opposite corners, since the lead may also win.
    if seat == scene.trick.leader:
        marks.tag("LEAD", PAPER).centre(picture, left, top + WHOLE.height - 12)
    if won:
        marks.tag("WON", GOLD).centre(picture, left + WHOLE.width, top + WHOLE.height - 12)


def _progress(picture: Image.Image, taken: int, target: int, x: int) -> None:
    made = taken >= target
    end = marks.write(picture, f"{taken}/{target}", x, _SCORE_Y, 30, GOLD if made else PAPER, FELT)
    if made:
        marks.tick().centre(picture, end + 22, _SCORE_Y)
    counters = [marks.counter(trick < taken, trick < target) for trick in range(max(taken, target))]
    ink = sum(counter.width for counter in counters)
    gap = min(4, (_COLUMN - 14 - ink) // len(counters))
    left = x - (ink + gap * (len(counters) - 1)) // 2
    for counter in counters:
        counter.put(picture, left, _COUNTERS_Y - 10)
        left += counter.width + gap


def paint(scene: TrickScene) -> Image.Image:
    picture = table.bare(HEIGHT)
    top = _TOP if scene.targets else (HEIGHT - WHOLE.height) // 2
    for seat in SEATS:
        x = table.MIDDLE + (seat - 1) * _COLUMN
        _place(picture, scene, seat, x, top)
        if scene.targets:
            _progress(picture, scene.taken[seat], scene.targets[seat], x)
    if scene.trump:
        marks.trump_plaque(scene.trump).centre(picture, table.MIDDLE, 18)
    return picture
