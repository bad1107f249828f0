"""What a rule set is made of."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.engine.deal import BySeat, Deal, Seat, Turn
from bot.engine.moves import Move


class Phase:
    """A stretch of a deal. It asks for moves until `turn` gives None; then `close` runs once.

    A step that needs no decision overrides `close` alone.
    """

    def turn(self, deal: Deal) -> Turn | None:
        return None

    def apply(self, deal: Deal, turn: Turn, move: Move) -> Deal:
        """Make a move of the kind that `turn` asked for, or raise `IllegalMove`."""
        raise NotImplementedError

    def close(self, deal: Deal) -> Deal:
        return deal


@dataclass(frozen=True, slots=True)
class RuleSet:
    """A released rule set must never change its behaviour, because stored games replay through it."""

    id: str
    phases: tuple[Phase, ...]
    score: Callable[[int, int], int]  # (tricks taken, target)
    winners: Callable[[BySeat, BySeat], tuple[Seat, ...]]  # (totals, last deal's tricks); empty to play on
    unit: str  # what a score counts: "pluses", or "tricks" up and down
    goal: str  # how the game is won, in a few words
