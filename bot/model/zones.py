"""A server's time zone, which decides when its days and months end."""

import re
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from unicodedata import normalize
from zoneinfo import ZoneInfo, available_timezones

DEFAULT_ZONE = "UTC"

_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d\d?)(?::?([0-5]\d)|([.,](?:5|75)))?")
_WIDEST = timedelta(hours=14)


def day_of(moment: float, zone: str) -> date:
    return datetime.fromtimestamp(moment, rules_of(zone)).date()


def month_of(moment: float, zone: str) -> str:
    return f"{day_of(moment, zone):%Y-%m}"


def month_before(month: str) -> str:
    """Returns the previous month: `2025-12` for `2026-01`."""
    last_day_before = date.fromisoformat(f"{month}-01") - timedelta(days=1)
    return f"{last_day_before:%Y-%m}"


def end_of(day: date, zone: str) -> float:
    return datetime.combine(day + timedelta(days=1), time(), rules_of(zone)).timestamp()


def read_zone(typed: str) -> str | None:
    """Returns the name to store for `Asia/Tokyo`, `tokyo` or `UTC+9`, or None if there is no such zone."""
    if (offset := _offset_in(typed)) is not None:
        return str(timezone(offset))
    return next((name for name in _names() if _bare(typed) in (_bare(name), _bare(name.rpartition("/")[2]))), None)


def zones_like(typed: str) -> list[str]:
    """Returns the zones whose names contain what was typed, the best match first."""
    exact, part = read_zone(typed), _bare(typed)
    return list(dict.fromkeys(filter(None, [exact, *(name for name in _names() if part in _bare(name))])))


def rules_of(zone: str) -> tzinfo:
    offset = timedelta() if zone == DEFAULT_ZONE else _offset_in(zone)
    return ZoneInfo(zone) if offset is None else timezone(offset)


def _offset_in(typed: str) -> timedelta | None:
    if not (found := _OFFSET.fullmatch(_bare(typed))):
        return None
    sign, hours, minutes, fraction = found.groups("")
    offset = timedelta(hours=float(hours + fraction.replace(",", ".")), minutes=int(minutes or 0))
    return None if offset > _WIDEST else -offset if sign == "-" else offset


def _bare(text: str) -> str:
    return re.sub(r"[\s_\u0300-\u036f]", "", normalize("NFKD", text)).replace("−", "-").casefold()


@cache
def _names() -> list[str]:
    """Lists the zones on offer. `Etc/GMT+9` and its kind are left out, because their signs are reversed."""
    places = (name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return [DEFAULT_ZONE, "GMT", *sorted(places)]
