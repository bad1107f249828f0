"""What counts, as pure functions of a game and who made its moves."""

from dataclasses import replace

import pytest

from bot.model.options import TableOptions
from bot.model.origin import Daily, InTournament
from bot.model.scores import Forfeit
from bot.model.table import FormerPlayer, MoveAuthor, MovedBy, Occupant, Player, TableState
from bot.model.venue import Venue
from bot.tables.rules.scoring import after_a_deal, tab_for
from tests.support.games import played_out, positions

THREE = tuple(Player(Occupant.PERSON, user, "x") for user in (11, 12, 13))
COMPUTER = Player(Occupant.COMPUTER)
STATE = TableState(venue=Venue(1, 1), options=TableOptions(level="hard"), players=THREE)
GAME = played_out("auction", 3, deals=None)
MOVERS = [None, *(game.turn and game.turn.seat for game in positions("auction", 3, deals=None))][:-1]
(WINNER,) = GAME.winners
LOSERS = [seat for seat in range(3) if seat != WINNER]
LAST_DEAL = len(GAME.deals)


def earned(away=(), last=1, state=STATE, by=MovedBy.COMPUTER):
    """The seats in `away` had the last so many of their own moves made for them."""
    covered = {n for seat in away for n in [n for n, mover in enumerate(MOVERS) if mover == seat][-last:]}
    made = [MoveAuthor(seat, by if n in covered else MovedBy.PERSON) for n, seat in enumerate(MOVERS)]
    return after_a_deal(state, GAME, made)


def alone_in(seat):
    return replace(STATE, players=tuple(THREE[each] if each == seat else COMPUTER for each in range(3)))


@pytest.mark.parametrize(
    ("change", "tab"),
    [
        ({}, "people"),
        ({"players": (*THREE[:2], COMPUTER)}, "people"),
        ({"players": (*THREE[:2], COMPUTER), "origin": InTournament(1, 1, 1)}, "people"),
        ({"players": (THREE[0], COMPUTER, COMPUTER)}, "hard"),
        ({"venue": Venue(None, 1, private=True)}, ""),
        ({"origin": Daily("2026-01-01", 0)}, ""),
    ],
)
def test_where_a_game_counts(change, tab):
    assert tab_for(replace(STATE, **change)) == tab


def test_a_deal_that_the_computer_mostly_played_earns_no_plus():
    half = MOVERS[-len(GAME.deals[-1].moves) :].count(WINNER) // 2
    assert earned([WINNER], half).deals[WINNER].plus
    forfeited = earned([WINNER], half + 1)
    assert (forfeited.deals[WINNER].plus, forfeited.deals[WINNER].forfeit) == (False, Forfeit.AWAY)
    assert [forfeited.deals[seat] for seat in LOSERS] == [earned().deals[seat] for seat in LOSERS]


def test_someone_away_for_most_of_the_game_comes_last_and_their_win_goes_to_nobody():
    half = MOVERS.count(WINNER) // 2
    assert earned([WINNER], half).winners == (WINNER,)
    scores = earned([WINNER], half + 1)
    assert (scores.winners, scores.game[WINNER].place, scores.game[WINNER].forfeit) == ((), 3, Forfeit.AWAY)
    assert [score.tab for score in scores.game] == ["people"] * 3


def test_moves_made_for_someone_who_is_present_are_theirs():
    assert earned([WINNER], 999, by=MovedBy.TIMEOUT) == earned()


def test_staying_when_both_others_have_left_changes_nothing():
    scores = earned(LOSERS, 999)
    assert (scores.deals[WINNER], scores.game[WINNER]) == (earned().deals[WINNER], earned().game[WINNER])


def test_a_computer_forfeits_nothing_by_playing_its_own_seat():
    assert earned([WINNER], 999, alone_in(LOSERS[0])).winners == (WINNER,)


@pytest.mark.parametrize(("last_deal", "player"), [(LAST_DEAL - 1, 3), (LAST_DEAL, WINNER)])
def test_a_deal_counts_for_whoever_was_dealt_it_and_a_lost_seat_comes_last(last_deal, player):
    former = FormerPlayer(THREE[WINNER], WINNER, last_deal)
    scores = earned(state=replace(STATE.with_player(WINNER, user_id=14, newcomer=3), former=(former,)))
    assert (scores.deals[WINNER].player, scores.deals[WINNER].plus) == (player, True)
    assert (scores.winners, scores.game[WINNER].place, scores.game[WINNER].forfeit) == ((), 3, Forfeit.SEAT_LOST)


@pytest.mark.parametrize(("hinted_deal", "plus"), [(LAST_DEAL, False), (LAST_DEAL - 1, True)])
def test_a_hint_costs_its_own_deals_plus_and_the_win(hinted_deal, plus):
    scores = earned(state=replace(alone_in(WINNER), hinted_deal=hinted_deal))
    assert (scores.deals[WINNER].plus, scores.winners, scores.game[WINNER].forfeit) == (plus, (), Forfeit.HINT)


def test_a_hint_costs_nothing_where_nothing_counts():
    in_a_dm = replace(alone_in(WINNER), venue=Venue(None, 1, private=True), hinted_deal=LAST_DEAL)
    assert earned(state=in_a_dm).winners == (WINNER,)
