"""Finds the legal moves that fit what a player has typed so far, for autocomplete."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from bot.engine.cards import Card, Cards, Suit, TrumpChoice
from bot.engine.errors import UnreadableMove
from bot.engine.view import View
from bot.model.languages import ENGLISH
from bot.text.cards import card_name, rank_name, suit_name
from bot.text.formatter import Formatter, speaking
from bot.text.spellings import bare
from bot.text.translations import languages
from bot.text.typed import read_cards

Suggestions = dict[str, str]  # from the label that the player sees to the value that the command gets

LONGEST_LABEL = 100  # Discord's limit
LONGEST_TYPED = 200  # characters; any more are not split into words
MOST_WORDS_IN_A_CARD = 4  # "the queen of spades"


def bids(t: Formatter, view: View, typed: str) -> Suggestions:
    """Suggests the legal bids that begin with what has been typed."""
    assert view.turn is not None
    legal = [str(bid) for bid in view.turn.bids]
    return {bid: bid for bid in legal if bid.startswith(typed.strip())}


def suits(t: Formatter, view: View, typed: str) -> Suggestions:
    """Suggests the legal trumps whose name begins with what has been typed, or whose symbol it is."""
    assert view.turn is not None
    prefix = _normalised(typed)
    english = speaking(ENGLISH)
    for readers in _languages_to_try(t):
        fitting = [trump for trump in view.turn.trumps if _trump_fits(readers, trump, prefix)]
        if fitting:
            return {t.capitalised(suit_name(t, trump)): suit_name(english, trump) for trump in fitting}
    return {}


def cards(t: Formatter, view: View, typed: str) -> Suggestions:
    """Suggests lists of cards, each made of those typed so far and one more."""
    for so_far, prefix in _ways_to_split(typed):
        for readers in _languages_to_try(t):
            if completions := _completions(readers, view, so_far, prefix):
                return {_label(t, chosen): _notation(chosen) for chosen in completions}
    return {}


def _languages_to_try(t: Formatter) -> tuple[Sequence[Formatter], ...]:
    """Returns the player's own language, and then every language, which is tried only if nothing fits in theirs."""
    return [t], [speaking(language) for language in languages()]


def _completions(readers: Sequence[Formatter], view: View, so_far: Cards, prefix: str) -> list[Cards]:
    """Returns each legal way to add a card that begins with the prefix, after `so_far` itself if that is a move."""
    assert view.turn is not None
    if len(so_far) > view.turn.cards or not set(so_far) <= set(view.legal_cards):
        return []
    if len(so_far) == view.turn.cards:
        # Text left over means that the split is wrong: the Polish `as kie` is not `AS`, the ace of spades.
        return [] if prefix else [so_far]
    unused = [card for card in view.legal_cards if card not in so_far]
    fitting = [card for card in unused if any(_card_fits(reader, card, prefix) for reader in readers)]
    longer = [(*so_far, card) for card in fitting]
    is_whole_move = bool(so_far) and not prefix and len(so_far) in view.turn.counts
    return [so_far, *longer] if is_whole_move else longer


def _label(t: Formatter, chosen: Cards) -> str:
    """Writes the cards in the player's style, or in notation if that would be too long."""
    label = t.cards(chosen)
    return label if len(label) <= LONGEST_LABEL else _notation(chosen)


def _notation(chosen: Cards) -> str:
    return " ".join(str(card) for card in chosen)


def _normalised(text: str) -> str:
    """Prepares text for comparing, by dropping case, accents, spaces, commas and emoji variation selectors."""
    return re.sub(r"[\s,\ufe0e\ufe0f]", "", bare(text))


def _ways_to_split(typed: str) -> Iterator[tuple[Cards, str]]:
    """Yields each way to read the text as whole cards and then the start of another, those with most cards first."""
    word_ends = [word.end() for word in re.finditer(r"[^\s,]+", typed[:LONGEST_TYPED])]
    # The unfinished card is at most the last few words.
    split_points = [0, *word_ends][-MOST_WORDS_IN_A_CARD - 1 :]
    for point in reversed(split_points):
        with suppress(UnreadableMove):
            whole_cards = read_cards(typed[:point]) if point else ()
            yield whole_cards, _normalised(typed[point:])


def _trump_fits(readers: Sequence[Formatter], trump: TrumpChoice, prefix: str) -> bool:
    """Whether the prefix is the trump's symbol, or begins its name in one of the readers' languages."""
    if isinstance(trump, Suit) and trump.symbol == prefix:
        return True
    return any(_normalised(suit_name(reader, trump)).startswith(prefix) for reader in readers)


def _card_fits(t: Formatter, card: Card, prefix: str) -> bool:
    """Whether the prefix begins any way of writing the card in this language, with the rank or the suit first."""
    spellings = [str(card), card.face + card.suit, card_name(t, card)]
    for rank in (card.face, rank_name(t, card.rank)):
        for suit in (suit_name(t, card.suit), card.suit.symbol):
            spellings += [rank + suit, suit + rank]
    return any(_normalised(spelling).startswith(prefix) for spelling in spellings)
