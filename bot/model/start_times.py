"""When a tournament is to start, from what its organiser types."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from unicodedata import normalize

from bot.model.refusals import Refusal, Why
from bot.model.zones import day_of, tzinfo_of

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MAX_WAIT = timedelta(days=7)

_NEAR_DAYS = {"today": 0, "tonight": 0, "tomorrow": 1}
_WAIT = re.compile(r"(?:in ?|\+)?(?:(\d{1,6}) ?h(?:ours?|rs?)? ?)?(?:(\d{1,6}) ?(m|mins?|minutes?)?)?")
_CLOCK = re.compile(r"(\d\d?)(?:[:.]([0-5]\d))? ?(?:([ap])\.? ?m?\.?)?")
_NAMED_TIMES = {"noon": "12:00", "midday": "12:00", "midnight": "24:00"}
_LIKE_A_CLOCK = re.compile(r"(?:[01]\d|2[0-3])[0-5]\d|(?:1[3-9]|2[0-3]) ?h ?(?:[0-5]\d)?")  # 2000, or the French 20h30


def read_start(typed: str, now: float, zone: str) -> float:
    """Returns the timestamp that an organiser means by `30`, `2h`, `19:30` or `friday 8pm`, or raises `Refusal`.

    A wait counts from now. A time is the next that the server's clocks show, on the day named if there is one.
    """
    day, rest = _split_off_day(_words(typed))
    if not day and _LIKE_A_CLOCK.fullmatch(rest):
        raise Refusal(Why.AMBIGUOUS_START)
    is_an_hour = rest.isdecimal() and "at" in typed.casefold().split()  # `at 19` is not in 19 minutes
    wait = None if day or is_an_hour else _read_wait(rest)
    if wait is not None:
        if not timedelta() < wait <= MAX_WAIT:
            raise Refusal(Why.START_OUT_OF_RANGE)
        return now + wait.total_seconds()
    since_midnight = _read_clock(rest, evening=day == "tonight")
    for candidate in _dates_for(day, today=day_of(now, zone)):
        start = _timestamp(candidate, since_midnight, zone)
        if start > now:
            return start
    raise Refusal(Why.START_OUT_OF_RANGE)


def _dates_for(day: str, today: date) -> list[date]:
    """Returns the dates up to a week ahead that `day` could mean, soonest first. An empty `day` could mean any."""
    if day in _NEAR_DAYS:
        return [today + timedelta(days=_NEAR_DAYS[day])]
    dates = [today + timedelta(days=ahead) for ahead in range(8)]
    return [each for each in dates if not day or WEEKDAYS[each.weekday()] == day]


def start_suggestions(typed: str, now: float, zone: str) -> list[int | datetime]:
    """Suggests starts for half-typed text: waits in minutes, and then a time on each day that fits, soonest first."""
    words = _words(typed)
    days = (*WEEKDAYS, *_NEAR_DAYS)
    day_prefix = next((word for word in words if any(day.startswith(word) for day in days)), "")
    rest = " ".join(word for word in words if word != day_prefix)
    minutes = [] if day_prefix else _suggested_waits(rest)
    clock = _completed_clock(rest)
    starts = set()
    for day in days:
        if day.startswith(day_prefix) and day != "tonight":
            with suppress(Refusal):
                starts.add(read_start(f"{day} {clock}", now, zone))
    return [*minutes, *(datetime.fromtimestamp(start, tzinfo_of(zone)) for start in sorted(starts))]


def _suggested_waits(text: str) -> list[int]:
    """Returns the wait that was typed, in minutes, if it is allowed. If nothing was typed, two usual ones."""
    if not text:
        return [10, 30]
    wait = _read_wait(text)
    return [int(wait.total_seconds()) // 60] if wait and wait <= MAX_WAIT else []


def _completed_clock(text: str) -> str:
    """Completes a half-typed time of day. A bare hour most likely means the evening."""
    if not text:
        return "20:00"
    if not text.isdecimal():
        return text
    if len(text) > 2:
        return f"{text[:-2]}:{text[-2:]}"
    return f"{text}pm" if int(text) < 12 else f"{text}:00"


def next_week(start: float, now: float, zone: str) -> float:
    """Returns the next start on the same weekday and at the same local time, even if the clocks change."""
    local = datetime.fromtimestamp(start, tzinfo_of(zone)).replace(second=0, microsecond=0) + timedelta(weeks=1)
    while local.timestamp() <= now:
        local += timedelta(weeks=1)
    return local.timestamp()


def _words(typed: str) -> list[str]:
    """Splits the text into lower-case words, leaving out fillers such as `at` and `next`."""
    words = normalize("NFKC", typed).casefold().replace(",", " ").split()
    return [word for word in words if word not in ("at", "on", "next", "this", "every")]


def _split_off_day(words: list[str]) -> tuple[str, str]:
    """Returns the day that is named, or "", and the other words. Three letters are enough for a weekday."""
    for word in words:
        short = word.rstrip(".")
        named = [day for day in WEEKDAYS if len(short) > 2 and f"{day}s".startswith(short)]
        if named or word in _NEAR_DAYS:
            return named[0] if named else word, " ".join(other for other in words if other != word)
    return "", " ".join(words)


def _read_wait(text: str) -> timedelta | None:
    """Parses a wait such as `30`, `in 2 hours` or `1h 30m`. Returns None if the text is not one."""
    found = _WAIT.fullmatch(text)
    if not (found and (found[1] or found[2])):
        return None
    return timedelta(hours=int(found[1] or 0), minutes=int(found[2] or 0))


def _read_clock(text: str, *, evening: bool) -> timedelta:
    """Parses a time of day, as the time since midnight, or raises `Refusal`. `evening` makes `8` mean 8 pm."""
    found = _CLOCK.fullmatch(_NAMED_TIMES.get(text, text))
    if not found:
        raise Refusal(Why.UNREADABLE_START)
    hour, minutes = int(found[1]), int(found[2] or 0)
    half_of_day = found[3]  # "a", "p" or None
    if evening and not half_of_day and 0 < hour < 12:
        half_of_day = "p"
    if half_of_day:
        if not 1 <= hour <= 12:
            raise Refusal(Why.UNREADABLE_START)
        hour = hour % 12 + (12 if half_of_day == "p" else 0)
    elif not found[2] and hour <= 12:  # a bare `8` could be morning or evening
        raise Refusal(Why.AMBIGUOUS_START)
    elif (hour, minutes) > (24, 0):
        raise Refusal(Why.UNREADABLE_START)
    return timedelta(hours=hour, minutes=minutes)


def _timestamp(day: date, since_midnight: timedelta, zone: str) -> float:
    return (datetime.combine(day, time(), tzinfo_of(zone)) + since_midnight).timestamp()
