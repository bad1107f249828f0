"""The lessons' set hands. The learner is seat 0, and the engine takes each move as it would in a game."""

from dataclasses import replace
from functools import cache

from bot.engine.cards import DECK, Cards, in_order
from bot.engine.deal import SEATS, BySeat, Contract, Result, Trick
from bot.engine.game import Game
from bot.engine.moves import Bid, Move, NewDeal, read_move
from bot.engine.parsing import read_cards
from bot.engine.rules import RULE_SETS
from bot.engine.ruleset import Step
from bot.model.practice import Lesson

LEARNER = 0

_WITH_BIDS = next(rules for rules in RULE_SETS.values() if rules.has(Step.BID))
_WITH_EXCHANGE = next(rules for rules in RULE_SETS.values() if rules.exchange)
_ANSWERS = {
    Lesson.FOLLOWING: "play KS",
    Lesson.TRUMPS: "play 3H",
    Lesson.TARGETS: "play JD",
    Lesson.KITTY: "discard 6D 4D 3C 2C",
    Lesson.EXCHANGE: "give 2D",
}


def is_right(lesson: Lesson, move: Move) -> bool:
    """Whether the move solves the lesson. In the lesson on bidding, any bid does."""
    return isinstance(move, Bid) if lesson is Lesson.BIDDING else move == read_move(_ANSWERS[lesson])


@cache
def position_of(lesson: Lesson) -> Game:
    """Returns the game at the moment when the lesson asks for the learner's move."""
    match lesson:
        case Lesson.FOLLOWING:
            hands = "KS 9S 4S AD", "7S 8H 9D 5C", "JS 3S 6H 7D"
            game = _last_tricks(hands, "C", taken=(1, 7, 4), last_trick="AH 5H 2H")
            return _after_moves(game, "play 7S", "play JS")
        case Lesson.TRUMPS:
            hands = "AS 3H KD", "AC 8S 9D", "5C 6S 7D"
            game = _last_tricks(hands, "H", taken=(1, 8, 4), last_trick="KC 4C 2C")
            return _after_moves(game, "play AC", "play 5C")
        case Lesson.TARGETS:
            hands = "AD JD 3D", "KD QD 9D", "TD 7C 6C"
            game = _last_tricks(hands, "S", taken=(1, 8, 4), last_trick="AH 5H 2H")
            return _after_moves(game, "play 9D", "play TD")
        case Lesson.BIDDING:
            hands = "AH KH QH JH 3C", "9S 7S 5H 8D 9C", "KS QS JS 7D 8C"
            game = _with_hands(Game(_WITH_BIDS, LEARNER), hands, kitty="AS 6D 4D 2C")
            return _after_moves(game, "pass", "bid 8")
        case Lesson.KITTY:
            return position_of(Lesson.BIDDING).after(Bid(9))
        case Lesson.EXCHANGE:
            last_deal = Result(0, Contract(0, _WITH_EXCHANGE.targets), (9, 4, 3), (1, -1, 0), Trick(0))
            game = Game(_WITH_EXCHANGE, 1, results=(last_deal,), totals=last_deal.scores)
            game = _with_hands(game, ("AS KS AH 2D", "8S 9H AD 7D", "5S 6H 8D 9C"), kitty="5C 4C 3C 2C")
            assert game.deal is not None
            return replace(game, deals=(game.deal,), results=())  # a second deal, with no last trick to show


def _with_hands(game: Game, hands: tuple[str, ...], kitty: str) -> Game:
    """Starts a deal, and replaces its hands and kitty with these, which may be shorter than real ones."""
    game = game.after(NewDeal(DECK))
    assert game.deal is not None
    return replace(game, deal=replace(game.deal, hands=tuple(map(_cards, hands)), kitty=_cards(kitty)))


def _last_tricks(hands: tuple[str, ...], trump: str, taken: BySeat, last_trick: str) -> Game:
    """Returns a deal near its end, with these hands left and so many tricks `taken` by each seat.

    Seat 1 is Sergeant Major, and has led and won `last_trick`. The earlier tricks have winners but no cards.
    """
    game = Game(_WITH_BIDS, LEARNER).after(NewDeal(DECK))
    assert game.deal is not None
    discards = " ".join(map(str, game.deal.kitty))
    game = _after_moves(game, "bid 8", "pass", "pass", f"discard {discards}", f"trump {trump}")
    assert game.deal is not None
    earlier = []
    for seat in SEATS:
        won_earlier = taken[seat] - 1 if seat == 1 else taken[seat]
        earlier += [Trick(seat, (), seat)] * won_earlier
    tricks = (*earlier, Trick(1, read_cards(last_trick), 1))
    return replace(game, deal=replace(game.deal, hands=tuple(map(_cards, hands)), tricks=tricks))


def _after_moves(game: Game, *moves: str) -> Game:
    for move in moves:
        game = game.after(read_move(move))
    return game


def _cards(text: str) -> Cards:
    return in_order(read_cards(text))
