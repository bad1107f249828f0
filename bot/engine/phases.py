"""The phases that rule sets share: the kitty, trump and the tricks."""

from dataclasses import dataclass, replace

from bot.engine.cards import Cards, in_order, without
from bot.engine.deal import KITTY, TRICKS, Trick, Turn, highest_bid, left_of
from bot.engine.errors import Illegality, IllegalMove
from bot.engine.moves import Discard, Kind, Move, Play, Trump
from bot.engine.ruleset import Deal, Phase, Step
from bot.engine.tricks import duties, winning_card


def take_out(hand: Cards, cards: Cards, turn: Turn) -> Cards:
    """Returns the hand without `cards`. Raises `IllegalMove` unless they are held, distinct and the right number."""
    for place, card in enumerate(cards):
        if card not in hand:
            raise IllegalMove(Illegality.NOT_HELD, card=card)
        if card in cards[:place]:
            raise IllegalMove(Illegality.NAMED_TWICE, card=card)
    if len(cards) not in turn.counts:
        reason = Illegality.GIVE_COUNT if turn.kind is Kind.GIVE else Illegality.DISCARD_COUNT
        raise IllegalMove(Illegality.GIVE_AT_MOST if turn.may_pass else reason, count=turn.cards, given=len(cards))
    return without(hand, cards)


@dataclass(frozen=True)
class MajorBySeat(Phase):
    """Makes the seat at a fixed place from the dealer Sergeant Major, for rules with no bidding."""

    from_dealer: int  # seats to the left

    def close(self, deal: Deal) -> Deal:
        return replace(deal, contract=deal.rules.contract(left_of(deal.dealer, self.from_dealer)))


class TakingKitty(Phase):
    step = Step.TAKE_KITTY

    def close(self, deal: Deal) -> Deal:
        major = deal.settled.major
        return replace(deal, hands=deal.hands_with(major, in_order(deal.hands[major] + deal.kitty)), kitty_taken=True)


class Discarding(Phase):
    step = Step.DISCARD

    def turn(self, deal: Deal) -> Turn | None:
        return None if deal.discards else Turn(deal.settled.major, Kind.DISCARD, KITTY)

    def apply(self, deal: Deal, turn: Turn, move: Move) -> Deal:
        assert isinstance(move, Discard)
        hand = take_out(deal.hands[turn.seat], move.cards, turn)
        return replace(deal, hands=deal.hands_with(turn.seat, hand), discards=in_order(move.cards))


class NamingTrump(Phase):
    step = Step.NAME_TRUMP

    def turn(self, deal: Deal) -> Turn | None:
        major = deal.settled.major
        return None if deal.settled.trump else Turn(major, Kind.TRUMP, trumps=deal.trumps_left[major])

    def apply(self, deal: Deal, turn: Turn, move: Move) -> Deal:
        assert isinstance(move, Trump)
        if move.choice not in turn.trumps:
            reason = Illegality.TRUMP_USED if move.choice in deal.rules.trumps else Illegality.TRUMP_NOT_ALLOWED
            raise IllegalMove(reason, trump=move.choice)
        return replace(deal, contract=deal.rules.contract(turn.seat, move.choice, highest_bid(deal.calls)))


class PlayingTricks(Phase):
    step = Step.PLAY

    def turn(self, deal: Deal) -> Turn | None:
        if len(deal.tricks) == TRICKS:
            return None
        return Turn(left_of(deal.trick.leader, len(deal.trick.cards)), Kind.PLAY)

    def apply(self, deal: Deal, turn: Turn, move: Move) -> Deal:
        assert isinstance(move, Play)
        hand = deal.hands[turn.seat]
        trick = deal.trick
        trump = deal.settled.trump_suit
        hands = deal.hands_with(turn.seat, take_out(hand, (move.card,), turn))
        for duty, cards in duties(hand, trick.cards, trump, must_beat=deal.rules.must_beat):
            if move.card not in cards:
                best = winning_card(trick.cards, trump)
                raise IllegalMove(Illegality[f"MUST_{duty.name}"], suit=trick.cards[0].suit, card=best)
        cards = (*trick.cards, move.card)
        if len(cards) < 3:
            return replace(deal, hands=hands, trick=Trick(trick.leader, cards))
        winner = left_of(trick.leader, cards.index(winning_card(cards, trump)))
        completed = Trick(trick.leader, cards, winner)
        return replace(deal, hands=hands, trick=Trick(winner), tricks=(*deal.tricks, completed))
