"""The home screen's picture: a trick of a 3, a 5 and an 8, which give the game its other name."""

from bot.engine.parsing import read_card
from bot.pictures import deck, felt, marks
from bot.pictures.felt import MIDDLE, RIM, WIDTH
from bot.pictures.laying import LaidCard, cast_shadows, lay
from bot.pictures.palette import FELT, GOLD, Pixels
from bot.pictures.scenes import LARGEST_FAN
from bot.pictures.trick import CARD_SIZES

HEIGHT = 300
_UPRIGHT, _LEANING_LEFT, _LEANING_RIGHT = CARD_SIZES
# Each card, with its size and where its middle lies.
_CARDS = (
    ("3C", _LEANING_LEFT, MIDDLE - 140, 184),
    ("5H", _UPRIGHT, MIDDLE, 176),
    ("8S", _LEANING_RIGHT, MIDDLE + 140, 184),
)


def paint() -> Pixels:
    picture = felt.lamplit(HEIGHT, HEIGHT // 2)
    marks.stripes(56, GOLD, FELT).put_centred(picture, MIDDLE, 54)
    for from_right in (False, True):
        fan = deck.fan(LARGEST_FAN, from_right)
        fan.put(picture, WIDTH - RIM - fan.width if from_right else RIM, (HEIGHT - fan.height) // 2)
    for name, size, x, y in _CARDS:
        alone = [LaidCard(read_card(name), size, x - size.width // 2, y - size.height // 2)]
        cast_shadows(picture, alone)
        lay(picture, alone)
    return picture
