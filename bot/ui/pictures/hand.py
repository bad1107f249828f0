"""A player's hand, fanned from left to right."""

from itertools import pairwise

from PIL import Image

from bot.engine.cards import Cards
from bot.ui.pictures import marks, table
from bot.ui.pictures.deck import CROWDED, FANNED, WHOLE
from bot.ui.pictures.laying import Laid, lay, lefts
from bot.ui.pictures.scenes import HandScene

HEIGHT = 240
_TOP, _LIFT = 44, 24
_APART = WHOLE.width + 10
_LOOSE = 46  # the widest step within a suit that still reads as one fan


def _steps(cards: Cards) -> list[float]:
    """From each card to the next. As the hand shrinks the suits part, and at last the cards do."""
    room = table.ROOM - WHOLE.width
    breaks = [card.suit is not following.suit for card, following in pairwise(cards)]
    if _APART * len(breaks) <= room:
        return [_APART] * len(breaks)
    within = breaks.count(False)
    between = len(breaks) - within
    if between and FANNED.strip * within + _APART * between <= room:
        step = min(_LOOSE, (room - _APART * between) / within)
        return [_APART if parted else step for parted in breaks]
    step = min(_LOOSE, room / len(breaks))
    extra = min(16, (room - step * len(breaks)) / max(between, 1))
    return [step + extra * parted for parted in breaks]


def paint(scene: HandScene) -> Image.Image:
    picture = table.bare(HEIGHT)
    steps = _steps(scene.cards)
    covered = FANNED if min(steps, default=_APART) >= FANNED.strip else CROWDED
    resting = _TOP if scene.trump or scene.playable else (HEIGHT - WHOLE.height) // 2
    row = []
    for card, left, step in zip(scene.cards, lefts(steps, WHOLE.width, table.MIDDLE), [*steps, _APART], strict=False):
        playable = card in scene.playable
        cut = WHOLE if step == _APART else covered
        row.append(Laid(card, cut, left, resting - _LIFT * playable, dim=bool(scene.playable) and not playable))
    lay(picture, row, scene.trump)
    for laid in row:
        if laid.card in scene.new:
            marks.new_tab().centre(picture, laid.left + laid.cut.star_at[0], laid.top + WHOLE.height - 20)
    if scene.trump:
        marks.trump_plaque(scene.trump).centre(picture, table.MIDDLE, HEIGHT - 18)
    return picture
