"""A sound player of another school than `normal`: the maxims of whist. The computers never train against it.

It draws trumps from length, cashes from its short suits, and plays second hand low and third hand high.
In misère it ducks as high as it can, throws its most exposed card, and leads its surest loser.
"""

from random import Random

from bot.engine.cards import DECK, Card, Cards, Suit, of_suit
from bot.engine.deal import left_of
from bot.engine.moves import Move, Play
from bot.engine.tricks import winning_card
from bot.engine.view import View


def whist_move(view: View, _rng: Random) -> Move:
    table = _Table(view)
    if not view.wants_tricks:
        return Play(table.avoid())
    return Play(table.follow() if view.trick.cards else table.lead())


class _Table:
    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.view, self.trump = view, view.trump_suit
        tricks = (*view.tricks, view.trick)
        known = {*view.hand, *view.discards, *(card for trick in tricks for card in trick.cards)}
        self.out = [card for card in DECK if card not in known]
        self.shown_out = {
            (seat, trick.cards[0].suit)
            for trick in tricks
            for seat, card in trick.plays
            if card.suit is not trick.cards[0].suit
        }
        self.to_play = [left_of(view.seat, steps) for steps in range(1, 3 - len(view.trick.cards))]
        self.side_suits = [cards for suit in Suit if suit is not self.trump and (cards := of_suit(view.hand, suit))]

    def may_hold(self, seat: int, suit: Suit | None) -> bool:
        return suit is not None and (seat, suit) not in self.shown_out and bool(of_suit(self.out, suit))

    def beaten_by(self, card: Card) -> int:
        if not any(self.may_hold(seat, card.suit) for seat in self.to_play):
            return 0
        return sum(other.rank > card.rank for other in of_suit(self.out, card.suit))

    def gets_ruffed(self, suit: Suit) -> bool:
        return any(self.may_hold(seat, self.trump) and not self.may_hold(seat, suit) for seat in self.to_play)

    def lead(self) -> Card:
        trumps, theirs = (tuple(c for c in cards if c.suit is self.trump) for cards in (self.view.hand, self.out))
        live = any(self.may_hold(seat, self.trump) for seat in self.to_play)
        if live and trumps and len(trumps) >= len(theirs) - 2 and not self.beaten_by(trumps[0]):
            return trumps[0]
        quiet = [cards for cards in self.side_suits if not self.gets_ruffed(cards[0].suit)]
        if winners := [cards for cards in quiet if not self.beaten_by(cards[0])]:
            return min(winners, key=len)[0]
        cards = max(quiet or self.side_suits or [trumps], key=len)
        touching = len(cards) > 1 and self.beaten_by(cards[1]) == self.beaten_by(cards[0]) <= 1
        return cards[0] if touching or not self.beaten_by(cards[0]) else cards[-1]

    def follow(self) -> Card:
        trick, legal = self.view.trick.cards, self.view.legal_cards
        ahead = [card for card in legal if winning_card((*trick, card), self.trump) == card]
        if legal[0].suit is not trick[0].suit:
            spare = [cards for cards in self.side_suits if cards[-1] in legal]
            return ahead[-1] if ahead else min(spare or [legal], key=self.use_of)[-1]
        sure = [card for card in ahead if not self.beaten_by(card)]
        return sure[-1] if sure and not self.gets_ruffed(trick[0].suit) else legal[-1]

    def avoid(self) -> Card:
        trick, legal = self.view.trick.cards, self.view.legal_cards
        if not trick:
            return min(legal, key=lambda card: (not self.beaten_by(card), self.ducked_by(card), -self.beaten_by(card)))
        if legal[0].suit is not trick[0].suit:
            return max(legal, key=lambda card: self.ducked_by(card) - len(of_suit(legal, card.suit)))
        under = [card for card in legal if winning_card((*trick, card), None) != card]
        return under[0] if under else legal[-1] if self.beaten_by(legal[-1]) else legal[0]

    def ducked_by(self, card: Card) -> int:
        return sum(other.rank < card.rank for other in of_suit(self.out, card.suit))

    def use_of(self, cards: Cards) -> tuple[bool, bool, int]:
        """Throw neither a winner nor a needed guard, and otherwise the smallest card."""
        rivals = [other.rank for other in of_suit(self.out, cards[0].suit)]
        over_top = sum(rank > cards[0].rank for rank in rivals)
        return cards[-1].rank > max(rivals, default=0), len(cards) == over_top + 1 <= 3, cards[-1].rank
