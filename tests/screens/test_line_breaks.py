"""A line never breaks between a rank and its suit."""

from dataclasses import replace

import discord
import pytest

from bot.delivery.api.backlog import Backlog
from bot.delivery.api.emojis import SuitEmojis, emoji_name
from bot.delivery.api.payload import payload_for
from bot.delivery.api.rate_limiter import RateLimiter
from bot.delivery.api.renderer import PictureRenderer
from bot.engine.cards import DECK, Suit
from bot.engine.parsing import read_cards
from bot.screens.screen import Picture, plain
from bot.text.cards import AS_TEXT, with_unbroken_cards
from bot.text.formatter import Formatter
from bot.text.markup import escaped


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("You lost A♠ 10♥ to North, and got 2♠ 3♥.", "You lost A♠~ 10♥~ to North, and got 2♠~ 3♥~."),
        ("Beat the K♠.\nThat is a short line: Q♥", "Beat the K♠.\nThat is a short line: Q♥"),
        ("♠ A 10 2\u2003♥ K 4", "♠ A 10 2\u2003♥ K 4"),
        ("♠ A K Q J 10 9 8 7\u2003♥ A K Q J 10 9 8", "♠ A K Q J 10 9 8 7\n♥ A K Q J 10 9 8"),
        ("Trick 1 of 16 · ♠ Spades · you need 5", "Trick 1 of 16 · ♠ Spades · you need 5"),
        (escaped("A♠ " * 15), escaped("A♠ " * 15)),
    ],
)
def test_only_a_line_that_may_wrap_is_changed(text, sent):
    assert with_unbroken_cards(text).replace(AS_TEXT, "~") == sent


def test_every_card_of_a_long_line_is_text_and_can_be_pasted_into_a_command():
    line = with_unbroken_cards(Formatter().cards(DECK))
    assert line.count(AS_TEXT) == len(DECK)
    assert read_cards(line) == DECK


async def test_our_emojis_are_sent_only_where_no_line_can_break_beside_them():
    emojis = SuitEmojis()
    emojis.use({suit: discord.PartialEmoji(name=emoji_name(suit), id=1) for suit in Suit})
    long_line = "Nobody else can beat it, so play the Q♠"
    screen = replace(plain("Play Q♠", Picture(None, "", instead=lambda: long_line)), text_only=True)
    payload = await payload_for(screen, emojis, PictureRenderer(Backlog(RateLimiter(1))))
    assert [part["content"] for part in payload.body["components"]] == ["Play Q<:sm_spades:1>", long_line + AS_TEXT]
