"""The `normal` computer, which follows sound rules of thumb in plain Python, so that it can always answer at once."""

from bot.computer import bits, evaluation
from bot.computer.bits import NUMBERS, TRUMPS, Pile, count, highest, lowest, pile_of, suit_of, trump_set, whole_suit
from bot.computer.misere import misere_card
from bot.engine.cards import DECK, of_suit
from bot.engine.deal import SEATS, left_of
from bot.engine.moves import Bid, Discard, Give, Kind, Move, Pass, Play, Trump
from bot.engine.tricks import winners_among, winning_card
from bot.engine.view import View


def normal_move(view: View) -> Move:
    turn = view.my_turn
    assert turn is not None
    hand = pile_of(view.hand)
    trumps = trump_set(view.rules.trumps)
    match turn.kind:
        case Kind.BID:
            right_has_bid = bool(view.calls and view.calls[-1].bid)
            binding = view.rules.binding_bids
            call = evaluation.best_call(hand, trumps, len(view.calls), turn.bids[0], right_has_bid, binding)
            return Pass() if call == evaluation.PASS else Bid(call)
        case Kind.GIVE:
            gifts = evaluation.best_gifts(pile_of(view.legal_cards), turn.cards)
            return Give(bits.cards_in(gifts)) if gifts else Pass()
        case Kind.DISCARD:
            trump = TRUMPS.index(view.trump) if view.trump else evaluation.best_trump(hand, trumps)
            return Discard(bits.cards_in(evaluation.best_discards(hand, trump)))
        case Kind.TRUMP:
            return Trump(TRUMPS[evaluation.best_trump(hand, trump_set(turn.trumps))])
        case _:
            return Play(bits.CARDS[_card_to_play(view)])


def _card_to_play(view: View) -> int:
    legal = pile_of(view.legal_cards)
    trick = view.trick.cards
    if not view.wants_tricks:
        winning = pile_of(winners_among(view.hand, trick, None))
        return misere_card(legal, winning, _unseen_cards(view), len(trick))
    card = _CardPlay(view).follow() if trick else _CardPlay(view).lead()
    return card if legal >> card & 1 else lowest(legal)  # a duty to beat can forbid the card it would like


def _unseen_cards(view: View) -> Pile:
    """Returns the cards that are in another hand, or face down."""
    return bits.WHOLE_DECK & ~pile_of((*view.hand, *view.discards, *(card for _, card in view.plays)))


def ruled_out(view: View) -> list[Pile]:
    """Returns, by seat, the cards that it cannot hold, since it would have had to play them."""
    piles = [0 for _ in SEATS]
    trump = view.trump_suit
    for trick in (*view.tricks, view.trick):
        for place, (seat, card) in enumerate(trick.plays[1:], 1):
            led = trick.cards[0].suit
            before = trick.cards[:place]
            if card.suit is not led:
                piles[seat] |= whole_suit(bits.SUITS.index(led))
            # Under a duty to beat, a seat that did not go ahead had no winner in the suit that it was bound to play.
            bound_suit = led if card.suit is led else trump
            if view.rules.must_beat and bound_suit and not winners_among((card,), before, trump):
                suit = of_suit(DECK, bound_suit)
                piles[seat] |= pile_of(winners_among(suit, before, trump) if card.suit is bound_suit else suit)
    return piles


def _above(card: int) -> Pile:
    """Returns every card that is higher than this one in its suit."""
    return whole_suit(suit_of(card)) & -(2 << card)


