from datetime import date

import pytest

from bot.model.zones import end_of, read_zone


@pytest.mark.parametrize(
    ("zone", "spellings"),
    [
        ("Asia/Tokyo", ["Asia/Tokyo", " tokyo ", "ASIA / TOKYO"]),
        ("America/Sao_Paulo", ["São Paulo"]),
        ("UTC+09:00", ["UTC+9", "gmt +09:00", "+0900", "＋９"]),
        ("UTC-03:30", ["UTC−3:30", "-3.5", "-330"]),
        ("UTC", ["utc", "UTC+0"]),
        (None, ["", "9", "UTC+15", "+9:75", "Etc/GMT+9", "../../etc/passwd"]),
    ],
)
def test_a_zone_is_read_as_people_type_it(zone, spellings):
    assert {read_zone(typed) for typed in spellings} == {zone}


def test_a_day_is_short_when_the_clocks_go_forward():
    assert end_of(date(2026, 3, 29), "Europe/London") - end_of(date(2026, 3, 28), "Europe/London") == 23 * 3600
