"""Cards and starts, as people type them in any language."""

import unicodedata
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine import parsing
from bot.engine.cards import DECK, NoSuit, Suit, in_order
from bot.engine.errors import UnreadableMove
from bot.engine.moves import read_move
from bot.model.preferences import CardStyle, Preferences
from bot.model.start_times import read_start, start_suggestions
from bot.text.cards import card_name, suit_name
from bot.text.formatter import Formatter, speaking
from bot.text.translations import languages
from bot.text.typed import read_card, read_cards, read_trump, start_in_english
from tests.support.games import refused

MONDAY_NOON = 1_767_614_400


def notation(text):
    return " ".join(map(str, read_cards(text)))


@pytest.mark.parametrize(
    ("card", "spellings"),
    [
        ("AS", "as pik|AS PIK|asa pik|pik as|aspik|as♠|A pik|as pikowy|maça ası|MAÇA ASI|maca asi|Maça As|AP"),
        ("AH", "as kier|asa kierowego|as ♥️|♥ as|KUPA ASI|kupa ası|KUPA ASİ|Kupa Asi|kupa as|as:sm_hearts:"),
        ("QS", "D♠|d♠️|♠D|D pik|dama pik|damę pik|Q pik|dama of spades|maça kızı|MAÇA KIZI|maca kizi|maça kız"),
        ("QH", "dama kier|DAMA KIER|DAMA KİER|D♥|kupa kızı|QUEEN OF KUPA"),
        ("QD", "D♦|dama karo|karo kızı|DD"),
        ("JH", "W♥|w kier|walet kier|WH|V♥|kupa valesi|kupa bacağı"),
        ("KC", "król trefl|krol trefl|KRÓL TREFL|kro\u0301l trefl|K trefl|król żołądź|KROL ZOLADZ|sinek papazı|P♣"),
        ("TC", "sinek 10|SİNEK 10|SINEK 10|sinek10|sinek 10'lu|sinek 10’lusu|sinek onlusu|10 trefl|dycha trefl|10t"),
        ("KS", "K pik|maça K|KİNG OF SPADES"),
    ],
)
def test_a_card_is_read_in_any_language_and_case(card, spellings):
    assert {text: notation(text) for text in spellings.split("|")} == dict.fromkeys(spellings.split("|"), card)


@pytest.mark.parametrize("language", languages())
def test_whatever_a_screen_writes_reads_back(language):
    t, rng = Formatter(Preferences(style=CardStyle.WORDS, language=language)), Random(0)
    for card in DECK:
        name = card_name(t, card)
        unaccented = unicodedata.normalize("NFD", name.replace("ı", "i")).encode("ascii", "ignore").decode()
        assert {read_card(text) for text in (name, name.upper(), t.upper(name), unaccented)} == {card}
    for size in range(1, 21):
        hand = in_order(rng.sample(DECK, size))
        assert read_cards(t.hand(hand)) == read_cards(t.cards(hand)) == hand
    for trump in (*Suit, *NoSuit):
        name = suit_name(t, trump)
        assert read_trump(name) is read_trump(t.upper(name)) is read_trump(speaking(language).suit(trump)) is trump


@pytest.mark.parametrize(
    "text", ["as pik, W♥ i 2 trefl", "maça ası, kupa valesi ve sinek 2", "as pik kupa valesi 2c", "♠ as ♥ W ♣ 2"]
)
def test_a_list_may_mix_languages(text):
    assert notation(text) == "AS JH 2C"


@pytest.mark.parametrize(("text", "cards"), [("AS", "AS"), ("KD", "KD"), ("DK", "KD"), ("D 9", "9D"), ("S 10", "TS")])
def test_the_notation_keeps_its_meaning(text, cards):
    assert notation(text) == cards


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from([*"adwkptsvmhcq29♠♥ ,'ı", "10", "as", "pik", "kupa", " "]), max_size=6).map("".join))
def test_other_languages_apply_only_to_what_the_notation_refuses(text):
    for ours, notations in ((read_cards, parsing.read_cards), (read_trump, parsing.read_trump)):
        outcomes = []
        for read in (ours, notations):
            try:
                outcomes.append(read(text))
            except UnreadableMove:
                outcomes.append(None)
        assert outcomes[1] in (None, outcomes[0])


@pytest.mark.parametrize("move", ["play as pik", "play D♠", "play maça kızı", "trump kier", "trump bez atu"])
def test_records_and_ids_know_only_the_notation(move):
    with refused("can't read"):
        read_move(move)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("dama k", "“dama k” could mean the queen of hearts or the queen of diamonds, so nothing was played"),
        ("kız s", "the queen of spades or the queen of clubs"),
        ("DP", "the king of diamonds or the queen of spades"),
        ("KT", "could mean the king of clubs or the ten of hearts"),
        ("2 pik, 3 k", "the three of hearts or the three of diamonds"),
        ("dama", "“dama” as a card: a suit is missing"),
        ("kupa", "“kupa” as a card: a rank is missing"),
        ("as, 2 kier", "“as” as a card: a suit is missing"),
        ("as pik, dama kiier", "can't read “kiier”"),
        ("kupaa", "can't read “kupaa”"),
        ("k " * 100, "a suit is missing"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(text, words):
    with refused(words):
        read_cards(text)


def test_trumps():
    typed = ["piki", "koz kupa", "KARO", "SİNEK", "s", "BA", "bez  atu", "kozsuz", "bez lew", "EL ALMAZ"]
    assert list(map(read_trump, typed)) == ["S", "H", "D", "C", "S", "NT", "NT", "NT", "misere", "misere"]
    with refused("“k” could mean hearts or diamonds, so nothing was named"):
        read_trump("k")
    for text in ("pik kier", "atu", "dama"):
        with refused("as a suit"):
            read_trump(text)


@pytest.mark.parametrize(
    ("english", "others"),
    [
        ("friday 20:00", "piątek 20:00|w piatek o 20|pt. 20:00|CUMA 20.00|cuma günü saat 20:00'de"),
        ("wednesday 19:30", "w środę o godz. 19:30|w najbliższą środę o 19:30|ÇARŞAMBA 19:30"),
        ("tomorrow 8pm", "jutro 20:00|YARIN 20:00"),
        ("90 minutes", "za 90 minut|90 dakika sonra|90dk|1 saat 30 dakika|za 1 godzinę 30 minut"),
    ],
)
def test_a_start_is_read_in_any_language(english, others):
    starts = {read_start(start_in_english(typed), MONDAY_NOON, "UTC") for typed in (english, *others.split("|"))}
    assert starts == {read_start(english, MONDAY_NOON, "UTC")}


@pytest.mark.parametrize(("typed", "english"), [("pią", "fri"), ("perş 21", "thu 21"), ("we", "we"), ("sa", "sa")])
def test_a_half_typed_day_is_suggested(typed, english):
    suggested = start_suggestions(start_in_english(typed, half_typed=True), MONDAY_NOON, "UTC")
    assert suggested == start_suggestions(english, MONDAY_NOON, "UTC") != []
