"""What a view says about where the hidden cards are."""

from typing import NamedTuple

from bot.computer.bits import NUMBERS, SUITS, Pile, count, pile_of, suit_of, whole_suit
from bot.computer.evaluation import HIGHEST_BID, OPENING_BID
from bot.computer.learned.position import Position, unseen
from bot.engine.deal import SEATS, TRICKS, Seat, Trade, left_of
from bot.engine.ruleset import Step
from bot.engine.tricks import winning_card
from bot.engine.view import View

SPARE = 3  # the pile after the three hands: the kitty until it is picked up, then the discards

# Each is the change in log odds for every high-card point in a hand.
RAISE_BIAS = 0.05  # for each trick bid above the opening bid
SHUT_OUT_BIAS = 0.06  # a bid beyond any hand's worth says only that the kitty is wanted
PASS_BIAS = -0.1
TRADE_BIAS = 0.1  # for each card of a trade made out of sight

Hidden = tuple[Pile, Pile, Pile]  # the hand on the left, the hand on the right, and the spare pile


class Constraints(NamedTuple):
    """What a seat knows and can guess about the three piles that it cannot see."""

    sizes: tuple[int, int, int]  # of the hidden piles
    allowed: Hidden  # the cards that could be in each
    biases: tuple[float, float]  # left and right: toward high cards, or away from them
    unlikely: tuple[Pile, Pile]  # left and right: cards that it would probably have played by now
    face_down: int  # this seat's own cards that it has yet to see; they are drawn from the spare pile
    trump_by_length: bool  # whether trump is a suit that was chosen from a whole hand


def constraints_from(view: View, now: Position) -> Constraints:
    hidden = int(unseen(now))
    left, right = left_of(now.seat), left_of(now.seat, 2)
    allowed = [*(hidden & ~int(cards) for cards in now.lacks), hidden]  # by seat, and then for the spare pile
    for trade in view.trades:
        if trade.got:
            _apply_trade(allowed, trade, view)
    held = TRICKS - count(now.played[left]), TRICKS - count(now.played[right])
    return Constraints(
        sizes=(*held, count(hidden) - sum(held)),
        allowed=(allowed[left], allowed[right], allowed[SPARE]),
        biases=(_bias(view, left), _bias(view, right)),
        unlikely=(_unlikely(view, left), _unlikely(view, right)) if view.wants_tricks else (0, 0),
        face_down=view.face_down,
        trump_by_length=view.trump_suit is not None and view.rules.first_look == TRICKS,
    )


def _apply_trade(allowed: list[Pile], trade: Trade, view: View) -> None:
    """Narrows `allowed`, in place, by what this seat learnt from a finished trade that it took part in."""

    def only_in(cards: Pile, piles: set[int]) -> None:
        for pile in {*SEATS, SPARE} - piles:
            allowed[pile] &= ~cards

    partner = trade.receiver if trade.giver == view.seat else trade.giver
    with_partner = {partner, SPARE} if partner == view.major else {partner}  # a Sergeant Major may have discarded them
    if partner == trade.giver:
        only_in(pile_of(trade.got), with_partner)
        return

    # A gift that was kept can go on to a second giver, whose trade comes later.
    later_givers = {later.giver for later in view.trades[view.trades.index(trade) + 1 :] if later.receiver == partner}
    only_in(pile_of(trade.gave) & ~pile_of(trade.got), with_partner | later_givers)
    if partner == view.major and not view.rules.has(Step.SHOW):
        return  # the kitty may have brought it anything
    discarded_before_kitty = view.rules.comes_before(Step.DISCARD, Step.TAKE_KITTY)
    only_in(pile_of(trade.shown), {partner} if discarded_before_kitty else with_partner)
    # The partner returned its highest cards, so it had none above them; any that the kitty brought were shown.
    for card in map(NUMBERS.__getitem__, trade.got):
        higher = whole_suit(suit_of(card)) & -(2 << card) & ~pile_of(trade.shown)
        only_in(higher, {*SEATS, SPARE} - with_partner)


def _unlikely(view: View, other: Seat) -> Pile:
    """Returns the cards that `other` probably lacks: those below one that it played without going ahead."""
    unlikely = 0
    for trick in (*view.tricks, view.trick):
        for place, (seat, card) in enumerate(trick.plays):
            if seat == other and winning_card(trick.cards[: place + 1], view.trump_suit) != card:
                unlikely |= whole_suit(SUITS.index(card.suit)) & (1 << NUMBERS[card]) - 1
    return unlikely


def _call_bias(bid: int | None) -> float:
    if bid is None:
        return PASS_BIAS
    return RAISE_BIAS * (bid - OPENING_BID) if bid <= HIGHEST_BID else SHUT_OUT_BIAS


def _bias(view: View, other: Seat) -> float:
    """Returns how much each high-card point raises the log odds of a hand for `other`, given its bid and trades."""
    calls = sum(_call_bias(call.bid) for call in view.calls if call.seat == other)
    out_of_sight = [
        trade for trade in view.trades[: view.trades_made] if view.seat not in (trade.giver, trade.receiver)
    ]
    cards_won = sum(trade.size if trade.giver == other else -trade.size for trade in out_of_sight)
    return calls + TRADE_BIAS * cards_won
