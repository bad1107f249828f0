"""A host's first minutes: starting, stopping and the doctor."""

import asyncio

import pytest

from tests.process.watching import assert_nothing_lost
from tests.support.standin.waiting import until

WRONG_TOKEN = {"DISCORD_TOKEN": "not-the-token"}


def findings_to_fix(bot):
    return [line for line in bot.log.splitlines() if line.startswith("FIX")]


@pytest.mark.launches_afresh
async def test_a_first_start_sets_everything_up_as_the_doctor_then_confirms(discord, new_bot, new_party, tmp_path):
    bot, before, after = (new_bot(database_url="", quick=False) for _ in range(3))
    assert await before.run("doctor") == 1
    [finding] = findings_to_fix(before)
    assert "not synced" in finding
    assert not (tmp_path / "data").exists()
    assert discord.world.commands == []

    await bot.start()
    invite = f"oauth2/authorize?client_id={discord.world.bot.id}"
    assert (tmp_path / "data" / "sergeant-major.db").is_file()
    await until(lambda: discord.world.commands, "the sync")
    assert {command["name"] for command in discord.world.commands} == {"sergeant", "leaderboard", "tournament"}
    assert invite in bot.log

    status, party = await asyncio.gather(after.run("doctor"), new_party(moves=3))
    assert (status, findings_to_fix(after)) == (0, [])
    assert invite in after.log
    assert discord.gateway.logins == 1

    assert await bot.stop() == 0
    await assert_nothing_lost(bot, party)


async def test_a_rejected_token_gives_one_sentence(discord, new_bot):
    bot, doctor = new_bot(environment=WRONG_TOKEN), new_bot(environment=WRONG_TOKEN, database_url="")
    assert await asyncio.gather(bot.run(), doctor.run("doctor")) == [1, 1]

    [sentence] = [line for line in bot.log.splitlines() if " INFO " not in line]
    assert "rejected DISCORD_TOKEN" in sentence
    assert findings_to_fix(doctor) == [f"FIX {sentence}"]
    assert WRONG_TOKEN["DISCORD_TOKEN"] not in bot.log + doctor.log
    assert discord.gateway.logins == 0


async def test_the_doctor_finds_an_endpoint_url(discord, new_bot):
    discord.world.application["interactions_endpoint_url"] = "http://127.0.0.1/interactions"
    doctor = new_bot()
    assert await doctor.run("doctor") == 1
    assert any("Interactions Endpoint URL" in finding for finding in findings_to_fix(doctor))


async def test_sigterm_ends_a_bot_that_is_still_compiling(new_bot, tmp_path):
    cache = tmp_path / "numba"
    bot = new_bot(warm_up=True, environment={"NUMBA_CACHE_DIR": str(cache)})
    await bot.start()
    await until(cache.exists, "the compiler to start", 60)
    assert await bot.stop() == 0
    assert not list(cache.rglob("*play_out*.nbi")), "the last function had been compiled already"
