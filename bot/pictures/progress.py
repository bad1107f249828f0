"""A seat's tricks against its target, as a number and as pips.

Under misère the target is a limit. It is then written out, as in "2 max 3", and has no pips, which would look like
something to fill.
"""

from functools import lru_cache

import numpy as np

from bot.pictures import lettering, marks
from bot.pictures.palette import CHALK, CORAL, GOLD, PAPER, PLATE, Colour, entry
from bot.pictures.scenes import SceneContract, ScenePlayer
from bot.pictures.sprites import Sprite

_LARGE_PIP = 18
_SMALL_PIP = 13
_GAP = 2
_LIMIT_ROOM = 120
_COUNT_ROOM = 140


def made(taken: int, target: int, contract: SceneContract | None) -> bool:
    """Whether so many tricks make the target: at least that many or, under misère, at most."""
    return taken <= target if contract and contract.misere else taken >= target


def limit(tricks: int, contract: SceneContract, height: int, colour: Colour, background: Colour, room: int) -> Sprite:
    """Returns a limit under misère, as in "max 3"."""
    return lettering.words(f"{contract.limit_word} {tricks}", height, colour, background, room)


def count(player: ScenePlayer, contract: SceneContract | None, height: int) -> list[Sprite]:
    """Returns the tricks and the target, as in "3/5", or the tricks and the limit, with a cross once it is passed.

    They change colour once no further trick can change the outcome.
    """
    if player.target is None:
        return []
    reached = made(player.taken, player.target, contract)
    if not (contract and contract.misere):
        colour = GOLD if reached else PAPER
        return [lettering.number(f"{player.taken}/{player.target}", height, colour, PLATE, _COUNT_ROOM)]
    taken = lettering.figures(f"{player.taken}  ", height, PAPER if reached else CORAL, PLATE)
    cross = (
        []
        if reached
        else [marks.icon("cross", _LARGE_PIP, CORAL, PLATE), *lettering.figures(" ", height, CORAL, PLATE)]
    )
    return [*cross, *taken, limit(player.target, contract, 20, CHALK, PLATE, _LIMIT_ROOM)]


def _pip(trick: int, taken: int, target: int, size: int) -> Sprite:
    """Returns the pip for one trick, counted from 0: taken beyond the target, not yet taken, or taken within it."""
    if trick >= target:
        return marks.disc(size, PAPER, PLATE, PLATE)
    if trick >= taken:
        return marks.disc(size, PLATE, CHALK, PLATE)
    return marks.disc(size, GOLD, GOLD, PLATE)


@lru_cache(256)
def _pips(taken: int, target: int, across: int) -> Sprite:
    """Returns all of a seat's pips as one sprite, with `across` of them in a row."""
    total = max(taken, target)
    size, rows = (_LARGE_PIP, 1) if across == total else (_SMALL_PIP, 2)
    step = size + _GAP // rows
    pixels = np.full((rows * step, across * step), entry(PLATE), np.uint8)
    for trick in range(total):
        row, column = divmod(trick, across)
        _pip(trick, taken, target, size).put(pixels, column * step, row * step)
    return Sprite.from_pixels(pixels, pixels != entry(PLATE))


def pips(player: ScenePlayer, room: int) -> Sprite:
    """Returns a pip for each trick needed or taken: in one row if that fits `room`, or else in two of smaller pips."""
    target = player.target or 0
    total = max(player.taken, target)
    across = total if total * (_LARGE_PIP + _GAP) <= room else (total + 1) // 2
    return _pips(player.taken, target, across)
