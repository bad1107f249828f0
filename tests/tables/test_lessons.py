"""What the lessons say of their hands is held against every way of playing them."""

from itertools import combinations

import pytest

from bot.engine.cards import DECK
from bot.engine.moves import Bid, Discard, Give, Kind, Pass, Play
from bot.engine.view import view_of
from bot.model.lesson_hands import LEARNER, is_right, position_of
from bot.model.practice import Lesson
from bot.model.venue import Caller, Venue
from bot.screens.coach.lessons import lesson_panel
from bot.tables.use_cases import practice
from bot.text.formatter import Formatter
from tests.support.screens import text_in


def legal_moves(game):
    view, turn = view_of(game, game.turn.seat), game.turn
    if turn.kind is Kind.BID:
        return [Pass(), *map(Bid, turn.bids)]
    if turn.kind is Kind.PLAY:
        return list(map(Play, view.legal_cards))
    return list(map(Give if turn.kind is Kind.GIVE else Discard, combinations(view.legal_cards, turn.cards)))


def tricks_with_best_play(game):
    """The learner's, against two who play to stop them."""
    if not game.turn:
        return game.results[-1].tricks[LEARNER]
    choose = max if game.turn.seat == LEARNER else min
    return choose(tricks_with_best_play(game.after(move)) for move in legal_moves(game))


@pytest.mark.parametrize("lesson", Lesson)
def test_a_lesson_has_a_short_hand_and_an_answer_for_every_move(lesson):
    game, caller = position_of(lesson), Caller(1, "North", Venue(1, 1))
    view, moves = view_of(game, LEARNER), legal_moves(game)
    cards = [*(card for hand in game.deal.hands for card in hand), *(card for _, card in view.plays)]
    assert len(set(cards)) == len(cards) < len(DECK)
    assert 3 <= len(view.hand) - len(view.kitty) <= 5
    said = [text_in(lesson_panel(Formatter(), practice.lesson(caller, lesson, move))) for move in moves]
    assert ["Right." in each for each in said] == [is_right(lesson, move) for move in moves]
    assert ["Try again." not in each for each in said] == [is_right(lesson, move) for move in moves]
    assert {is_right(lesson, move) for move in moves} == {True, False}


@pytest.mark.parametrize("lesson", [Lesson.FOLLOWING, Lesson.TRUMPS])
def test_only_the_right_card_wins_the_trick(lesson):
    for move in legal_moves(game := position_of(lesson)):
        assert (game.after(move).deal.tricks[-1].winner == LEARNER) == is_right(lesson, move)


def test_only_the_right_card_makes_the_target():
    for move in legal_moves(game := position_of(Lesson.TARGETS)):
        made = tricks_with_best_play(game.after(move)) >= game.deal.contract.targets[LEARNER] == 3
        assert made == is_right(Lesson.TARGETS, move)


def test_every_wrong_gift_comes_straight_back():
    for move in legal_moves(game := position_of(Lesson.EXCHANGE)):
        (trade,) = game.after(move).deal.trades
        assert (trade.got != trade.gave) == is_right(Lesson.EXCHANGE, move)