class _CardPlay:
    """Chooses a card when tricks are wanted: cash winners, draw trumps, ruff, win cheaply and guard honours."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        assert view.trump is not None
        self.view = view
        self.hand = pile_of(view.hand)
        self.unseen = _unseen_cards(view)
        self.trumps = bits.trump_cards(TRUMPS.index(view.trump))
        by_suit = [self.hand & whole_suit(suit) for suit in range(4)]
        self.suits = [cards for cards in by_suit if cards]
        lacks = ruled_out(view)
        # What each seat that has yet to play to this trick might hold.
        self.behind = [self.unseen & ~lacks[left_of(view.seat, n)] for n in range(1, 3 - len(view.trick.cards))]

    def lead(self) -> int:
        mine = self.hand & self.trumps
        theirs = (self.behind[0] | self.behind[1]) & self.trumps
        drawing = theirs and 2 * count(mine) > count(theirs) + 1
        if drawing and self._masters(mine):
            return lowest(self._masters(mine))
        safe = [cards for cards in self.suits if cards != mine and not self._will_be_ruffed(lowest(cards))]
        winners = [masters for masters in map(self._masters, safe) if masters]
        if winners:
            return lowest(max(winners, key=self._unseen_in_suit))
        if drawing and count(mine) >= count(theirs):
            return self._lead_to_develop(mine)
        side_suits = safe or [cards for cards in self.suits if cards != mine]
        if not side_suits:
            return lowest(self._masters(mine) or mine)
        return self._lead_to_develop(max(side_suits, key=self._worth_of_leading))

    def follow(self) -> int:
        trick = self.view.trick.cards
        led = NUMBERS[trick[0]]
        best = NUMBERS[winning_card(trick, self.view.trump_suit)]
        following = self.hand & whole_suit(suit_of(led))
        if following:
            winners = following & _above(best)
            if self._will_be_ruffed(led):
                return lowest(following)
            return lowest(self._masters(winners) or self._spare_winners(winners, following) or following)
        ruffs = self.hand & self.trumps
        if self.trumps >> best & 1:  # the trick has been trumped already
            ruffs &= _above(best)
        if ruffs:
            return lowest(ruffs)
        return lowest(min(self.suits, key=self._cost_of_throwing))

    def _masters(self, cards: Pile) -> Pile:
        """Returns those of `cards`, all of one suit, that no later seat can top in that suit."""
        if not cards:
            return 0
        rivals = max((may_hold & whole_suit(suit_of(lowest(cards))) for may_hold in self.behind), default=0)
        return cards & _above(highest(rivals)) if rivals else cards

    def _spare_winners(self, winners: Pile, cards: Pile) -> Pile:
        """Returns the winners that second hand can afford to cover with: all but its best card of the suit."""
        return winners & ~(1 << highest(cards))

    def _will_be_ruffed(self, led: int) -> bool:
        suit = whole_suit(suit_of(led))
        return any(may_hold & self.trumps and not may_hold & suit for may_hold in self.behind)

    def _unseen_in_suit(self, cards: Pile) -> int:
        return count(self.unseen & whole_suit(suit_of(lowest(cards))))

    def _unseen_above(self, card: int) -> int:
        return count(self.unseen & _above(card))

    def _is_sequence(self, cards: Pile) -> bool:
        """Whether the top two cards are equals that can force out what beats them."""
        rest = cards ^ 1 << highest(cards)
        return bool(rest) and self._unseen_above(highest(rest)) == self._unseen_above(highest(cards)) <= 2

    def _lead_to_develop(self, cards: Pile) -> int:
        """Returns the lead that sets up a suit: the top of a sequence, or else its lowest card."""
        return highest(cards) if self._is_sequence(cards) else lowest(cards)

    def _worth_of_leading(self, cards: Pile) -> float:
        """Scores a suit to open: sequences, length and ruffs count for it, and an exposed honour against."""
        if self._is_sequence(cards):
            return count(cards) + 4
        exposed_honour = self._unseen_above(highest(cards)) == 1 and count(cards) < 4
        for_a_ruff = count(cards) == 1 and bool(self.hand & self.trumps)
        return count(cards) + 4 * for_a_ruff - 4 * exposed_honour

    def _cost_of_throwing(self, cards: Pile) -> float:
        """Scores what is lost by throwing a suit's lowest card: a trump, a winner, or an honour's guard."""
        if cards & self.trumps:
            return 10
        if not self._unseen_above(lowest(cards)):
            return 5
        guards_needed = self._unseen_above(highest(cards))
        unguards = 0 < guards_needed == count(cards) - 1
        return (3 / guards_needed if unguards else 0) + 0.1 * count(cards) + 0.03 * (lowest(cards) % bits.SUIT_WIDTH)
