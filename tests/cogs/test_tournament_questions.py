"""The questions about a tournament's start, and about a server's time zone."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.demo.reading import selects_of
from tests.support.marks import on_both_databases
from tests.support.night import Night
from tests.support.world import control_ids, labels, message, refusal, text

LONGEST_NAME = "Çarşamba: *İskambil* gecesi: zażółć 🃏 wielki finał"
DAY = 24 * 3600


@pytest.fixture
def manager(world):
    return world.add_member("Manager", manage_guild=True)


def on_the_clock(night, zone):
    return f"{datetime.fromtimestamp(night.starts_at, ZoneInfo(zone)):%a %H:%M}"


def label_ending(shown, ending):
    return next(label for label in labels(shown) if label.replace("\u202f", " ").endswith(ending))


@on_both_databases
async def test_every_option_outlasts_the_questions_and_restarts(world):
    options = {"name": LONGEST_NAME, "rounds": 5, "rules": "canadian", "weekly": True}
    question = await world.north.slash("tournament create", starts="Friday 7:30", **options)
    assert "Which time zone" in refusal(question)
    await world.restart()
    await world.north.select(question, "createat:America", "America/New_York")
    assert ("Which start" in text(question), world.public) == (True, [])
    await world.restart()
    await world.north.click(question, label_ending(question, "7:30 PM"))

    night = await Night(world).stored()
    assert (night.name, night.rounds, night.options.rules, bool(night.league)) == tuple(options.values())
    assert (on_the_clock(night, "America/New_York"), night.wall_time.zone) == ("Fri 19:30", "America/New_York")
    assert f"<t:{night.starts_at:.0f}:F>" in text(Night(world).card)
    assert control_ids(question) == []


async def test_a_server_that_chose_utc_is_not_asked(world, manager):
    assert "No time zone is set" in text(await manager.slash("server"))
    await manager.slash("server", timezone="UTC")
    await world.north.slash("tournament create", starts="Friday 8pm")
    assert on_the_clock(await Night(world).stored(), "UTC") == "Fri 20:00"


async def test_a_reader_is_offered_their_own_countrys_zone(world):
    world.north.set_discord_to("pl")
    await world.north.click(await world.north.slash("tournament create", starts="pt o 8 wieczorem"), "Warszawa, Polska")
    assert on_the_clock(await Night(world).stored(), "Europe/Warsaw") == "Fri 20:00"


@pytest.mark.parametrize("zone", ["UTC+5:30", "America/North_Dakota/New_Salem"])
async def test_what_cannot_be_read_is_chosen_from_selects(world, manager, zone):
    await manager.slash("server", timezone=zone)
    question = await world.north.slash("tournament create", starts="after dinner")
    assert "can't read" in refusal(question)
    assert [len(select.options) for select in selects_of(message(question))] == [25, 24, 4]
    for name, index in (("day", 24), ("hour", 9), ("quarter", 3)):
        (select,) = (each for each in selects_of(message(question)) if each.custom_id.endswith(name))
        await world.north.select(question, f"createat:{name}", select.options[index].value)
    await world.north.click(question, label_ending(question, "9:45 AM"))
    night = await Night(world).stored()
    assert f"{night.wall_time.local:%H:%M}" == "09:45"
    assert 23 * DAY < night.starts_at - world.env.now().timestamp() < 25 * DAY


async def test_neither_reading_need_be_taken(world, manager):
    await manager.slash("server", timezone="UK")
    question = await world.north.slash("tournament create", starts="830")
    assert labels(question)[0] == "In 830 minutes"
    await world.north.click(question, "Another time")
    assert len(selects_of(message(question))) == 3
    await world.north.click(question, "Cancel")
    assert world.sql("SELECT count(*) FROM tournaments") == [(0,)]


async def test_a_reading_that_has_passed_is_asked_for_again(world, manager):
    await manager.slash("server", timezone="UK")
    question = await world.north.slash("tournament create", starts="8:30")
    await world.restart(down_for=DAY // 2)
    await world.north.click(question, labels(question)[0])
    assert "must be in the future" in text(question)


async def test_tomorrow_counts_from_when_it_was_typed(world):
    tomorrow = world.env.now().astimezone(ZoneInfo("Africa/Lagos")).date() + timedelta(days=1)
    question = await world.north.slash("tournament create", starts="tomorrow 23:59")
    await world.restart(down_for=DAY - 600)
    await world.north.select(question, "createat:Europe", "Africa/Lagos")
    assert (await Night(world).stored()).wall_time.local.date() == tomorrow


async def test_a_question_is_answered_once_and_outlasts_a_refusal(world):
    question = await world.north.slash("tournament create", starts="8pm IST")
    before = message(question)
    await world.east.slash("tournament create")
    assert "already has a tournament" in refusal(await world.west.slash("tournament create", starts="8:30"))
    assert "already has a tournament" in refusal(await world.north.click(question, "Kolkata, India"))
    await world.east.do("tournament end")
    await world.north.click(question, "Kolkata, India")
    assert "already been answered" in refusal(await world.north.tap_stale(before, "Kolkata, India"))
    assert world.sql("SELECT zone FROM tournaments ORDER BY id") == [(None,), ("Asia/Kolkata",)]


async def test_a_draft_goes_with_its_author_or_after_a_day(world):
    for member in (world.north, world.east):
        await member.slash("tournament create", starts="8pm")
    await world.north.do("forget")
    assert world.sql("SELECT user_id FROM drafts") == [(world.east.id,)]
    await world.restart(down_for=DAY)
    assert world.sql("SELECT user_id FROM drafts") == []


async def test_a_series_keeps_its_own_time_and_zone_when_the_clocks_change(world, manager):
    night, seen = Night(world), []
    await night.create(starts="2026-03-22 02:30 Warsaw", weekly=True)
    await manager.slash("server", timezone="Tokyo")
    for night.id in (1, 2, 3):
        this_week = await night.stored()
        seen.append(on_the_clock(this_week, "Europe/Warsaw"))
        await world.restart(down_for=this_week.starts_at - world.env.now().timestamp() + DAY)
        await world.restart(down_for=DAY)  # for which it waits, in case its organiser still starts it
    assert seen == ["Sun 02:30", "Sun 03:30", "Sun 02:30"]


async def test_a_servers_zone_is_chosen_when_its_name_is_unclear(world, manager):
    assert "Manage Server" in refusal(await world.north.slash("server", timezone="Spain"))
    question = await manager.slash("server", timezone="Spain")
    assert labels(question) == ["Madrid, Spain", "Canaries, Spain", "Cancel"]
    assert world.sql("SELECT zone FROM servers WHERE zone IS NOT NULL") == []
    await manager.click(question, "Madrid, Spain")
    assert "Madrid, Spain" in text(world.public[-1])
    await manager.select(await manager.slash("server", timezone="Atlantis"), "zone:Asia", "Asia/Tokyo")
    assert world.sql("SELECT zone FROM servers") == [("Asia/Tokyo",)]
