"""Lessons and second tries. Neither is stored or counts for anything: their whole state is in their buttons' ids."""

from dataclasses import dataclass
from enum import IntEnum

from bot.engine.deal import Result
from bot.engine.moves import Move
from bot.engine.view import View
from bot.model.coaching import Mistake
from bot.model.panel import PanelExtras
from bot.model.table import TableState


class Lesson(IntEnum):
    FOLLOWING = 1
    TRUMPS = 2
    TARGETS = 3
    BIDDING = 4
    KITTY = 5
    EXCHANGE = 6


@dataclass(frozen=True, slots=True)
class LessonStep:
    """What a lesson's screen is drawn from, before or after the learner's move."""

    lesson: Lesson
    state: TableState
    view: View  # after the move if it was right, and otherwise before it
    extras: PanelExtras
    wrong: Move | None = None
    solved: bool = False


@dataclass(frozen=True, slots=True)
class Retry:
    """A finished deal, played again from one of its decisions."""

    state: TableState
    view: View
    extras: PanelExtras
    moves: tuple[Move, ...]  # every seat's, since that decision
    original: Result
    # When the move just made was that decision:
    mistake: Mistake | None = None
    sound: bool = False  # the coach found no fault with it
