"""One deal, face up, and the small values it is made of."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.cards import Card, Cards, Suit, in_order
from bot.engine.moves import Kind, Move, NewDeal

SEATS = range(3)
TRICKS = 16
KITTY = 4
TARGETS = (8, 5, 3)  # from the Sergeant Major, going left

Seat = int
BySeat = tuple[int, ...]


def left_of(seat: Seat, steps: int = 1) -> Seat:
    return (seat + steps) % 3


def targets_under(major: Seat) -> BySeat:
    return tuple(TARGETS[(seat - major) % 3] for seat in SEATS)


def hands_in(deck: NewDeal) -> tuple[Cards, ...]:
    return tuple(in_order(deck.cards[seat * TRICKS : (seat + 1) * TRICKS]) for seat in SEATS)


class Turn(NamedTuple):
    """Who must decide what. All of it is public."""

    seat: Seat
    kind: Kind
    cards: int = 1  # how many to give or discard
    receiver: Seat | None = None


class Call(NamedTuple):
    seat: Seat
    bid: int | None  # None is a pass


class Trick(NamedTuple):
    leader: Seat
    cards: Cards = ()
    winner: Seat | None = None

    @property
    def plays(self) -> tuple[tuple[Seat, Card], ...]:
        return tuple((left_of(self.leader, n), card) for n, card in enumerate(self.cards))


class Trade(NamedTuple):
    """`got` is empty until the return is made; then `got[n]` is what came back for `gave[n]`."""

    giver: Seat
    receiver: Seat
    size: int
    gave: Cards = ()
    got: Cards = ()
    shown: Cards = ()


def tricks_taken(tricks: tuple[Trick, ...]) -> BySeat:
    winners = [trick.winner for trick in tricks]
    return tuple(winners.count(seat) for seat in SEATS)


@dataclass(frozen=True, slots=True)
class Deal:
    dealer: Seat
    hands: tuple[Cards, ...]
    kitty: Cards
    last_scores: BySeat  # the previous deal's, or zeros
    trick: Trick  # the one being played
    moves: tuple[Move, ...]
    phase: int = 0
    calls: tuple[Call, ...] = ()
    major: Seat | None = None
    trades: tuple[Trade, ...] = ()
    kitty_taken: bool = False
    discards: Cards = ()
    trump: Suit | None = None
    tricks: tuple[Trick, ...] = ()  # completed

    @property
    def sergeant_major(self) -> Seat:
        """`major`, for the phases that come after it is settled."""
        assert self.major is not None
        return self.major

    @property
    def dealt(self) -> tuple[Cards, ...]:
        """The hands before any card changed hands."""
        assert isinstance(self.moves[0], NewDeal)
        return hands_in(self.moves[0])

    def hands_with(self, seat: Seat, hand: Cards) -> tuple[Cards, ...]:
        return (*self.hands[:seat], hand, *self.hands[seat + 1 :])


@dataclass(frozen=True, slots=True)
class Result:
    """The public outcome of a finished deal: one line of the score sheet."""

    dealer: Seat
    major: Seat
    trump: Suit
    tricks: BySeat
    scores: BySeat
    last_trick: Trick

    @property
    def targets(self) -> BySeat:
        return targets_under(self.major)

    @property
    def pluses(self) -> tuple[bool, ...]:
        return tuple(taken >= target for taken, target in zip(self.tricks, self.targets, strict=True))
