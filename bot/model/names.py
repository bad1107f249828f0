"""Cleans people's names, so that none can hide text or imitate the bot's symbols, and finds names that look alike."""

from functools import cache, lru_cache
from unicodedata import normalize

import regex
from confusable_homoglyphs.utils import load

CACHE_SIZE = 2**14  # names; every screen cleans the same ones again

# The code points listed singly are blanks that Unicode files as symbols or letters.
_INVISIBLE = (
    r"[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}\p{Co}\p{Cs}\p{Noncharacter_Code_Point}"
    r"\u2800\ufffc\U00013441\U00013442\U00016fe4\U0001d159]"
)
# Invisible characters that are kept, since they hold an emoji together or shape a script's letters.
_SHAPING = (
    r"(?<=\p{Extended_Pictographic})[\ufe0e\ufe0f]",
    r"(?<=[0-9#*])\ufe0f(?=\u20e3)",  # a keycap
    r"(?<=\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?)\u200d(?=\p{Extended_Pictographic})",
    r"(?<=\U0001f3f4)[\U000e0061-\U000e007a]{5}\U000e007f",  # the flags of England, Scotland and Wales
    r"(?<=\p{L}\p{M}*\p{ccc=Virama})[\u200c\u200d]|(?<=\p{L})[\u200c\u200d](?=\p{ccc=Virama})",  # Indic scripts
    r"(?<=\p{Joining_Type=D}\p{M}*)[\u200c\u200d](?=[\p{Joining_Type=D}\p{Joining_Type=R}])",  # Persian, Urdu
    r"(?<=\p{Han})[\ufe00-\ufe02\U000e0100-\U000e01ef]|(?<=[\u1820-\u18aa])[\u180b-\u180f]",  # Han, Mongolian
)
_ANY_INVISIBLE = regex.compile(_INVISIBLE)
_SHAPING_OR_INVISIBLE = regex.compile(f"({'|'.join(_SHAPING)})|{_INVISIBLE}")
# A computer's mark, the suits, and the coloured shapes that a seat's marker is or could be taken for.
_OUR_SYMBOLS = regex.compile(r"[🤖♠-♧🔴-🔹🟠-🟫🛑]")
_ACCENT = r"[\u0300-\u036f\u0483-\u0489\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]"
# Combining marks that could pile up over other lines. Each pattern's first group is what is kept.
_EXCESS_MARKS = (
    regex.compile(r"(^| )\p{M}+"),  # with no letter to sit on
    regex.compile(r"(\p{M})\1+"),  # the same mark repeated
    regex.compile(f"({_ACCENT}{{2}}){_ACCENT}+"),
    regex.compile(r"(\p{M}{5})\p{M}+"),  # Burmese needs five
)


def without_invisibles(text: str) -> str:
    """Returns the text on one line, with no invisible characters but those that shape an emoji or a letter."""
    one_line = " ".join(text.split())
    visible = _SHAPING_OR_INVISIBLE.sub(r"\1", one_line)
    return " ".join(visible.split())


@lru_cache(CACHE_SIZE)
def cleaned(name: str) -> str:
    """Returns the name in NFC, without invisible characters, the bot's own symbols or piles of accents.

    It is empty if nothing visible is left.
    """
    result = normalize("NFC", without_invisibles(_OUR_SYMBOLS.sub(" ", name)))
    for pattern in _EXCESS_MARKS:
        result = pattern.sub(r"\1", result)
    return result if result == name else cleaned(result)  # a removal can bring a new match together


@lru_cache(CACHE_SIZE)
def likeness(name: str) -> str:
    """Returns a key that is equal for names that look alike: Unicode's skeleton (UTS 39), without case or spaces."""
    bare = normalize("NFKD", _ANY_INVISIBLE.sub("", cleaned(name)))
    # Look-alikes are replaced both before and after folding case: a capital I is like an l, but only a small m like rn.
    skeleton = bare.translate(_prototypes()).casefold().translate(_prototypes())
    return normalize("NFD", skeleton).replace(" ", "")


@cache
def _prototypes() -> dict[int, str]:
    """Returns a table for `str.translate` that maps each character to the prototype of its look-alikes.

    The library lists each pair both ways round, so a group's prototype is the one with the most partners.
    """
    partners = {
        character.strip("\u200e"): [each["c"].strip("\u200e") for each in alike]  # it pads right-to-left ones
        for character, alike in load("confusables.json").items()
    }
    return {
        ord(character): max(character, *alike, key=lambda each: (len(partners[each]), len(each), each.isascii(), each))
        for character, alike in partners.items()
        if len(character) == 1
    }
