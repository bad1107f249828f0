"""Cards as numbers, and piles of cards as the bits of one integer.

A card is `16 * suit + rank - 2`, so within a suit the greater number wins, and a pile fits a signed 64-bit word.
"""

from collections.abc import Iterable

from bot.engine.cards import DECK, RANKS, Card, Cards, NoSuit, Suit, TrumpChoice

Pile = int  # a set of cards, with one bit for each

SUITS = tuple(Suit)
TRUMPS = (*SUITS, *NoSuit)  # a trump is stored as its index here
NO_TRUMP = TRUMPS.index(NoSuit.NO_TRUMP)
MISERE = TRUMPS.index(NoSuit.MISERE)
NOT_NAMED = -1
SUIT_WIDTH = 16
ONE_SUIT = (1 << len(RANKS)) - 1

NUMBERS = {card: SUIT_WIDTH * SUITS.index(card.suit) + card.rank - RANKS.start for card in DECK}
CARDS = {number: card for card, number in NUMBERS.items()}
WHOLE_DECK = sum(1 << number for number in CARDS)


def pile_of(cards: Iterable[Card]) -> Pile:
    return sum(1 << NUMBERS[card] for card in cards)


def trump_set(trumps: Iterable[TrumpChoice]) -> int:
    """Returns a set of trumps as one integer, with a bit for each index in `TRUMPS`."""
    return sum(1 << TRUMPS.index(trump) for trump in trumps)


def cards_in(pile: Pile) -> Cards:
    """Returns a pile's cards, in hand order."""
    return tuple(card for card, number in NUMBERS.items() if pile >> number & 1)


def count(pile: Pile) -> int:
    return pile.bit_count()


def lowest(pile: Pile) -> int:
    """Returns the number of the pile's lowest-numbered card."""
    return (pile & -pile).bit_length() - 1


def highest(pile: Pile) -> int:
    """Returns the number of the pile's highest-numbered card."""
    return pile.bit_length() - 1


def suit_of(card: int) -> int:
    return card >> 4


def whole_suit(suit: int) -> Pile:
    return ONE_SUIT << SUIT_WIDTH * suit


def trump_cards(trump: int) -> Pile:
    """Returns all the cards of the trump suit, or an empty pile if there is no such suit."""
    return whole_suit(trump & 3) * (0 <= trump < NO_TRUMP)


def holding(pile: Pile, suit: int) -> int:
    """Returns one suit of a pile, shifted down so that the two is bit 0."""
    return pile >> SUIT_WIDTH * suit & ONE_SUIT


def bottom(pile: Pile, size: int) -> Pile:
    """Returns the `size` lowest-numbered cards of a pile."""
    rest = pile
    for _ in range(size):
        rest &= rest - 1
    return pile ^ rest
