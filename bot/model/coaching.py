"""What the coach has to say."""

from dataclasses import dataclass
from enum import Enum

from bot.engine.cards import Card, Cards, Suit
from bot.engine.deal import Result, Seat
from bot.engine.moves import Move
from bot.engine.ruleset import Deal
from bot.model.table import TableState

PRAISED_ACCURACY = 0.9
PRAISED_STAKE = 2.0  # tricks

Because = Enum(
    "Because",
    # For a lead
    "HIGHEST_LEFT AS_GOOD_AS_HIGHEST DRAWS_TRUMPS FORCES_OUT COSTS_A_TRUMP LONG_SUIT KEEPS_HIGHER RISKS_NOTHING "
    # For a later card
    "CHEAPEST_WINNER WINS TRUMPS_CHEAPLY GOES_AHEAD CANNOT_WIN THROWS_SMALL COULD_BE_BEATEN "
    # For either, or for discards
    "EMPTIES MAY_TRUMP "
    # In misère
    "DUCKS WINS_ANYWAY SHEDS CANNOT_DUCK EMPTIES_TO_SHED LOWEST_LEFT MAY_BE_OVERTAKEN DISCARDS_HIGH "
    # Before the tricks
    "LONGEST_SUIT LONGEST_SEEN HIGH_CARDS LOW_CARDS TRUMPS_TO_NAME NO_LONG_SUIT EMPTIES_BLIND DISCARDS_LOW FETCHES "
    # Against a move
    "HIGHER_OUT WASTES_WINNER WASTES_TRUMPS UNGUARDS FEW_TRUMPS LOSES_TRICK LOWER_OUT SHORTER_SUIT COMES_BACK "
    "KEEPS_INSTEAD MAY_BE_OUTBID",
)


@dataclass(frozen=True, slots=True)
class Reason:
    """Something true of the cards, which the seat could know. `bot.screens.coach.reasons` has the sentences."""

    because: Because
    card: Card | None = None  # the one in question
    other: Card | None = None  # that it is set against
    cards: Cards = ()
    suit: Suit | None = None
    seat: Seat | None = None
    count: int = 0
    theirs: int = 0


@dataclass(frozen=True, slots=True)
class Outlook:
    """After a move. During the bidding, `target` is the likeliest one, and `chance` is of making whichever comes."""

    target: int
    chance: float
    tricks: float  # expected, in the whole deal
    wants_tricks: bool = True  # if not, `target` is a limit, and fewer tricks are better
    settled: bool = False  # the target was already made, or out of reach

    @property
    def margin(self) -> float:
        return self.tricks - self.target if self.wants_tricks else self.target - self.tricks


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    outlook: Outlook
    other: Move | None = None  # None when every legal move comes to the same thing
    other_outlook: Outlook | None = None
    reason: Reason | None = None


@dataclass(frozen=True, slots=True)
class Mistake:
    move_number: int  # in the game's record, from 1
    made: Move
    better: Move
    cost: float  # in the rule set's own score
    before: Outlook  # with the better move
    after: Outlook
    reason: Reason | None


@dataclass(frozen=True, slots=True)
class Verdict:
    """On the moves that one person made in a deal."""

    mistakes: tuple[Mistake, ...]
    accuracy: float | None  # None if they made no choice
    choices: int  # moves of theirs that were not forced
    at_stake: float  # in those choices, in tricks
    left_to_others: int = 0  # choices that the computer made for them

    @property
    def was_a_test(self) -> bool:
        """With less at stake, chance alone can score well."""
        return self.at_stake >= PRAISED_STAKE

    @property
    def deserves_praise(self) -> bool:
        own_play = self.was_a_test and self.choices >= 3 * self.left_to_others
        return own_play and not self.mistakes and (self.accuracy or 0) >= PRAISED_ACCURACY


@dataclass(frozen=True, slots=True)
class DealReview:
    """One finished deal, and nothing of any that is still in play."""

    state: TableState
    seat: Seat | None  # the reader's
    number: int
    deal: Deal
    result: Result
    moves_before: int
    deals_finished: int
    verdict: Verdict | None = None  # only on the summary, for a reader who played
    worths: tuple[float, ...] = ()  # of the hands as dealt, in tricks; only on the summary
