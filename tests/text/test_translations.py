"""What every catalogue must satisfy. `python -m scripts.catalogues` brings them up to date."""

import re
from collections import Counter
from string import Formatter

import pytest
from babel.messages.plurals import get_plural

from bot.engine.rules import RULE_SETS
from bot.engine.view import view_of
from bot.pictures import lettering, typeface
from bot.pictures.drawing import draw
from bot.screens.table.result import result_picture
from bot.screens.table.scenes import table_picture
from bot.text.catalogue import Catalogue, language_name
from bot.text.formatter import speaking
from bot.text.translations import language_for, languages
from scripts import catalogues
from tests.support.games import positions
from tests.support.screens import state_of

every_catalogue = pytest.mark.parametrize("language", languages()[1:])


@pytest.fixture(scope="module")
def messages():
    return {language: [each for each in catalogues.read(language) if each.id] for language in languages()[1:]}


def forms(words):
    return [words] if isinstance(words, str) else list(words)


def placeholders(sentence):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(sentence) if name is not None}


def markup(sentence):
    return sentence.count("**"), sentence.count("`") % 2, sentence.count("]("), sorted(re.findall("`/.*?`", sentence))


def translated(messages):
    """The English beside each form of its translation."""
    return [(forms(each.id)[-1], form) for each in messages if not each.fuzzy for form in forms(each.string) if form]


@every_catalogue
def test_a_catalogue_has_every_sentence_and_no_other(messages, language):
    done = {
        (each.context, *forms(each.id)) for each in messages[language] if all(forms(each.string)) and not each.fuzzy
    }
    wanted = {(each.context, *forms(each.id)) for each in catalogues.extracted() if each.id}
    assert (wanted - done, done - wanted) == (set(), set()), "run python -m scripts.catalogues, and translate"


@every_catalogue
def test_a_translation_keeps_its_placeholders_markup_and_commands(messages, language):
    pairs = translated(messages[language])
    assert [pair for pair in pairs if placeholders(pair[0]) != placeholders(pair[1])] == []
    assert [pair for pair in pairs if markup(pair[0]) != markup(pair[1])] == []


@every_catalogue
def test_a_plural_has_as_many_forms_as_its_language(messages, language):
    wanted = get_plural(language).num_plurals
    assert catalogues.read(language).num_plurals == wanted
    # In the file itself, since Babel pads or trims what it reads.
    entries = (catalogues.LOCALES / f"{language}.po").read_text(encoding="utf-8").split("\n\n")
    plurals = [entry for entry in entries if "\nmsgid_plural " in entry]
    assert len(plurals) == sum(each.pluralizable for each in messages[language])
    assert [entry for entry in plurals if re.findall(r"\nmsgstr\[(\d)]", entry) != [*map(str, range(wanted))]] == []


def test_no_two_sentences_share_a_singular():
    found = {(context, message) for _, _, message, _, context in catalogues.sentences()}
    assert [key for key, n in Counter((context, forms(each)[0]) for context, each in found).items() if n > 1] == []


@every_catalogue
def test_the_font_has_every_letter(messages, language):
    t, words = Catalogue(language), "".join(form for _, form in translated(messages[language]))
    assert {letter for letter in words + t.upper(words) if letter.isalpha() and not typeface.can_draw(letter)} == set()


@every_catalogue
def test_no_word_in_a_picture_is_cut_short(language, monkeypatch):
    cut, shortened, scenes = set(), typeface.shortened, {}
    monkeypatch.setattr(typeface, "shortened", lambda text, *room: cut.add((text, shortened(text, *room))) or text)
    lettering.words.cache_clear()
    for game in (game for each in RULE_SETS for game in positions(each, 1) if game.deal):
        rules = game.rules.id
        state, view = state_of(rules).with_player(1, away=True), view_of(game, game.turn.seat)
        if len(view.tricks) < 2:
            t, deals = speaking(language).at_table(state.players, view.seat), len(view.results)
            table = table_picture(t, view, state, str).scene
            piles = tuple((pile.label, len(pile.cards)) for row in table.piles for pile in row)
            scenes[table.contract and table.contract.label, piles, bool(view.trick.cards)] = table
            scenes[rules, deals] = result_picture(t, view, state, deals).scene if deals else table
    for scene in scenes.values():
        draw(scene)
    lettering.words.cache_clear()
    assert len(cut) > 20
    assert {pair for pair in cut if pair[0] != pair[1]} == set()


@every_catalogue
def test_whatever_could_be_a_label_fits_a_button(messages, language):
    """A label, a choice or its note has no closing punctuation. Commands have their own test."""
    shown = (each for each in messages[language] if not all(file.startswith("cogs/") for file, _ in each.locations))
    shown = (each for each in shown if each.context != "typed")  # spellings are read, and never shown
    phrases = [words for english, words in translated(shown) if not re.search(r"[.?!*]$", english)]
    assert len(phrases) > 300
    assert [words for words in phrases if len(words) > 80] == []


def test_commands_are_within_discords_limits_in_every_language(world):
    def length(part, field):
        texts = {"en": part[field], **(part.get(f"{field}_localizations") or {})}
        assert {language: text for language, text in texts.items() if len(text) > 100} == {}
        return max(map(len, texts.values()))  # Discord counts only the longest

    def total(part):
        choices = sum(length(each, "name") + len(str(each["value"])) for each in part.get("choices", ()))
        return length(part, "name") + length(part, "description") + choices + sum(map(total, part.get("options", ())))

    (sync,) = world.requests_since(0, "PUT")
    assert all(set(command["description_localizations"]) >= {"pl", "tr"} for command in sync.json)
    assert max(map(total, sync.json)) <= 8000


def test_a_locale_gets_its_catalogue_or_english():
    assert list(map(language_for, ("pl", "tr", "en-US", "en-GB", "pt-BR", "xx"))) == ["pl", "tr", *["en"] * 4]
    assert list(map(language_name, ("en", "pl", "tr"))) == ["English", "Polski", "Türkçe"]


def test_polish_has_three_plurals():
    tricks = [Catalogue("pl").plural("{count} trick", "{count} tricks", n) for n in (0, 1, 2, 5, 12, 22)]
    assert tricks == ["0 lew", "1 lewa", "2 lewy", "5 lew", "12 lew", "22 lewy"]


def test_turkish_keeps_its_two_letters_i():
    tr, pl = Catalogue("tr"), Catalogue("pl")
    assert (tr.upper("eksik artı"), tr.lower("İLK SIRA"), tr.capitalised("ihale")) == (
        "EKSİK ARTI",
        "ilk sıra",
        "İhale",
    )
    assert (pl.upper("pik"), pl.lower("PIK")) == ("PIK", "pik")


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en", "0.50; 1 of 2 (50%); 2026-12-31; December 2026; a, b and c"),
        ("pl", "0,50; 1 z 2 (50%); 31 grudnia 2026; grudzień 2026; a, b i c"),
        ("tr", "0,50; 1/2 (%50); 31 Aralık 2026; Aralık 2026; a, b ve c"),
    ],
)
def test_numbers_dates_and_lists_are_written_the_local_way(language, written):
    t = Catalogue(language)
    rates = t("{rate:.2f}", rate=0.5), t("{hits} of {tries} ({share:.0%})", hits=1, tries=2, share=0.5)
    assert "; ".join([*rates, t.day("2026-12-31"), t.month("2026-12"), t.listed("abc")]) == written
