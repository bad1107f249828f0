"""Every sentence on a screen is true."""

from dataclasses import replace

import pytest

from bot.engine.deal import Trade
from bot.engine.game import Game
from bot.engine.rules import rules_for
from bot.engine.tricks import Duty
from bot.engine.view import view_of
from bot.model.panel import PanelExtras
from bot.model.preferences import CardStyle, Preferences
from bot.screens.confirmations import before_ending
from bot.screens.table.panel import panel
from bot.screens.table.trades import trade_line
from bot.text.formatter import Formatter
from tests.support.games import after, cards, deck_with, following, positions
from tests.support.screens import state_of, text_in


def panel_text(game, seat, style=CardStyle.PICTURES):
    state = state_of(game.rules)
    return text_in(panel(Formatter(Preferences(style=style)), view_of(game, seat), state, PanelExtras()))


@pytest.mark.parametrize(
    ("seat", "gave", "got", "line"),
    [
        (1, "5h", "Ah", "You lost A♥ to North, and got 5♥."),
        (1, "5h", "5h", "You had nothing higher, so 5♥ went back to North."),
        (1, "5h 2c", "5h Kc", "You lost K♣ to North, and got 2♣. You had nothing higher, so 5♥ went back to North."),
        (0, "5h", "Ah", "You gave East 5♥ and got A♥."),
        (0, "5h", "5h", "East had nothing higher, and gave back your 5♥."),
    ],
)
def test_a_trade_says_what_was_lost_and_what_went_back(seat, gave, got, line):
    trade = Trade(0, 1, len(cards(gave)), cards(gave), cards(got))
    assert trade_line(Formatter().at_table(state_of("classic").players, seat), trade) == line


@pytest.mark.parametrize("style", CardStyle)
def test_a_player_who_got_no_call_is_told_what_ended_the_bidding(style):
    game = after(Game(rules_for("auction"), 0), deck_with(), "bid 16")
    assert "East bid 16, which ended the bidding." in panel_text(game, 2, style)


@pytest.mark.parametrize(("change", "stand"), [({}, True), ({"hinted_deal": 1}, True), ({"voided": True}, False)])
def test_pluses_are_said_to_stand_only_where_they_do(change, stand):
    question = before_ending(Formatter(), replace(state_of("auction"), **change), 0, alone=True)
    assert ("pluses of any finished deals stand" in text_in(question)) == stand


@pytest.mark.parametrize("style", CardStyle)
def test_misere_gives_room_where_other_contracts_need_tricks(style):
    dealt = following("polish", (0, 0, 0), deck_with())
    for contract, words in (("misere", "room for {}"), ("no trump", "you need {}")):
        game = after(dealt, f"trump {contract}")
        for seat, target in enumerate(game.deal.contract.targets):
            assert words.format(target) in panel_text(game, seat, style)


@pytest.mark.parametrize(
    ("duty", "ask"),
    [(Duty.BEAT, "Your turn: beat the"), (Duty.TRUMP, "so you must trump"), (Duty.OVERTRUMP, "so beat the")],
)
def test_under_duty_beat_the_panel_says_which_duty(duty, ask):
    games = (game for seed in range(9) for game in positions(rules_for("auction", {"duty": "beat"}), seed) if game.turn)
    game = next(game for game in games if view_of(game, game.turn.seat).duty is duty and len(game.deal.tricks) < 15)
    assert ask in panel_text(game, game.turn.seat)
