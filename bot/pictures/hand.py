"""The reader's hand, fanned from left to right along the foot of the table."""

from itertools import pairwise

from bot.engine.cards import Cards
from bot.pictures import felt, marks
from bot.pictures.deck import CROWDED, FANNED
from bot.pictures.laying import LaidCard, lay, left_edges, wash_of
from bot.pictures.palette import BRASS, DIM_WASH, PAPER, PICKED_WASH, PLATE, Pixels, washed
from bot.pictures.scenes import Hand, SceneContract, TableScene

CARD_SIZES = (FANNED, CROWDED)
_TOP = 474
_LIFT = 20  # of a card that is legal or picked
# A step is the distance from one card's left edge to the next card's.
_STEP_APART = FANNED.width + 8  # the two do not overlap
_WIDEST_FAN_STEP = 50  # the widest step within a suit that still reads as one fan


def _steps(cards: Cards) -> list[float]:
    """Returns the step from each card to the next. As the hand shrinks the suits part, and at last the cards do."""
    room = felt.ROOM - FANNED.width
    suit_changes = [card.suit is not following.suit for card, following in pairwise(cards)]
    gaps = len(suit_changes)
    if _STEP_APART * gaps <= room:
        return [_STEP_APART] * gaps

    within_suits = suit_changes.count(False)
    between_suits = gaps - within_suits
    suits_can_part = FANNED.strip * within_suits + _STEP_APART * between_suits <= room
    if between_suits and suits_can_part:
        step = min(_WIDEST_FAN_STEP, (room - _STEP_APART * between_suits) / within_suits)
        return [_STEP_APART if new_suit else step for new_suit in suit_changes]

    step = min(_WIDEST_FAN_STEP, room / gaps)
    extra = min(16, (room - step * gaps) / max(between_suits, 1))
    return [step + extra if new_suit else step for new_suit in suit_changes]


def layout(hand: Hand, contract: SceneContract | None) -> list[LaidCard]:
    """Returns where each card lies. Legal and picked cards are lifted, and those that may not be chosen are dimmed."""
    steps = _steps(hand.cards)
    covered = FANNED if min(steps, default=_STEP_APART) >= FANNED.strip else CROWDED
    places = left_edges(steps, FANNED.width, felt.MIDDLE)
    row = []
    for card, left, step in zip(hand.cards, places, [*steps, _STEP_APART], strict=False):
        picked, legal = card in hand.picked, card in hand.legal
        if picked:
            wash = PICKED_WASH
        elif hand.legal and not legal:
            wash = DIM_WASH
        else:
            wash = wash_of(card, contract)
        size = covered.uncovered if step == _STEP_APART else covered
        top = _TOP - _LIFT if picked or legal else _TOP
        row.append(LaidCard(card, size, left, top, wash))
    return row


def paint(picture: Pixels, scene: TableScene, hand: Hand) -> None:
    """Paints the hand, with a mark on each card that is picked, new or a trump."""
    row = layout(hand, scene.contract)
    lay(picture, row)
    for card, size, left, top, wash, _ in row:
        x, y = left + size.strip // 2 + 1, top + 98  # under the suit
        if card in hand.picked:
            marks.disc(28, PLATE, PLATE, washed(PAPER, wash)).put_centred(picture, x, y)
            marks.icon("tick", 18, PAPER, PLATE).put_centred(picture, x, y)
        elif card in hand.new:
            marks.new_badge(washed(PAPER, wash)).put_centred(picture, x, y)
        elif card and scene.contract and card.suit is scene.contract.trump:
            marks.icon("star", 22, washed(BRASS, wash), washed(PAPER, wash)).put_centred(picture, x, y)
