"""Every sentence that a player reads goes through here, whole, with named placeholders."""

import gettext
from collections.abc import Iterable
from datetime import date, datetime
from functools import cache
from pathlib import Path

from babel.dates import format_datetime, format_skeleton
from babel.lists import format_list

from bot.model.preferences import ENGLISH

Sentence = str | tuple[str, str]  # a pair is a singular and a plural, chosen by the fact `count`


def later(message: str) -> str:
    """Marks a sentence for extraction, where its reader is not yet known."""
    return message


def later_plural(one: str, many: str) -> tuple[str, str]:
    return one, many


@cache
def translations(language: str) -> gettext.NullTranslations:
    return gettext.translation("messages", Path(__file__).with_name("locales"), [language], fallback=True)


class Catalogue:
    """By custom it is named `t`, which extraction looks for: `t("Bid {tricks}", tricks=9)`."""

    def __init__(self, language: str = ENGLISH) -> None:
        self.language = language
        self._translations = translations(language)

    def __call__(self, sentence: Sentence, /, **facts: object) -> str:
        if isinstance(sentence, str):
            return self._translations.gettext(sentence).format_map(facts)
        count = facts["count"]
        assert isinstance(count, int)
        return self._translations.ngettext(*sentence, count).format_map(facts)

    def plural(self, one: str, many: str, count: int, /, **facts: object) -> str:
        return self((one, many), count=count, **facts)

    def listed(self, items: Iterable[str]) -> str:
        return format_list(list(items), locale=self.language)

    def month(self, month: str) -> str:
        """From `2026-12`."""
        return format_skeleton("yMMMM", date.fromisoformat(f"{month}-01"), locale=self.language)

    def weekday_and_time(self, local: datetime) -> str:
        return format_datetime(local, "EEEE HH:mm", locale=self.language)
