"""Brings every catalogue up to date with the code: python -m scripts.catalogues [NEW_LANGUAGE ...]."""

import re
import sys
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from bot.text.translations import LOCALES

SOURCE = Path(__file__).parents[1] / "bot"
UNUSED_HEADERS = re.compile(rb'(?m)^"(Project-|Report-|POT?-|Last-|Language-Team|Generated-).*\n')
KEYWORDS = {"t": None, "N_": None, "plural": (1, 2), "N_plural": (1, 2), "within": ((1, "c"), 2)}


@cache
def sentences() -> list[Any]:
    """Each use in the code, with any comment above it that begins `Translators:`."""
    return list(extract_from_dir(SOURCE, keywords=KEYWORDS, comment_tags=["Translators:"], strip_comment_tags=True))


def extracted() -> Catalog:
    found = Catalog()
    for file, _, message, notes, context in sentences():
        found.add(message, locations=[(file, None)], auto_comments=notes, context=context)
    return found


def read(language: str) -> Catalog:
    with (LOCALES / f"{language}.po").open(encoding="utf-8-sig") as file:
        return read_po(file, language)


def write(catalogue: Catalog, file: Path) -> None:
    for message in catalogue:
        message.flags &= {"fuzzy"}  # the others are guesses about the placeholders, which a test checks
    write_po(written := BytesIO(), catalogue, width=120, ignore_obsolete=True, include_lineno=False)
    file.write_bytes(UNUSED_HEADERS.sub(b"", written.getvalue()))


def main(new: list[str]) -> None:
    template, old = extracted(), [file.stem for file in LOCALES.glob("*.po")]
    for language in sorted({*old, *new}):
        blank = Catalog(language, header_comment="# Sergeant Major", fuzzy=False)
        catalogue = read(language) if language in old else blank
        catalogue.update(template, update_creation_date=False)
        write(catalogue, LOCALES / f"{language}.po")
        done = [each for each in catalogue if each.id and each.string and all(each.string) and not each.fuzzy]
        print(f"{language}.po: {len(template) - len(done)} of {len(template)} to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
