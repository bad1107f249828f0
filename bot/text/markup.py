"""Discord's markup, and keeping other people's text out of it."""

from functools import lru_cache

import regex

from bot.model.names import without_invisibles

_MARKUP = regex.compile(r"[\\*_~`|<>#@:/\[\]()\-♠♥♦♣]|(?<=\d)\.")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Bidi_Class=AN}]")


@lru_cache(4096)
def escaped(text: str) -> str:
    """Makes someone's text show as it was typed, with no markup, link, mention or line break. It is `isolated` too."""
    return isolated(_MARKUP.sub(r"\\\g<0>", without_invisibles(text)))


@lru_cache(4096)
def isolated(text: str) -> str:
    """Wraps right-to-left text in Unicode isolates, without which it would reorder the numbers beside it."""
    return f"\u2068{text}\u2069" if _RIGHT_TO_LEFT.search(text) else text


def moment(time: float, style: str = "R") -> str:
    """Returns a timestamp that Discord shows in each reader's time zone. Style `R` is "in 2 minutes"; `d` is a date."""
    return f"<t:{int(time)}:{style}>"


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def channel_link(channel_id: int | None) -> str:
    return f"<#{channel_id}>"


def small(text: str) -> str:
    """Sets each line in Discord's small grey type. Empty text stays empty."""
    return "-# " + text.replace("\n", "\n-# ") if text else ""
