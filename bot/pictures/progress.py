"""A seat's tricks against its target, as a number and as pips. Under misère the target is a limit."""

from functools import lru_cache

import numpy as np

from bot.pictures import lettering, marks
from bot.pictures.palette import CHALK, CORAL, GOLD, PAPER, PLATE, blend, entry
from bot.pictures.scenes import SceneContract, ScenePlayer
from bot.pictures.sprites import Sprite

_LARGE_PIP = 18
_SMALL_PIP = 13
_GAP = 2


def _is_misere(contract: SceneContract | None) -> bool:
    return contract is not None and contract.misere


def made(taken: int, target: int, contract: SceneContract | None) -> bool:
    """Whether so many tricks make the target: at least that many or, under misère, at most."""
    return taken <= target if _is_misere(contract) else taken >= target


def count(player: ScenePlayer, contract: SceneContract | None, height: int) -> list[Sprite]:
    """Returns the tricks and the target, as in "3/5".

    They change colour once no further trick can change the outcome.
    """
    if player.target is None:
        return []
    reached = made(player.taken, player.target, contract)
    made_colour, unmade_colour = (PAPER, CORAL) if _is_misere(contract) else (GOLD, PAPER)
    colour = made_colour if reached else unmade_colour
    return lettering.figures(f"{player.taken}/{player.target}", height, colour, PLATE)


def _pip(trick: int, taken: int, target: int, misere: bool, size: int) -> Sprite:
    """Returns the pip for one trick, counted from 0: taken beyond the target, not yet taken, or taken within it."""
    if trick >= target:
        return marks.icon("cross", size, CORAL, PLATE) if misere else marks.disc(size, PAPER, PLATE, PLATE)
    if trick >= taken:
        return marks.disc(size, PLATE, PAPER if misere else CHALK, PLATE)
    return marks.disc(size, blend(PLATE, CHALK, 0.5), PLATE, PLATE) if misere else marks.disc(size, GOLD, GOLD, PLATE)


@lru_cache(256)
def _pips(taken: int, target: int, misere: bool, across: int) -> Sprite:
    """Returns all of a seat's pips as one sprite, with `across` of them in a row."""
    total = max(taken, target)
    size, rows = (_LARGE_PIP, 1) if across == total else (_SMALL_PIP, 2)
    step = size + _GAP // rows
    pixels = np.full((rows * step, across * step), entry(PLATE), np.uint8)
    for trick in range(total):
        row, column = divmod(trick, across)
        _pip(trick, taken, target, misere, size).put(pixels, column * step, row * step)
    return Sprite(pixels, pixels != entry(PLATE))


def pips(player: ScenePlayer, contract: SceneContract | None, room: int) -> Sprite:
    """Returns a pip for each trick needed or taken: in one row if that fits `room`, or else in two of smaller pips."""
    target = player.target or 0
    total = max(player.taken, target)
    across = total if total * (_LARGE_PIP + _GAP) <= room else (total + 1) // 2
    return _pips(player.taken, target, _is_misere(contract), across)
