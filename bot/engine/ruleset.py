"""What a rule set is made of, and the deal that its phases act on.

`Deal`, `Phase` and `RuleSet` share a file because each refers to the next: a phase changes a deal, a deal knows its
rule set, and a rule set lists its phases.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Any, NamedTuple

from bot.engine.cards import Cards, NoSuit, Suit, TrumpChoice, in_order
from bot.engine.deal import SEATS, TRICKS, BySeat, Call, Contract, Seat, Trade, Trick, Turn, hands_in
from bot.engine.moves import Move, NewDeal


@dataclass(frozen=True, slots=True)
class Deal:
    """The whole state of one deal, hidden cards included."""

    rules: "RuleSet"
    dealer: Seat
    hands: tuple[Cards, ...]
    kitty: Cards
    last_scores: BySeat  # the previous deal's, or zeros
    trumps_left: tuple[tuple[TrumpChoice, ...], ...]  # by seat, as the deal began
    trick: Trick  # the one being played
    moves: tuple[Move, ...]
    phase: int = 0  # an index into `rules.phases`
    calls: tuple[Call, ...] = ()
    contract: Contract | None = None
    trades: tuple[Trade, ...] = ()
    declined: tuple[Trade, ...] = ()
    kitty_taken: bool = False
    discards: Cards = ()
    tricks: tuple[Trick, ...] = ()  # completed

    @property
    def settled(self) -> Contract:
        """The contract, for the phases that come after the Sergeant Major is known."""
        assert self.contract is not None
        return self.contract

    @property
    def dealt(self) -> tuple[Cards, ...]:
        """The hands before any card changed hands."""
        assert isinstance(self.moves[0], NewDeal)
        return hands_in(self.moves[0])

    def first_look(self, seat: Seat) -> Cards:
        """Returns the cards that a seat may see before trump is named: the first that it was dealt."""
        assert isinstance(self.moves[0], NewDeal)
        return in_order(self.moves[0].cards[seat * TRICKS :][: self.rules.first_look])

    @property
    def face_down(self) -> int:
        """How many cards of each hand its owner may not see yet."""
        return 0 if self.contract and self.contract.trump else TRICKS - self.rules.first_look

    def hands_with(self, seat: Seat, hand: Cards) -> tuple[Cards, ...]:
        """Returns the three hands, with one seat's replaced."""
        return (*self.hands[:seat], hand, *self.hands[seat + 1 :])


class Step(Enum):
    """The parts of a deal that a prompt may announce."""

    BID = auto()
    TAKE_KITTY = auto()
    SHOW = auto()
    DISCARD = auto()
    NAME_TRUMP = auto()
    PLAY = auto()


class Phase:
    """A stretch of a deal. It asks for moves until `turn` gives None; then `close` runs once.

    A phase that needs no decision overrides `close` alone.
    """

    step: Step | None = None

    def turn(self, deal: Deal) -> Turn | None:
        """Returns the decision that the phase is waiting for, or None if it needs no more."""
        return None

    def apply(self, deal: Deal, turn: Turn, move: Move) -> Deal:
        """Returns the deal after a move of the kind that `turn` asked for, or raises `IllegalMove`."""
        raise NotImplementedError

    def close(self, deal: Deal) -> Deal:
        """Returns the deal after whatever the phase does with no move, such as picking up the kitty."""
        return deal


class Unit(StrEnum):
    """What a rule set's score is counted in."""

    PLUSES = "pluses"  # a point for reaching the target
    TRICKS = "tricks"  # up and down


class Goal(NamedTuple):
    """What wins a game. Exactly one field is set."""

    total: int | None = None  # with a clear lead
    tricks: int | None = None  # in one deal
    deals: int | None = None  # after which the best total wins


HouseValue = str | int | bool


@dataclass(frozen=True, eq=False)
class HouseRule:
    """A choice that a table may make. Each of its values sets one field of the rule set."""

    name: str
    field: str
    settings: Mapping[HouseValue, Any]

    @property
    def values(self) -> tuple[HouseValue, ...]:
        return tuple(self.settings)

    @property
    def is_number(self) -> bool:
        return type(self.values[0]) is int

    def value_in(self, rules: "RuleSet") -> HouseValue | None:
        """Returns the value that describes these rules, or None if none does, as for `goal` when twelve tricks win."""
        current = getattr(rules, self.field)
        return next((value for value, setting in self.settings.items() if setting == current), None)


@dataclass(frozen=True, slots=True)
class RuleSet:
    """One variant of the game: the phases of a deal, how it is scored, and what wins.

    A released rule set must never change its behaviour, because stored games replay through it.
    """

    id: str
    phases: tuple[Phase, ...]
    unit: Unit
    goal: Goal
    targets: BySeat = (8, 5, 3)  # from the Sergeant Major, going left
    trumps: tuple[TrumpChoice, ...] = tuple(Suit)
    each_trump_once: bool = False  # for each player, in a game
    first_look: int = TRICKS  # how many of their cards the players see until trump is named
    binding_bids: bool = False  # the winning bid becomes the Sergeant Major's target
    exchange: bool = False  # seats that were up trade cards with those that were down
    must_beat: bool = False  # a player who can beat the trick so far must do so
    house_rules: tuple[HouseRule, ...] = ()  # those that a table may choose
    house: tuple[tuple[str, HouseValue], ...] = ()  # those in force that differ from the rule set's own

    def has(self, step: Step) -> bool:
        return any(phase.step is step for phase in self.phases)

    def comes_before(self, first: Step, second: Step) -> bool:
        steps = [phase.step for phase in self.phases]
        return steps.index(first) < steps.index(second)

    def last_deal(self, deal_limit: int | None) -> int | None:
        """Returns the number of the deal after which the game must end, if there is one."""
        return min(filter(None, (deal_limit, self.goal.deals)), default=None)

    def trumps_left(self, contracts: Iterable[Contract], seat: Seat) -> tuple[TrumpChoice, ...]:
        """Returns the trumps that a seat may still name, after deals with these contracts."""
        used = {contract.trump for contract in contracts if contract.major == seat} if self.each_trump_once else ()
        return tuple(trump for trump in self.trumps if trump not in used)

    def contract(self, major: Seat, trump: TrumpChoice | None = None, bid: int | None = None) -> Contract:
        """Returns the contract, with every seat's target, for this Sergeant Major, trump and winning bid."""
        wants_tricks = trump is not NoSuit.MISERE
        targets = self.targets if wants_tricks else self.targets[::-1]
        if self.binding_bids and bid:
            targets = (bid, *targets[1:])
        return Contract(major, tuple(targets[(seat - major) % 3] for seat in SEATS), trump, wants_tricks)

    def scores(self, contract: Contract, tricks: BySeat) -> BySeat:
        margins = map(contract.margin, SEATS, tricks)
        return tuple(int(margin >= 0) if self.unit is Unit.PLUSES else margin for margin in margins)

    def winners(self, totals: BySeat, tricks: BySeat) -> tuple[Seat, ...]:
        """Returns the seats that have reached the goal after a deal with these tricks. If none has, play goes on."""
        if self.goal.total and max(totals) >= self.goal.total and len(leaders(totals)) == 1:
            return leaders(totals)
        if self.goal.tricks:
            return tuple(seat for seat in SEATS if tricks[seat] >= self.goal.tricks)
        return ()


def leaders(totals: BySeat) -> tuple[Seat, ...]:
    """Returns the seats with the highest total."""
    return tuple(seat for seat in SEATS if totals[seat] == max(totals))
