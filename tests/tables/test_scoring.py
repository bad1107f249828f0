"""Leaving never pays, and never robs those who stay."""

from dataclasses import replace

import pytest

from bot.model.options import TableOptions
from bot.model.table import Handover, MoveAuthor, MovedBy, Occupant, Player, TableState
from bot.model.venue import Venue
from bot.tables.scoring import new_scores
from tests.support.games import played_out, positions

THREE = tuple(Player(Occupant.PERSON, user, "x") for user in (11, 12, 13))
STATE = TableState(venue=Venue(1, 1), options=TableOptions(level="hard"), players=THREE)
GAME = played_out("auction", 3, deals=None)
MOVERS = [None, *(game.turn and game.turn.seat for game in positions("auction", 3, deals=None))][:-1]
(WINNER,) = GAME.winners
LOSERS = [seat for seat in range(3) if seat != WINNER]


def earned(away, last, state=STATE, game=GAME):
    """`away` were covered for the last so many of their own moves."""
    covered = {n for seat in away for n in [n for n, mover in enumerate(MOVERS) if mover == seat][-last:]}
    made = [MoveAuthor(seat, MovedBy.COMPUTER if n in covered else MovedBy.PERSON) for n, seat in enumerate(MOVERS)]
    return new_scores(state, game, made)


def test_a_deal_that_the_computer_mostly_played_earns_no_plus():
    half = MOVERS[-len(GAME.deals[-1].moves) :].count(WINNER) // 2
    assert earned([WINNER], half).deal[WINNER].plus
    forfeited = earned([WINNER], half + 1)
    assert not forfeited.deal[WINNER].plus
    assert [forfeited.deal[seat] for seat in LOSERS] == [earned([], 1).deal[seat] for seat in LOSERS]


def test_someone_away_for_over_a_third_of_the_game_cannot_win_it_and_comes_last():
    third = MOVERS.count(WINNER) // 3
    assert earned([WINNER], third).game[WINNER].won
    lines = earned([WINNER], third + 1).game
    assert not lines[WINNER].won
    assert (lines[WINNER].place, {line.tab for line in lines}) == (3, {"people"})


@pytest.mark.parametrize(
    ("last", "deal_tab", "game_tab"), [(2, "people", "people"), (16, "normal", "people"), (99, "normal", "normal")]
)
def test_play_against_two_stand_ins_counts_on_the_computer_tab(last, deal_tab, game_tab):
    result = earned(LOSERS, last)
    assert (result.deal[WINNER].tab, result.game[WINNER].tab, result.game[WINNER].won) == (deal_tab, game_tab, True)
    assert [result.game[seat].tab for seat in LOSERS] == ["people"] * 2  # the loss stays on the leavers' record


def test_a_game_that_began_with_a_computer_counts_at_its_level():
    state = replace(STATE, players=(*THREE[:2], Player(Occupant.COMPUTER)))
    result = earned([2], 999, state)
    assert {line.tab for line in (*result.deal, *result.game)} == {"hard"}
    assert result.deal[2].plus == GAME.results[-1].pluses[2]


@pytest.mark.parametrize(("totals", "credited"), [((3, 2), [True, False]), ((2, 2), [True, True])])
def test_the_win_of_someone_away_goes_to_the_better_total_among_those_who_stayed(totals, credited):
    by_seat = {WINNER: 5} | dict(zip(LOSERS, totals, strict=True))
    game = replace(GAME, totals=tuple(by_seat[seat] for seat in range(3)))
    lines = earned([WINNER], 999, game=game).game
    assert [lines[seat].won for seat in LOSERS] == credited
    assert not any(line.won for line in earned([WINNER], 999, replace(STATE, old_scoring=True), game).game)
    assert not any(line.won for line in earned(range(3), 999, game=game).game)


def taken_over(with_moves_left, previous=THREE[WINNER]):
    move_count = [n for n, mover in enumerate(MOVERS) if mover == WINNER][-with_moves_left]
    handover = Handover(WINNER, len(GAME.deals), move_count, previous)
    return replace(STATE.with_player(WINNER, user_id=14), handovers=(handover,))


def test_a_deal_counts_for_a_newcomer_only_if_most_of_it_was_theirs_to_play():
    half = MOVERS[-len(GAME.deals[-1].moves) :].count(WINNER) // 2

    def pluses(*arguments):
        return {line.seat: line.plus for line in earned(*arguments).deal if line.seat not in LOSERS}

    assert pluses([], 1, taken_over(half)) == {WINNER: True}
    assert pluses([], 1, taken_over(half + 1)) == {WINNER: False, 3: True}
    assert pluses([WINNER], 999, taken_over(half + 1)) == {WINNER: False, 3: False}


def test_whoever_gave_up_a_seat_comes_last_however_late():
    lines = earned([], 1, taken_over(1)).game
    assert (len(lines), lines[WINNER].place, lines[WINNER].won) == (3, 3, False)
    assert any(line.won for line in lines)


def test_giving_a_winning_computers_seat_to_a_friend_gains_no_win():
    lines = earned([], 1, taken_over(1, Player(Occupant.COMPUTER))).game
    assert ([line.seat for line in lines if line.won], {line.tab for line in lines}) == ([WINNER], {"hard"})
