"""The coach's reasons, each as a whole sentence."""

from bot.model.coaching import Because, Reason
from bot.text.cards import suit_name
from bot.text.catalogue import N_, N_plural, Sentence
from bot.text.formatter import Formatter

SENTENCES: dict[Because, Sentence] = {
    Because.HIGHEST_LEFT: N_("The {card} is the highest card left in its suit."),
    Because.AS_GOOD_AS_HIGHEST: N_("Nobody else holds a card above the {card} in its suit."),
    Because.DRAWS_TRUMPS: N_("That draws trumps: you hold {count}, and the others at most {theirs} between them."),
    Because.FORCES_OUT: N_("In that suit only the {other} can beat it. Once that is out, your {cards} is the best."),
    Because.COSTS_A_TRUMP: N_("{name} has no {suit}, and would have to spend a trump to win this trick."),
    Because.LONG_SUIT: N_("That works on a long suit: you hold {count}, and the others at most {theirs} between them."),
    Because.KEEPS_HIGHER: N_("The {card} costs little, and keeps your {other} for later."),
    Because.RISKS_NOTHING: N_("You have no high {suit} to put at risk."),
    Because.CHEAPEST_WINNER: N_("The {card} is your cheapest card that wins this trick."),
    Because.WINS: N_("The {card} is sure to win this trick."),
    Because.TRUMPS_CHEAPLY: N_("You have no {suit}, and the {card} is your lowest trump that goes ahead."),
    Because.GOES_AHEAD: N_("The {card} beats the {other}, so {name} needs something better to win."),
    Because.CANNOT_WIN: N_("You cannot beat the {other}, so your lowest card will do."),
    Because.THROWS_SMALL: N_("You have no {suit}, so let a small card go: the {card} is your lowest in its suit."),
    Because.COULD_BE_BEATEN: N_("{name} plays after you, and may hold the {other} to beat your {card}."),
    Because.EMPTIES: N_("That empties your {suit}, so you can trump them."),
    Because.MAY_TRUMP: N_("{name} has no {suit}, and may trump them."),
    Because.DUCKS: N_("The {card} is your highest card that stays under the {other}."),
    Because.WINS_ANYWAY: N_("You take this trick whatever you play, so get rid of the {card} now."),
    Because.SHEDS: N_("You have no {suit}, so you get rid of the {card} without taking a trick."),
    Because.CANNOT_DUCK: N_("You cannot get under the {other}, so this is the time to get rid of the {card}."),
    Because.EMPTIES_TO_SHED: N_("That empties your {suit}, so you can throw high cards away on them."),
    Because.LOWEST_LEFT: N_("Nobody else holds a card below the {card} in its suit."),
    Because.MAY_BE_OVERTAKEN: N_plural(
        "You have yet to see {count} card above the {card} in its suit, so someone may overtake it.",
        "You have yet to see {count} cards above the {card} in its suit, so someone may overtake it.",
    ),
    Because.DISCARDS_HIGH: N_("Those are your highest cards in their suits, and the likeliest to take tricks."),
    Because.LONGEST_SUIT: N_plural(
        "You hold {count} card in that suit, and no suit that you may name is longer.",
        "You hold {count} cards in that suit, and no suit that you may name is longer.",
    ),
    Because.LONGEST_SEEN: N_plural(
        "You can already see {count} card of that suit in your hand.",
        "You can already see {count} cards of that suit in your hand.",
    ),
    Because.HIGH_CARDS: N_("Nobody could trump your high cards: {cards}."),
    Because.LOW_CARDS: N_plural(
        "You hold {count} card of seven or lower.", "You hold {count} cards of seven or lower."
    ),
    Because.TRUMPS_TO_NAME: N_plural(
        "Win the bidding and you can name {suit}, in which you hold {count} card.",
        "Win the bidding and you can name {suit}, in which you hold {count} cards.",
    ),
    Because.NO_LONG_SUIT: N_plural(
        "Your longest suit has only {count} card to make trumps of.",
        "Your longest suit has only {count} cards to make trumps of.",
    ),
    Because.EMPTIES_BLIND: N_("That empties your {suit}, so you can trump them unless the kitty brings more."),
    Because.DISCARDS_LOW: N_("Those are small cards, and your lowest in their suits."),
    Because.FETCHES: N_("Their highest in each suit that you give comes back, and you lack {cards}."),
    Because.HIGHER_OUT: N_("The {other} has not been played, and would beat the {card}."),
    Because.WASTES_WINNER: N_("Nobody else can top the {card} in its suit, so it is too good to throw away."),
    Because.WASTES_TRUMPS: N_("A trump is too good to throw away: keep {cards}."),
    Because.UNGUARDS: N_("Without the {card}, your {cards} would stand alone, and could fall to the {other}."),
    Because.FEW_TRUMPS: N_("Save your trumps: you hold {count}, and the others up to {theirs} between them."),
    Because.LOSES_TRICK: N_("The {card} does not beat the {other}, and you have a card that does."),
    Because.LOWER_OUT: N_plural(
        "You have yet to see {count} card below the {card} in its suit, so it could take the trick.",
        "You have yet to see {count} cards below the {card} in its suit, so it could take the trick.",
    ),
    Because.SHORTER_SUIT: N_plural(
        "In {suit} you hold only {count} card, and you have a longer suit.",
        "In {suit} you hold only {count} cards, and you have a longer suit.",
    ),
    Because.COMES_BACK: N_("Nobody else can top the {card} in its suit, so it would come straight back."),
    Because.MAY_BE_OUTBID: N_("A bid of {count} is easier to outbid, and not everyone has called."),
    Because.KEEPS_INSTEAD: N_("That lets you keep {cards}."),
}


def reason_in_words(t: Formatter, reason: Reason | None) -> str | None:
    if reason is None:
        return None
    return t(
        SENTENCES[reason.because],
        card=reason.card and t.card(reason.card),
        other=reason.other and t.card(reason.other),
        cards=t.cards(reason.cards),
        suit=reason.suit and suit_name(t, reason.suit),
        name=None if reason.seat is None else t.name(reason.seat),
        count=reason.count,
        theirs=reason.theirs,
    )
