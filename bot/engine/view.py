"""What one seat, or a spectator, may know. Screens and computers get this and never the game."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.engine.cards import Card, Cards, Suit, TrumpChoice, in_order
from bot.engine.deal import (
    TRICKS,
    BySeat,
    Call,
    Contract,
    Result,
    Seat,
    Trade,
    Trick,
    Turn,
    highest_bid,
    highest_bidder,
    tricks_taken,
)
from bot.engine.exchange import givable
from bot.engine.game import Game
from bot.engine.moves import Kind, Move
from bot.engine.ruleset import RuleSet, Step, Unit
from bot.engine.tricks import Duty, duties


@dataclass(frozen=True, slots=True)
class View:
    """A game as one seat or a spectator sees it, with no card that is hidden from them."""

    seat: Seat | None  # None for a spectator
    rules: RuleSet
    deal_limit: int | None
    move_count: int
    results: tuple[Result, ...]
    totals: BySeat
    deal_number: int  # from 1
    dealer: Seat
    turn: Turn | None  # None once this deal is over
    next_step: Step | None  # after the one that `turn` belongs to
    calls: tuple[Call, ...]
    contract: Contract | None  # None until the Sergeant Major is known
    trades: tuple[Trade, ...]  # every trade owed in this deal; cards only where this seat knows them
    trades_made: int
    declined: tuple[Trade, ...]  # owed, and passed up
    trick: Trick
    tricks: tuple[Trick, ...]
    taken: BySeat  # how many of them each seat has won
    hand: Cards
    face_down: int  # cards of each hand that its owner may not see yet
    kitty: Cards  # only for the seat that has picked it up
    discards: Cards  # only for their owner

    @property
    def my_turn(self) -> Turn | None:
        """The current turn if it is this seat's, and otherwise None."""
        return self.turn if self.turn and self.turn.seat == self.seat else None

    @property
    def major(self) -> Seat | None:
        return self.contract.major if self.contract else None

    @property
    def targets(self) -> BySeat | None:
        return self.contract.targets if self.contract else None

    @property
    def trump(self) -> TrumpChoice | None:
        """The trump that was named, or None until then."""
        return self.contract.trump if self.contract else None

    @property
    def trump_suit(self) -> Suit | None:
        return self.contract.trump_suit if self.contract else None

    @property
    def wants_tricks(self) -> bool:
        return self.contract is None or self.contract.wants_tricks

    @property
    def last_deal(self) -> int | None:
        return self.rules.last_deal(self.deal_limit)

    @property
    def in_pluses(self) -> bool:
        """Whether the score is counted in pluses, rather than in tricks up and down."""
        return self.rules.unit is Unit.PLUSES

    @property
    def last_trick_is_due(self) -> bool:
        return len(self.tricks) == TRICKS - 1

    @property
    def move_is_automatic(self) -> bool:
        """Whether the next move is made without asking: a card of the last trick, or the only trump left."""
        return self.turn is not None and (self.last_trick_is_due or len(self.turn.trumps) == 1)

    @property
    def has_a_choice(self) -> bool:
        """Whether it is this seat's turn, and it is not down to one legal card or one trump to name."""
        turn = self.my_turn
        if turn is None or len(turn.trumps) == 1:
            return False
        return turn.kind is not Kind.PLAY or len(self.legal_cards) > 1

    @property
    def plays(self) -> list[tuple[Seat, Card]]:
        """Every card played in this deal, with its seat, in the order of play."""
        return [play for trick in (*self.tricks, self.trick) for play in trick.plays]

    @property
    def legal_cards(self) -> Cards:
        """The cards this seat may play, give or discard now."""
        match self.my_turn:
            case Turn(kind=Kind.PLAY):
                return min(self._duties().values(), key=len, default=self.hand)
            case Turn(kind=Kind.GIVE):
                return givable(self.hand, self.trump_suit)
            case Turn(kind=Kind.DISCARD):
                return self.hand
        return ()

    @property
    def duty(self) -> Duty | None:
        """The strictest duty on the card that this seat is to play. None if any card will do."""
        return next(reversed(self._duties()), None) if self.my_turn else None

    def _duties(self) -> dict[Duty, Cards]:
        return dict(duties(self.hand, self.trick.cards, self.trump_suit, must_beat=self.rules.must_beat))

    @property
    def new_cards(self) -> Cards:
        """Cards in the hand that came from the kitty or a trade."""
        arrived = set(self.kitty)
        for trade in self.trades:
            received, sent = (trade.got, trade.gave) if trade.giver == self.seat else (trade.gave, trade.got)
            arrived.update(set(received) - set(sent))
        return in_order(arrived.intersection(self.hand))

    def needed(self, seat: Seat) -> int:
        """Returns the tricks that a seat still needs, or in misère may still take. Negative once past its target."""
        assert self.contract is not None
        return self.contract.targets[seat] - self.taken[seat]

    def targets_if(self, major: Seat) -> BySeat:
        """Returns the targets that would apply if `major` won the bidding.

        Where bids bind, that is at the seat's own bid if it is leading, and otherwise at the least that it could bid.
        """
        leading = major == highest_bidder(self.calls, self.dealer)
        bid = highest_bid(self.calls) if leading or self.turn is None else self.turn.bids.start
        return self.rules.contract(major, bid=bid).targets

    def trumps_left(self, seat: Seat) -> tuple[TrumpChoice, ...]:
        """Returns the trumps that a seat may name in later deals."""
        contracts = (*(result.contract for result in self.results), self.contract)
        return self.rules.trumps_left(filter(None, contracts), seat)


