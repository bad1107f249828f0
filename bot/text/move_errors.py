"""Why a move was refused, as a whole sentence."""

from collections.abc import Callable

from bot.engine.cards import Card, TrumpChoice
from bot.engine.errors import Illegality, MoveError
from bot.text.cards import card_name, suit_name
from bot.text.catalogue import N_, Catalogue, N_plural, Sentence

SENTENCES: dict[Illegality, Sentence] = {
    Illegality.NOT_A_MOVE: N_("“{text}” is not a move. Moves look like bid 9, pass, trump H or play QS."),
    Illegality.NOT_A_CARD: N_("I can't read “{text}” as a card. Try QS, 10h or queen of spades."),
    Illegality.NOT_A_SUIT: N_("I can't read “{text}” as a suit. Try spades, hearts, diamonds or clubs."),
    Illegality.SUIT_MISSING: N_("I can't read “{text}” as a card: a suit is missing. Try QS, 10h or ♠ K 9."),
    Illegality.RANK_MISSING: N_("I can't read “{text}” as a card: a rank is missing. Try QS, 10h or ♠ K 9."),
    Illegality.WHICH_SUIT: N_("I can't tell which suit “{text}” belongs to. Give each card its own, as in KS 9S 4H."),
    Illegality.TWO_CARDS: N_("“{text}” could mean the {first} or the {second}, so nothing was played. Spell it out."),
    Illegality.TWO_SUITS: N_("“{text}” could mean {first} or {second}, so nothing was named. Spell it out."),
    Illegality.TOO_LONG: N_("A move can be at most {count:,} characters long."),
    Illegality.ONE_CARD_ONLY: N_("Name one card, not {given}."),
    Illegality.GAME_OVER: N_("The game is over."),
    Illegality.DEAL_DUE: N_("The cards must be dealt first."),
    Illegality.BID_DUE: N_("It is time to bid or pass."),
    Illegality.GIVE_DUE: N_("It is time to give cards."),
    Illegality.DISCARD_DUE: N_("It is time to discard."),
    Illegality.TRUMP_DUE: N_("It is time to name trump."),
    Illegality.PLAY_DUE: N_("It is time to play a card."),
    Illegality.DECK_SIZE: N_("A deal needs {count} cards, not {given}."),
    Illegality.DEALT_TWICE: N_("The {card} is dealt twice, and the {missing} is missing."),
    Illegality.BID_TOO_LOW: N_("Bid at least {least}, or pass."),
    Illegality.BID_TOO_HIGH: N_("The top bid is {most}."),
    Illegality.NOT_HELD: N_("The {card} is not in your hand."),
    Illegality.NAMED_TWICE: N_("The {card} is named twice."),
    Illegality.GIVE_COUNT: N_plural(
        "You must give exactly {count} card, not {given}.",
        "You must give exactly {count} cards, not {given}.",
    ),
    Illegality.GIVE_AT_MOST: N_plural(
        "You may give {count} card or pass, but not give {given}.",
        "You may give up to {count} cards or pass, but not give {given}.",
    ),
    Illegality.TRUMP_GIVEN: N_("The {card} is a trump, and trumps cannot be given."),
    Illegality.DISCARD_COUNT: N_plural(
        "You must discard exactly {count} card, not {given}.", "You must discard exactly {count} cards, not {given}."
    ),
    Illegality.TRUMP_NOT_ALLOWED: N_("Under these rules, {trump} cannot be named."),
    Illegality.TRUMP_USED: N_("You have already named {trump} in this game."),
    Illegality.MUST_FOLLOW: N_("You must follow {suit}."),
    Illegality.MUST_BEAT: N_("You can beat the {card}, so you must."),
    Illegality.MUST_TRUMP: N_("You have no {suit}, so you must play a trump."),
    Illegality.MUST_OVERTRUMP: N_("You have no {suit}, so you must beat the {card} with a higher trump."),
}


def move_error_sentence(t: Catalogue, error: MoveError, quote: Callable[[str], str] = str) -> str:
    """Says why a move was refused. `quote` is applied to whatever someone typed."""

    def in_words(fact: object) -> object:
        if isinstance(fact, Card):
            return card_name(t, fact)
        if isinstance(fact, TrumpChoice):
            return suit_name(t, fact)
        return quote(fact) if isinstance(fact, str) else fact

    return t(SENTENCES[error.reason], **{name: in_words(fact) for name, fact in error.facts.items()})
