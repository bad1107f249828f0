"""Reads what people type in Discord, in any language: `as pik`, `D♠`, `maça kızı`, `piątek 20:00`.

The engine's English notation is tried first and is never overruled, so `AS` and `KD` mean the same to everyone.
"""

import re
from contextlib import suppress
from itertools import product, zip_longest
from math import prod

from bot.engine import parsing
from bot.engine.cards import Card, Cards, Suit, TrumpChoice
from bot.engine.errors import Illegality, UnreadableMove
from bot.engine.parsing import Name, excerpt
from bot.model.start_times import WEEKDAYS
from bot.text import spellings
from bot.text.spellings import bare

MOST_NAMES = 40  # a rank and a suit for each of twenty cards
MOST_READINGS = 256  # combinations of meanings that are tried

# Typed text is split into words, each word into pieces at symbols, and an unknown piece into runs at digits.
_WORD = re.compile(r"[^\s,;]+")
_PIECE = re.compile(r"[^\W_]+|\S")
_RUN = re.compile(r"10|\d|\D+")
_LETTERS = re.compile(r"([^\W\d_]+)\.?")

_Meanings = list[Name]  # the ranks and suits that one word may stand for


def read_cards(text: str) -> Cards:
    try:
        return parsing.read_cards(text)
    except UnreadableMove as refused:
        return _read_cards_in_any_language(text, refused)


def read_card(text: str) -> Card:
    return parsing.only_card(read_cards(text))


def read_trump(text: str) -> TrumpChoice:
    with suppress(UnreadableMove):
        return parsing.read_trump(text)
    if contract := spellings.names_of_contracts().get("".join(_pieces(text))):
        return contract
    names = [meanings for meanings, _ in _ranks_and_suits(text, Illegality.NOT_A_SUIT)]
    suits = [suit for suit in Suit if names and all(suit in meanings for meanings in names)]
    if len(suits) > 1:
        raise UnreadableMove(Illegality.TWO_SUITS, text=excerpt(text), first=suits[0], second=suits[1])
    if not suits:
        raise UnreadableMove(Illegality.NOT_A_SUIT, text=excerpt(text))
    return suits[0]


def start_in_english(typed: str, *, half_typed: bool = False) -> str:
    """Translates a typed start time word by word, since `read_start` and `start_suggestions` know only English.

    With `half_typed`, for autocomplete, the first three or more letters of a word are enough if they can mean only
    one thing.
    """
    known = spellings.start_time_words()
    text = bare(typed)

    def translated(found: re.Match[str]) -> str:
        unchanged, word = found[0], found[1]
        before = text[: found.start()].rstrip()
        after = text[found.end() :].lstrip()
        if word not in known:
            completed = _completed(word, known) if half_typed else None
            return unchanged if completed is None else completed
        if known[word] == "hours" and not before[-1:].isdigit():
            minutes_follow = any(known.get(each, each).startswith("min") for each in _LETTERS.findall(after))
            is_time_of_day = after[:1].isdigit() and not minutes_follow
            return " at " if is_time_of_day else " 1 hours "  # `saat 20`, or `za godzinę`
        begins_english_day = len(word) > 1 and any(day.startswith(word) for day in WEEKDAYS)
        if begins_english_day and not _LETTERS.match(after):
            return unchanged  # `we wtorek` is Polish, but `we 20:00` is Wednesday
        return f" {known[word]} "

    return _LETTERS.sub(translated, text).strip() or typed


def _completed(beginning: str, known: dict[str, str]) -> str | None:
    """Returns the English for a half-typed foreign word, or None if it is too short, ambiguous or perhaps English."""
    could_be_english = any(english.startswith(beginning) for english in known.values())
    if could_be_english or len(beginning) <= 2:
        return None
    meanings = {english for word, english in known.items() if word.startswith(beginning)}
    return meanings.pop() if len(meanings) == 1 else None


def _read_cards_in_any_language(text: str, refused: UnreadableMove) -> Cards:
    """Reads cards that the English notation has `refused`, by trying every meaning of every word.

    All the readings that make sense must agree, or else the text is refused as ambiguous.
    """
    # If the notation knew every word, its own complaint is the one to give.
    all_english = refused.reason is not Illegality.NOT_A_CARD
    try:
        named = _ranks_and_suits(text, Illegality.NOT_A_CARD)
    except UnreadableMove as unknown_word:
        raise refused if all_english else unknown_word from None
    meanings = [each for each, _ in named]
    words = [word for _, word in named]
    if not named or len(named) > MOST_NAMES or prod(map(len, meanings)) > MOST_READINGS:
        raise refused

    readings: list[Cards] = []
    faults = []
    for names in product(*meanings):
        try:
            readings.append(parsing.paired(names, words))
        except UnreadableMove as fault:
            faults.append(fault)
    if not readings:
        raise refused if all_english else faults[0]

    for reading in readings:
        for first, second in zip_longest(readings[0], reading, fillvalue=reading[0]):
            if first != second:
                raise UnreadableMove(Illegality.TWO_CARDS, text=excerpt(text), first=first, second=second)
    return readings[0]


def _pieces(text: str) -> list[str]:
    """Splits text into bare words and single symbols, without its punctuation."""
    return _PIECE.findall(re.sub(parsing.PUNCTUATION, " ", bare(parsing.folded(text))))


def _ranks_and_suits(text: str, reason: Illegality) -> list[tuple[_Meanings, str]]:
    """Returns what each rank or suit in the text may mean, beside the word that it was typed in.

    Anything that is not a rank, a suit or a filler is refused for `reason`.
    """
    known = spellings.names_of_cards()
    fillers = spellings.fillers()
    names = []
    for word in _WORD.findall(text):
        for piece in _pieces(word):
            if piece in fillers:
                continue
            runs = [piece] if piece in known else _RUN.findall(piece)
            for run in runs:
                parts = _known_words_in(run, known)
                if not parts:
                    raise UnreadableMove(reason, text=excerpt(word))
                names += [(known[part], word) for part in parts]
    return names


def _known_words_in(run: str, known: dict[str, _Meanings]) -> tuple[str, ...]:
    """Splits a run into one or two known words, or returns () if it cannot.

    A known word stays whole, or else the Polish `as` could be A♠. In a run of three or more letters the last is not
    split off, since it may be a case ending: `kiera` is not `kier` and an ace.
    """
    if run in known:
        return (run,)
    pairs = ((run[:cut], run[cut:]) for cut in range(1, max(2, len(run) - 1)))
    return next((pair for pair in pairs if all(part in known for part in pair)), ())
