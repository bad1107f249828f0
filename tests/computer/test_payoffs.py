from dataclasses import replace

from bot.computer.bits import TRUMPS
from bot.computer.search.payoffs import payoff
from bot.engine.cards import NoSuit, Suit
from tests.computer.tables import turns


def utility(rules, tricks, **changes):
    """To seat 0, which is the Sergeant Major: the targets are 8, 5 and 3."""
    view = replace(turns(rules, 0, deals=1)[0][1], **{"deal_limit": None, **changes})
    return payoff(replace(view, seat=0), 0, 0, 0, *tricks).utility


def test_under_auction_the_target_matters_far_more_than_a_spare_trick():
    short, made, over = (utility("auction", (tricks, 1, 15 - tricks)) for tricks in (7, 8, 9))
    assert made - short > 10 * (over - made) > 0


def test_under_auction_the_leader_is_the_one_to_deny():
    second_fails, third_fails = (9, 4, 3), (9, 5, 2)
    assert utility("auction", second_fails, totals=(1, 3, 1)) > utility("auction", third_fails, totals=(1, 3, 1))
    assert utility("auction", second_fails, totals=(1, 1, 3)) < utility("auction", third_fails, totals=(1, 1, 3))


def test_stopping_a_win_is_worth_more_than_a_plus():
    assert utility("auction", (7, 4, 5), totals=(1, 4, 1)) > utility("auction", (8, 5, 3), totals=(1, 4, 1))


def test_under_classic_every_trick_counts_whoever_loses_it_and_the_twelfth_most():
    assert utility("classic", (6, 4, 6), totals=(0, 9, -9)) == utility("classic", (6, 6, 4), totals=(0, 9, -9))
    ten, eleven, twelve = (utility("classic", (tricks, 2, 14 - tricks)) for tricks in (10, 11, 12))
    assert twelve - eleven > eleven - ten >= 1


def test_in_a_single_deal_the_others_do_not_matter():
    assert utility("auction", (8, 5, 3), deal_limit=1) == utility("auction", (8, 8, 0), deal_limit=1)


def test_the_last_deal_of_a_limited_game_is_played_for_the_best_total():
    def gain_from_a_trick(deal_number):
        table = {"deal_limit": 3, "deal_number": deal_number, "totals": (0, 0, 0)}
        return utility("classic", (9, 4, 3), **table) - utility("classic", (8, 4, 4), **table)

    assert gain_from_a_trick(3) > gain_from_a_trick(2) + 1


def test_a_contract_is_charged_for_what_it_leaves_unless_the_game_ends_first():
    view = turns("polish", 0, deals=1)[0][1]

    def charges(deal_limit):
        payoffs = [payoff(replace(view, deal_limit=deal_limit), view.seat, n, 0, 5, 5, 6) for n in range(len(TRUMPS))]
        return {trump: each.margin - each.score for trump, each in zip(TRUMPS, payoffs, strict=True)}

    whole_game = charges(None)
    assert whole_game[NoSuit.NO_TRUMP] < whole_game[Suit.SPADES] == whole_game[Suit.CLUBS] < whole_game[NoSuit.MISERE]
    assert set(charges(3).values()) == {0}
