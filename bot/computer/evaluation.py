"""Rules of thumb for a hand before the first lead: its worth, trump, discards, gifts and bid.

`normal` runs these as Python. The search compiles the same functions to stand in for the other seats, so they use
integers and floats only.
"""

from bot.computer.bits import MISERE, NO_TRUMP, SUIT_WIDTH, Pile, bottom, count, holding, lowest, whole_suit
from bot.computer.misere import misere_discards
from bot.engine.deal import KITTY

TEN_BIT, JACK_BIT, QUEEN_BIT, KING_BIT, ACE_BIT = range(8, 13)  # within one suit's `holding`

# All in tricks.
TRUMP_CARD = 0.85
LONG_CARD = 0.35  # each side card after the fourth
RUFFS = (1.0, 0.55, 0.2, 0.0)  # for a void, a singleton, a doubleton and anything longer
STRONG_HAND = 5.7  # from here up, eight with the kitty is a better bet than three without
HOPELESS_HAND = 3.5  # from here down, even the five is a better bet than the eight
TRICKS_A_RAISE = 0.8  # a hand this much better bids one more
NO_TRUMP_WORTH = 1.15  # of each trick in high cards, against a trump suit's length
MISERE_WORTH = 0.55  # of each card, less twice the tricks in high cards
MAJOR_BASE, MAJOR_SLOPE = 4.2, 0.85  # a Sergeant Major takes about the base, plus the slope for each trick in hand

PASS = 0
OPENING_BID = 8
CHEAP_BID = 10  # the most that is bid without the cards for it
HIGHEST_BID = 13


def honour_tricks(cards: int) -> float:
    """Estimates the tricks in one suit's high cards. A king needs one guard, a queen two, and so on."""
    length = count(cards)
    return (
        1.0 * (cards >> ACE_BIT & 1)
        + (0.8 if length > 1 else 0.25) * (cards >> KING_BIT & 1)
        + (0.5 if length > 2 else 0.15) * (cards >> QUEEN_BIT & 1)
        + (0.25 if length > 3 else 0.08) * (cards >> JACK_BIT & 1)
        + (0.1 if length > 3 else 0.03) * (cards >> TEN_BIT & 1)
    )


def suit_tricks(cards: int, suit: int, trump: int) -> float:
    """Estimates the tricks in one suit's holding, from its high cards, its length and the ruffs it allows."""
    length = count(cards)
    if suit == trump:
        return TRUMP_CARD * (length - 2) + 0.6 * honour_tricks(cards)
    return honour_tricks(cards) + LONG_CARD * max(length - 4, 0) + RUFFS[min(length, 3)] * (trump < NO_TRUMP)


def hand_tricks(hand: Pile, trump: int) -> float:
    """Estimates the tricks in a hand that has named `trump`."""
    tricks = 0.0
    for suit in range(4):
        tricks += suit_tricks(holding(hand, suit), suit, trump)
    return tricks


def best_trump(hand: Pile, trumps: int) -> int:
    """Returns the trump to name, from the set `trumps`.

    That is the longest suit, unless one a card shorter is far stronger. A hand with many honours prefers no trump, and
    one with few prefers misère.
    """
    best, best_worth = 0, -99.0
    honours = 0.0
    for suit in range(4):
        cards = holding(hand, suit)
        worth = count(cards) + 0.45 * honour_tricks(cards)
        honours += honour_tricks(cards)
        if trumps >> suit & 1 and worth > best_worth:
            best, best_worth = suit, worth
    for trump, worth in ((NO_TRUMP, NO_TRUMP_WORTH * honours), (MISERE, MISERE_WORTH * count(hand) - 2 * honours)):
        if trumps >> trump & 1 and worth > best_worth:
            best, best_worth = trump, worth
    return best


def best_discards(hand: Pile, trump: int) -> Pile:
    """Returns the four low cards whose loss leaves the most tricks, which often means emptying a suit."""
    if trump == MISERE:
        return misere_discards(hand)
    best, best_worth = 0, -99.0
    for spades in range(KITTY + 1):
        for hearts in range(KITTY + 1 - spades):
            for diamonds in range(KITTY + 1 - spades - hearts):
                discards = low_cards(hand, (spades, hearts, diamonds, KITTY - spades - hearts - diamonds))
                if count(discards) == KITTY:
                    tricks = hand_tricks(hand ^ discards, trump)
                    if tricks > best_worth:
                        best, best_worth = discards, tricks
    return best


def low_cards(hand: Pile, sizes: tuple[int, int, int, int]) -> Pile:
    """Returns the lowest `sizes[suit]` cards of each suit, as far as the hand has them."""
    cards = 0
    for suit in range(4):
        cards |= bottom(hand & whole_suit(suit), sizes[suit])
    return cards


def best_gifts(hand: Pile, size: int) -> Pile:
    """Returns the cards to give: low ones from long suits that lack the top cards, since the highest comes back."""
    gifts = 0
    for _ in range(min(size, count(hand))):
        best, best_worth = 0, -99.0
        for suit in range(4):
            spare = holding(hand ^ gifts, suit)
            if spare:
                cards = holding(hand, suit)
                tops_missing = 3 - count(cards >> QUEEN_BIT) - count(holding(gifts, suit))
                worth = 0.8 * tops_missing + 0.3 * count(cards) - 0.25 * lowest(spare)
                if worth > best_worth:
                    best, best_worth = SUIT_WIDTH * suit + lowest(spare), worth
        gifts |= 1 << best
    return gifts


def best_call(hand: Pile, trumps: int, calls_made: int, least_bid: int, right_has_bid: bool, binding: bool) -> int:
    """Returns a bid or `PASS`, as people call: a little more for a better hand, but never enough to end the bidding."""
    tricks = hand_tricks(hand, best_trump(hand, trumps))
    if binding:
        return least_bid if least_bid <= min(MAJOR_BASE + MAJOR_SLOPE * tricks, HIGHEST_BID) else PASS
    worth = min(OPENING_BID + int((tricks - STRONG_HAND) / TRICKS_A_RAISE), HIGHEST_BID - 1)
    if tricks >= STRONG_HAND and least_bid <= worth + 1:
        return least_bid if calls_made == 2 else max(least_bid, worth)
    # The seat to avoid is the 5, on the winner's left. A low bid from the second seat is topped, which leaves the 3,
    # or else wins the kitty: either beats the 5.
    facing_five = calls_made == 1 or right_has_bid
    return least_bid if facing_five and tricks > HOPELESS_HAND and least_bid <= CHEAP_BID else PASS
