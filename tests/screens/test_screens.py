import re
from dataclasses import replace
from itertools import islice, product
from random import Random
from types import SimpleNamespace

import discord
import pytest
from discord.components import _component_factory

from bot.cogs import suggestions
from bot.delivery.api.backlog import Backlog
from bot.delivery.api.emojis import SuitEmojis
from bot.delivery.api.payload import payload_for
from bot.delivery.api.rate_limiter import RateLimiter
from bot.delivery.api.renderer import PictureRenderer
from bot.engine.cards import DECK, Suit
from bot.engine.moves import Discard, Give, Kind
from bot.engine.view import view_of
from bot.model.coaching import Because, DealReview, Mistake, Outlook, Reason, Verdict
from bot.model.options import TableOptions
from bot.model.panel import PanelExtras
from bot.model.preferences import CardStyle, Preferences
from bot.model.scores import DealScore, Forfeit, GameScore, Scores, ScoreSheet
from bot.model.standings import Leaderboard, LeaderboardQuery, Period, Standing
from bot.model.table import PauseReason, Status, Vote
from bot.model.venue import Caller
from bot.screens.coach.review import review_page
from bot.screens.rankings.leaderboard import leaderboard
from bot.screens.screen import Picture
from bot.screens.table.board import board, old_board
from bot.screens.table.panel import panel
from bot.screens.table.rulebook import rulebook
from bot.screens.table.score_sheet import game_over
from bot.text.cards import suit_name
from bot.text.catalogue import Catalogue
from bot.text.formatter import Formatter, speaking
from bot.text.markup import escaped
from bot.text.translations import languages
from tests.support.games import played_out, positions, rearranged
from tests.support.marks import every_mix, every_rule_set, seeds_for
from tests.support.screens import BIG, state_of, text_in
from tests.support.standin.model import flattened


def screens_of(game, state, seat):
    view, done = view_of(game, seat), len(game.results)
    if seat is None:
        return [board(Formatter(), view, state), *([old_board(Formatter(), view, state, done, None)] if done else [])]
    return [panel(Formatter(Preferences(style=style)), view, state, PanelExtras(), tip=True) for style in CardStyle]


def some_positions(rules, seed):
    """All before the first trick of each deal, where rule sets differ most, and a quarter of the rest."""
    rng = Random(seed)
    return (game for game in positions(rules, seed) if game.deal and (not game.deal.tricks or rng.random() < 0.25))


@every_mix
def test_screens_with_their_pictures_and_alt_text_are_blind_to_hidden_cards(rules):
    rng, state = Random(0), state_of(rules)
    for game in (game for seed in range(seeds_for(rules, 4)) for game in some_positions(rules, seed)):
        for seat in (0, 1, 2, None):
            assert screens_of(rearranged(game, seat, rng), state, seat) == screens_of(game, state, seat)


@every_mix
def test_autocomplete_is_blind_to_hidden_cards(rules):
    rng, t = Random(0), Formatter()

    def offered(game):
        view = view_of(game, game.turn.seat)
        return [suggest(t, view, "") for suggest in (suggestions.bids, suggestions.cards, suggestions.suits)]

    for game in some_positions(rules, 0):
        assert offered(rearranged(game, game.turn.seat, rng)) == offered(game)


async def test_a_pictures_file_always_has_the_same_name():
    renderer, state = PictureRenderer(Backlog(RateLimiter(1))), state_of("polish")
    screens = [screens_of(game, state, game.turn.seat)[0] for game in islice(some_positions("polish", 0), 5)]
    files = [file for screen in screens for file in (await payload_for(screen, SuitEmojis(), renderer)).files]
    assert [entry["filename"] for entry, _ in files] == ["cards.png"] * 5


@every_rule_set
def test_text_alone_names_every_card_held_and_names_stay_out_of_labels(rules):
    state = state_of(rules)
    for game in some_positions(rules, 1):
        seat = game.turn.seat
        pictured, in_text, _ = screens_of(game, state, seat)
        (picture,) = [part for part in pictured.parts if isinstance(part, Picture)]
        for shown in (text_in(in_text), picture.instead()):
            runs = [run for run in re.split("[\u2003\n]", shown) if run[:2] in ("♠ ", "♥ ", "♦ ", "♣ ")]
            held = [face + run[0] for run in runs for face in run.split()[1:]]
            assert held == [card.label for card in view_of(game, seat).hand]
        assert picture.alt.startswith("Your hand")
        controls = [part for part in pictured.parts if not isinstance(part, str | Picture)]
        assert not re.search("North|East|West", repr(controls))


@every_rule_set
def test_during_tricks_a_picture_has_four_lines_of_text_and_one_more_for_a_tip_a_trade_or_misere(rules):
    state = state_of(rules).with_player(1, vote=Vote.END).with_player(2, away=True)
    for game in (game for game in some_positions(rules, 2) if game.turn.kind is Kind.PLAY):
        for seat, tip in product(range(3), (False, True)):
            shown = panel(Formatter(), view_of(game, seat), state, PanelExtras(), tip=tip)
            has_fifth = tip or "last deal" in text_in(shown) or not game.deal.contract.wants_tricks
            assert len(text_in(shown).splitlines()) <= 4 + has_fifth


