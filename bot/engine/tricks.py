"""Which cards may be played to a trick, and which wins it."""

from collections.abc import Iterator
from enum import Enum, auto

from bot.engine.cards import Card, Cards, Suit, of_suit


class Duty(Enum):
    """What the rules can oblige a player to do in a trick."""

    FOLLOW = auto()
    BEAT = auto()  # with a card of the suit led
    TRUMP = auto()
    OVERTRUMP = auto()


def winning_card(cards: Cards, trump: Suit | None) -> Card:
    """Returns the card that is winning a trick so far."""
    return max(cards, key=lambda card: (card.suit is trump, card.suit is cards[0].suit, card.rank))


def winners_among(cards: Cards, trick: Cards, trump: Suit | None) -> Cards:
    """Returns those of `cards` that would beat everything played to this trick so far."""
    return tuple(card for card in cards if winning_card((*trick, card), trump) == card)


def duties(hand: Cards, trick: Cards, trump: Suit | None, *, must_beat: bool) -> Iterator[tuple[Duty, Cards]]:
    """Yields each duty that binds this hand, with the cards that meet it. A later duty narrows an earlier one."""
    if not trick:
        return
    following = of_suit(hand, trick[0].suit)
    if following:
        yield Duty.FOLLOW, following
        if must_beat and (winners := winners_among(following, trick, trump)):
            yield Duty.BEAT, winners
        return
    if not (must_beat and trump):
        return
    trumps = of_suit(hand, trump)
    if trumps:
        yield Duty.TRUMP, trumps
        if of_suit(trick, trump) and (winners := winners_among(trumps, trick, trump)):
            yield Duty.OVERTRUMP, winners
