"""Every sentence that a player reads goes through here, whole, with named placeholders."""

from collections.abc import Iterable
from datetime import date, datetime

from babel import Locale
from babel.dates import format_date, format_datetime, format_skeleton
from babel.lists import format_list

from bot.model.languages import ENGLISH
from bot.text.translations import CONTEXT_ENDS, translations

Sentence = str | tuple[str, str]  # a pair is a singular and a plural, chosen by the fact `count`

_TWO_IS = ("tr", "az")  # the languages with a dotted and a dotless i, in both cases


def N_(message: str) -> str:  # noqa: N802 - gettext's usual name
    """Marks a sentence for extraction, where its reader is not yet known."""
    return message


def N_plural(one: str, many: str) -> tuple[str, str]:  # noqa: N802
    """Like `N_`, for a sentence with a singular and a plural form."""
    return one, many


def within(context: str, message: str) -> str:
    """Like `N_`, for words that mean two things, or whose place a translator needs to know."""
    return f"{context}{CONTEXT_ENDS}{message}"


class Catalogue:
    """By custom it is named `t`, which extraction looks for: `t("Bid {tricks}", tricks=9)`."""

    def __init__(self, language: str = ENGLISH) -> None:
        self.language = language
        self._translations = translations(language)

    def __call__(self, sentence: Sentence, /, **facts: object) -> str:
        known = self._translations
        if isinstance(sentence, str):
            text = known.sentences.get(sentence) or sentence.rpartition(CONTEXT_ENDS)[2]
            return text.format_map(facts) if "{" in text else text
        count = facts["count"]
        assert isinstance(count, int)
        forms = known.plurals.get(sentence[0])
        return (forms[known.form_for(count)] if forms else sentence[count != 1]).format_map(facts)

    def plural(self, one: str, many: str, count: int, /, **facts: object) -> str:
        return self((one, many), count=count, **facts)

    def listed(self, items: Iterable[str]) -> str:
        return format_list(list(items), locale=self._translations.locale)

    def upper(self, text: str) -> str:
        return (text.replace("i", "İ") if self.language in _TWO_IS else text).upper()

    def lower(self, text: str) -> str:
        return (text.replace("I", "ı").replace("İ", "i") if self.language in _TWO_IS else text).lower()

    def capitalised(self, text: str) -> str:
        return self.upper(text[:1]) + text[1:]

    def day(self, day: str) -> str:
        """From `2026-12-31`. English keeps that form, since its readers disagree about the order."""
        locale = self._translations.locale
        return day if locale.language == ENGLISH else format_date(date.fromisoformat(day), "long", locale)

    def month(self, month: str) -> str:
        """From `2026-12`."""
        return format_skeleton("yMMMM", date.fromisoformat(f"{month}-01"), locale=self._translations.locale)

    def weekday_and_time(self, local: datetime) -> str:
        return format_datetime(local, "EEEE HH:mm", locale=self._translations.locale)


def language_name(language: str) -> str:
    """In its own words, so that someone who cannot read the screen can still find it."""
    return Catalogue(language).capitalised(Locale.parse(language).get_display_name() or language)
