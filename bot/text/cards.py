"""Cards, suits and trumps in words."""

import re

from bot.engine.cards import RANKS, Card, NoSuit, Suit, TrumpChoice
from bot.text.catalogue import N_, Catalogue, within

# Translators: a card's rank, in a list such as "Spades: ace, ten, two".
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
# Translators: a card's rank, as it is written in "{rank} of {suit}".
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
# Translators: a suit, or a contract without one. In misère, players try to avoid tricks.
_SUITS: dict[TrumpChoice, str] = {
    Suit.SPADES: N_("spades"),
    Suit.HEARTS: N_("hearts"),
    Suit.DIAMONDS: N_("diamonds"),
    Suit.CLUBS: N_("clubs"),
    NoSuit.NO_TRUMP: N_("no trump"),
    NoSuit.MISERE: N_("misère"),
}


AS_TEXT = "\ufe0e"  # after a suit's symbol, it asks for a character and not an emoji
PHONE_LINE = 32  # how many characters are sure to fit on one line of a phone
_EMOJI_WIDTH = 3  # in characters
_LINE_WITH_A_SUIT = re.compile(r"^[^♠♥♦♣\n]*+[♠♥♦♣].*", re.MULTILINE)
_SUIT_OF_A_CARD = re.compile(r"[♠♥♦♣](?<=[\dJQKA].)")
_GAP_BETWEEN_SUITS = re.compile(r"\u2003(?=[♠♥♦♣])")  # in a hand


def with_unbroken_cards(text: str) -> str:
    """Rewrites the lines that a phone may wrap, so that none breaks between a rank and its suit.

    Chromium will break a line beside any emoji, whatever joiner stands there. So in a long line, a card's suit is a
    plain character, and each suit of a hand gets a line of its own. Short lines keep their emojis.
    """
    return _LINE_WITH_A_SUIT.sub(lambda line: _unbroken_line(line[0]), text)


def _unbroken_line(line: str) -> str:
    width = len(line) + (_EMOJI_WIDTH - 1) * len(_SUIT_OF_A_CARD.findall(line))
    if width <= PHONE_LINE:
        return line
    return _GAP_BETWEEN_SUITS.sub("\n", _SUIT_OF_A_CARD.sub(lambda suit: suit[0] + AS_TEXT, line))


def rank_name(t: Catalogue, rank: int) -> str:
    return t(_RANKS[RANKS.index(rank)])


def suit_name(t: Catalogue, suit: TrumpChoice) -> str:
    return t(_SUITS[suit])


def card_name(t: Catalogue, card: Card) -> str:
    # Translators: a card's name, such as "queen of spades".
    return t("{rank} of {suit}", rank=t(_RANKS_IN_CARD_NAMES[RANKS.index(card.rank)]), suit=suit_name(t, card.suit))
