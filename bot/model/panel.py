"""What a panel shows that is no part of the game."""

from dataclasses import dataclass

from bot.engine.cards import Cards
from bot.engine.errors import MoveError
from bot.model.coaching import Advice
from bot.model.refusals import Refusal


@dataclass(frozen=True, slots=True)
class PanelExtras:
    """A refusal, picked cards or a hint, which a panel shows until the next move. They are never stored."""

    refusal: Refusal | MoveError | None = None
    picked: Cards = ()
    hint_offered: bool = False
    advice: Advice | None = None
