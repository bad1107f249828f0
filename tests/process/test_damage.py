"""The real bot and `doctor` on a SQLite file that they must not use."""

import asyncio
import os
import shutil
from pathlib import Path

import pytest

from tests.process.watching import INTO_THE_TRICKS, assert_nothing_lost
from tests.support.damage import contents, zero_a_page
from tests.support.standin.process import CHECKOUT


@pytest.fixture
def file(database_url):
    return Path(database_url.removeprefix("sqlite:///"))


@pytest.fixture
def refusal(discord, new_bot, file):
    async def refusal(**changes):
        """Returns the one sentence with which both the bot and `doctor` refuse, having touched nothing."""
        bot, doctor = new_bot(**changes), new_bot(**changes)
        before, logins = contents(file), discord.gateway.logins
        assert await asyncio.gather(bot.run(), doctor.run("doctor")) == [1, 1]
        assert (contents(file), discord.gateway.logins) == (before, logins)
        [sentence] = bot.log.splitlines()
        assert f"FIX {sentence}" in doctor.log.splitlines()
        return sentence

    return refusal


async def test_an_empty_file_is_refused(file, refusal):
    file.touch(0o600)
    assert "the file is empty" in await refusal()


async def test_a_sqlite_that_is_too_old_is_refused(file, refusal, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sqlite3; sqlite3.sqlite_version_info = (3, 34, 1)")
    sentence = await refusal(environment={"PYTHONPATH": f"{tmp_path}{os.pathsep}{CHECKOUT}"})
    assert "has SQLite 3.34.1, and the bot needs 3.35 or later" in sentence
    assert not file.exists()


async def test_damage_met_in_play_is_named_once_and_ends_in_the_refusal(discord, bot, new_party, file, refusal):
    party = await new_party(INTO_THE_TRICKS)
    assert await bot.stop() == 0
    await bot.start()
    zero_a_page(file, "standings")  # which the bot has had no reason to read yet
    asking = asyncio.create_task(discord.command(party.people[0], party.channel, "leaderboard"))
    assert await bot.ended() == 1
    assert (await asking).reply is None

    [named] = [line for line in bot.log.splitlines() if "damaged" in line]
    assert "The database failed" not in bot.log
    assert named.rpartition("): ")[2] == (await refusal()).rpartition("): ")[2]


async def test_a_backup_restored_beside_an_old_log_is_not_ruined(bot, new_bot, new_party, file, tmp_path, refusal):
    party = await new_party(INTO_THE_TRICKS)
    assert await new_bot().run("backup", "copy.db") == 0
    await new_party(INTO_THE_TRICKS)
    await bot.kill()
    shutil.copy(tmp_path / "copy.db", file)
    assert f"{file}-wal" in await refusal()

    for suffix in ("-wal", "-shm"):
        Path(f"{file}{suffix}").unlink()
    await bot.start()
    await party.play(3)
    await assert_nothing_lost(bot, party)


async def test_doctor_changes_nothing_after_a_kill_and_the_log_still_opens_whole(bot, new_bot, new_party, file):
    party = await new_party(INTO_THE_TRICKS)
    await bot.kill()
    before, doctor = contents(file), new_bot()
    assert before[f"{file.name}-wal"]
    assert await doctor.run("doctor") == 0, doctor.log
    assert contents(file) == before

    await bot.start()
    await party.play(3)
    await assert_nothing_lost(bot, party)