def as_set(value):
    """Without the fields that are off or empty, and with ids as text, to compare our JSON with discord.py's own."""
    if isinstance(value, dict):
        return {key: str(item) if key == "id" else as_set(item) for key, item in value.items() if item}
    return list(map(as_set, value)) if isinstance(value, list) else value


def largest_screens(rules, language):
    t = speaking(language)
    state = state_of(rules, [mark * 32 for mark in "*_~"])
    crowded = replace(state.with_player(1, vote=Vote.END), status=Status.PAUSED, pause=PauseReason.NO_PERMISSION)
    for game in (game for game in positions(rules, 4) if game.deal and len(game.deal.tricks) < 2):
        view = view_of(game, game.turn.seat)
        picked = view.hand[: game.turn.cards] if game.turn.kind in (Kind.GIVE, Kind.DISCARD) else ()
        for style in (CardStyle.PICTURES, CardStyle.WORDS):
            yield panel(
                Formatter(Preferences(style=style, language=language)),
                view,
                crowded,
                PanelExtras(None, picked, hint_offered=True),
            )
        yield board(t, view_of(game, None), crowded)
    short = played_out(rules, 0)
    long = replace(short, deals=short.deals * 30, results=short.results * 30)
    deals = product(range(1, len(long.deals) + 1), range(3))
    lost = [
        DealScore(deal, seat, "hard", 8, 8, False, None, forfeit=list(Forfeit)[deal % 2 * 2]) for deal, seat in deals
    ]
    scores = Scores(tuple(lost), tuple(GameScore(seat, "hard", 1, False, Forfeit.AWAY) for seat in range(3)))
    finished = replace(state, status=Status.FINISHED).with_player(0, vote=Vote.REMATCH)
    yield game_over(t, ScoreSheet(finished, long.results, long.totals, scores))
    packet, outlooks = Give(DECK[:13]), (Outlook(8, 0.9, 9), Outlook(5, 0.1, 3))
    mistake = Mistake(1, packet, packet, 0.3, *outlooks, Reason(Because.FETCHES, cards=DECK[:4]))
    # A player gives 14 cards at most. The second packet stands in for the lines that list a trade so large.
    discarding = replace(mistake, made=Discard(DECK[:4]), better=Discard(DECK[:4]))
    mistakes = (replace(each, move_number=10**5 + n) for n, each in enumerate((mistake, mistake, discarding)))
    verdict = Verdict(tuple(mistakes), 0.5, 9, 4, 9)
    for style in (CardStyle.PICTURES, CardStyle.WORDS):
        review = DealReview(state, 0, 50, long.deals[49], long.results[49], 0, len(long.deals), verdict, (5.3,) * 3)
        yield from (
            review_page(Formatter(Preferences(style=style, language=language)), review, page) for page in (0, 1)
        )
    rows = [Standing(BIG - n, "*" * 32, 10**6, 10**6, 10**5, 10**5, 3000, 10**5) for n in range(10)]
    query = LeaderboardQuery(500, tab="normal", rules=rules, month="2026-12", page=999)
    found, asker = Leaderboard(query, rows, rows[0], 10**4), Caller(BIG, "*" * 32, state.venue)
    yield leaderboard(t, found, Period(999, "2027-01"), asker, private=True)
    yield from (rulebook(t, TableOptions(rules, 3), page) for page in range(3))


@every_rule_set
async def test_the_largest_screens_fit_discords_limits(rules, api_problems):
    emojis, renderer = SuitEmojis(), PictureRenderer(Backlog(RateLimiter(1)))
    emojis.use({suit: discord.PartialEmoji(name=f"sm_{suit_name(Catalogue(), suit)}", id=BIG) for suit in Suit})
    requests = []
    for screen in (screen for language in languages() for screen in largest_screens(rules, language)):
        body = (await payload_for(screen, emojis, renderer)).as_new()
        parts = list(flattened(body["components"]))
        ids = [part["custom_id"] for part in parts if "custom_id" in part]
        assert sum(len(part.get("content", "")) for part in parts) <= 4000
        assert len(parts) <= 40
        assert len(set(ids)) == len(ids)
        assert all(len(custom_id) <= 100 for custom_id in ids)
        assert all(len(part.get("options", ())) <= 25 for part in parts)
        assert all(len(part) <= 4 for part in screen.parts if isinstance(part, tuple))
        assert as_set(body["components"]) == as_set([_component_factory(c).to_dict() for c in body["components"]])
        requests.append(SimpleNamespace(method="POST", path="/channels/1/messages", json=body))
    assert api_problems(requests) == []


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("O'Neil Jr.", "O'Neil Jr."),
        ("@everyone", r"\@everyone"),
        ("1. ||x|| `y`", r"1\. \|\|x\|\| \`y\`"),
        ("-# a\n> b", r"\-\# a \> b"),
        ("a\u202eb", "ab"),
        ("\\*", r"\\\*"),
        ("♠:x:", r"\♠\:x\:"),
    ],
)
def test_escaping(name, shown):
    assert escaped(name) == shown


def test_a_suit_in_a_name_does_not_become_an_emoji():
    emojis = SuitEmojis()
    emojis.use({suit: discord.PartialEmoji(name=suit_name(Catalogue(), suit), id=1) for suit in Suit})
    assert emojis.in_text(f"{escaped('♠')} A♠") == r"\♠ A<:spades:1>"
