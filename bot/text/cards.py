"""Cards, suits and trumps in words."""

from bot.engine.cards import RANKS, Card, NoSuit, Suit, TrumpChoice
from bot.text.catalogue import N_, Catalogue, within

_RANKS = (
    N_("two"),
    N_("three"),
    N_("four"),
    N_("five"),
    N_("six"),
    N_("seven"),
    N_("eight"),
    N_("nine"),
    N_("ten"),
    N_("jack"),
    N_("queen"),
    N_("king"),
    N_("ace"),
)
# Some languages change a rank's word when its suit follows.
_RANKS_IN_CARD_NAMES = (
    within("in a card's name", "two"),
    within("in a card's name", "three"),
    within("in a card's name", "four"),
    within("in a card's name", "five"),
    within("in a card's name", "six"),
    within("in a card's name", "seven"),
    within("in a card's name", "eight"),
    within("in a card's name", "nine"),
    within("in a card's name", "ten"),
    within("in a card's name", "jack"),
    within("in a card's name", "queen"),
    within("in a card's name", "king"),
    within("in a card's name", "ace"),
)
_SUITS: dict[TrumpChoice, str] = {
    Suit.SPADES: N_("spades"),
    Suit.HEARTS: N_("hearts"),
    Suit.DIAMONDS: N_("diamonds"),
    Suit.CLUBS: N_("clubs"),
    NoSuit.NO_TRUMP: N_("no trump"),
    NoSuit.MISERE: N_("misère"),
}


def rank_name(t: Catalogue, rank: int) -> str:
    return t(_RANKS[RANKS.index(rank)])


def suit_name(t: Catalogue, suit: TrumpChoice) -> str:
    return t(_SUITS[suit])


def card_name(t: Catalogue, card: Card) -> str:
    return t("{rank} of {suit}", rank=t(_RANKS_IN_CARD_NAMES[RANKS.index(card.rank)]), suit=suit_name(t, card.suit))
