from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.model.refusals import Refusal, Why
from bot.model.start_times import next_week, read_start, start_suggestions
from bot.text.typed import start_in_english

ZONE = "Europe/London"
NOW = datetime(2026, 3, 25, 18, 30, tzinfo=ZoneInfo(ZONE)).timestamp()  # a Wednesday; the clocks change on Sunday


def shown(moment):
    return f"{datetime.fromtimestamp(moment, ZoneInfo(ZONE)):%a %d %H:%M}"


@pytest.mark.parametrize(
    ("start", "spellings"),
    [
        ("Wed 25 20:00", ["90", " 90 ", "90m", "in 90 minutes", "+90", "1h30", "1 hour 30 mins", "９０"]),
        ("Wed 25 20:00", ["20:00", "20.00", "8pm", "8 PM", "8:00 p.m.", "at 8pm", "today 20:00", "tonight at 8"]),
        ("Wed 25 20:00", ["wed 8pm", "Wednesday, 20:00", "8pm on Wednesday", "wednesdays 20", "At 20"]),
        ("Thu 26 08:00", ["8:00", "08:00", "8am", "tomorrow 8am", "Thurs. 8:00"]),
        ("Thu 26 00:00", ["midnight", "12am", "0:00", "24:00", "today midnight"]),
        ("Thu 26 12:00", ["noon", "12pm"]),
        ("Sun 29 20:00", ["sunday 8pm"]),
        ("Wed 01 18:00", ["wednesday 6pm", "next wed 18:00"]),
    ],
)
def test_a_start_is_read_as_people_type_it(start, spellings):
    assert {typed: shown(read_start(typed, NOW, ZONE)) for typed in spellings} == dict.fromkeys(spellings, start)


@pytest.mark.parametrize(
    ("why", "spellings"),
    [
        (Why.AMBIGUOUS_START, ["2000", "0830", "20h30", "friday 8", "at 8"]),
        (Why.START_OUT_OF_RANGE, ["0", "99999", "today 9am"]),
        (Why.UNREADABLE_START, ["soon", " ", "friday", "25:00", "13pm", "20:60", "-5", "9" * 100, "2026-04-01 20:00"]),
    ],
)
def test_anything_else_is_refused_with_its_cause(why, spellings):
    for typed in spellings:
        with pytest.raises(Refusal, match=why.name):
            read_start(typed, NOW, ZONE)


@pytest.mark.parametrize(
    ("start", "spellings"),
    [
        ("Wed 25 20:00", ["o 20", "o godz. 20", "saat 20", "20'de", "za godzinę 30 minut"]),
        ("Wed 25 19:30", ["za godzinę"]),
        ("Tue 31 20:00", ["we wtorek o 20"]),
    ],
)
def test_a_foreign_word_that_tells_a_time_from_a_wait_is_kept(start, spellings):
    assert {shown(read_start(start_in_english(typed), NOW, ZONE)) for typed in spellings} == {start}


def test_half_of_an_english_day_is_not_dropped_as_a_foreign_word():
    with pytest.raises(Refusal, match="UNREADABLE_START"):
        read_start(start_in_english("We 20:00"), NOW, ZONE)
    assert start_suggestions(start_in_english("we 8", half_typed=True), NOW, ZONE) == start_suggestions(
        "wed 8", NOW, ZONE
    )


def test_suggestions_follow_what_is_typed():
    def offered(typed):
        return [each if isinstance(each, int) else f"{each:%a %H:%M}" for each in start_suggestions(typed, NOW, ZONE)]

    assert offered("")[:4] == [10, 30, "Wed 20:00", "Thu 20:00"]
    assert offered("8")[:2] == [8, "Wed 20:00"]
    assert offered("s 19:30") == ["Sat 19:30", "Sun 19:30"]
    assert offered("fr") == ["Fri 20:00"]
    assert offered("?!") == offered("9" * 100) == []


def test_next_week_keeps_to_the_clock_when_it_changes():
    assert shown(next_week(NOW, NOW, ZONE)) == "Wed 01 18:30"
    assert shown(next_week(NOW, NOW + 20 * 24 * 3600, ZONE)) == "Wed 15 18:30"
