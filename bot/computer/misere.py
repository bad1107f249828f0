"""Rules of thumb for losing tricks. Like those in `evaluation`, they run both as Python and compiled."""

from bot.computer.bits import SUIT_WIDTH, WHOLE_DECK, Pile, count, lowest, suit_of, whole_suit
from bot.engine.deal import KITTY


def count_below(pile: Pile, card: int) -> int:
    """Counts the pile's cards that are lower than `card` in its suit."""
    return count(pile & whole_suit(suit_of(card)) & (1 << card) - 1)


def misere_discards(hand: Pile) -> Pile:
    """Returns the four most dangerous cards to hold in misère: high ones with few low ones beneath them."""
    discards = 0
    for _ in range(KITTY):
        best, most = 0, -99.0
        rest = hand ^ discards
        while rest:
            card = lowest(rest)
            rest &= rest - 1
            danger = count_below(WHOLE_DECK ^ hand, card) / (1 + count_below(hand, card))
            if danger > most:
                best, most = card, danger
        discards |= 1 << best
    return discards


def misere_card(legal: Pile, winning: Pile, unseen: Pile, on_table: int) -> int:
    """Returns the card to play in misère. `winning` holds the cards that would go ahead in this trick.

    It sheds the likeliest winner when that cannot change who takes the trick, and otherwise plays the likeliest loser.
    """
    losers = legal & ~winning
    cards = losers or legal
    sign = 1 if losers or on_table == 2 else -1  # 1 to shed a winner, -1 to play a loser
    best, most = 0, -99.0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        wins = (count_below(unseen, card) + 1) / (count(unseen & whole_suit(suit_of(card))) + 1)
        worth = sign * (wins + 0.01 * (card % SUIT_WIDTH))
        if worth > most:
            best, most = card, worth
    return best