Decisions = tuple[tuple[View, Move], ...]  # each move, with the view from which it was chosen


def view_of(game: Game, seat: Seat | None) -> View:
    """Returns a seat's view of the deal in progress, or else of the last one finished.

    A `seat` of None is a spectator. The cards must have been dealt at least once.
    """
    deal = game.deal or game.deals[-1]
    is_major = seat is not None and deal.contract is not None and seat == deal.contract.major
    if seat is None:
        hand: Cards = ()
    elif deal.face_down:
        hand = deal.first_look(seat)
    else:
        hand = deal.hands[seat]
    return View(
        seat=seat,
        rules=game.rules,
        deal_limit=game.deal_limit,
        move_count=game.move_count,
        results=game.results,
        totals=game.totals,
        deal_number=len(game.deals) + (game.deal is not None),
        dealer=deal.dealer,
        turn=game.turn,
        next_step=next((phase.step for phase in game.rules.phases[deal.phase + 1 :] if phase.step), None),
        calls=deal.calls,
        contract=deal.contract,
        trades=tuple(_trade_as_seen(trade, seat) for trade in deal.trades),
        trades_made=sum(bool(trade.got) for trade in deal.trades),
        declined=deal.declined,
        trick=deal.trick,
        tricks=deal.tricks,
        taken=tricks_taken(deal.tricks),
        hand=hand,
        face_down=deal.face_down,
        kitty=deal.kitty if is_major and deal.kitty_taken else (),
        discards=deal.discards if is_major else (),
    )


def decisions_of(game: Game, deal_index: int, seat: Seat) -> Decisions:
    """Returns each of a seat's moves in a finished deal, with what the seat knew at the time."""
    steps = game.decisions(deal_index)
    return tuple((view_of(before, seat), move) for before, move in steps if before.turn and before.turn.seat == seat)


def turns_of(game: Game, deal_index: int) -> Iterator[View]:
    """Yields the view of the seat to act before each move of a finished deal."""
    return (view_of(before, before.turn.seat) for before, _ in game.decisions(deal_index) if before.turn)


def _trade_as_seen(trade: Trade, seat: Seat | None) -> Trade:
    """Returns the trade without its cards, unless this seat knows them.

    The giver always does. For the receiver, a packet lies face down until they pick it up and make the return.
    """
    knows = seat == trade.giver or (seat == trade.receiver and bool(trade.got))
    return trade if knows else Trade(trade.giver, trade.receiver, trade.size)
