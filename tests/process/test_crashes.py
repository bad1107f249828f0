"""The host misbehaves: kills, and going back to a backup."""

import asyncio
import shutil

import pytest

from tests.process.watching import (
    INTO_THE_TRICKS,
    assert_nothing_lost,
    assert_screens_are_current,
    lull,
)
from tests.support.marks import on_both_databases
from tests.support.standin.faults import HANG, Fault
from tests.support.standin.stored import lost, stored_games
from tests.support.standin.waiting import until


@on_both_databases
@pytest.mark.launches_afresh  # a stored fingerprint must not depend on the hash seed
async def test_a_kill_loses_no_move_and_only_stale_screens_are_redrawn(discord, bot, new_party):
    calls = discord.record()
    await until(lambda: len(discord.world.emojis) == 4, "the emojis")
    resting, cut_off, busy = [await new_party(INTO_THE_TRICKS) for _ in range(3)]
    await lull(calls)
    # One table's move is answered, but the kill comes before anyone else is shown it.
    unsent = discord.inject(
        Fault(lambda call: call.action == "edit" and call.channel in cut_off.channels, delay=HANG, status=504)
    )
    mover = cut_off.prompt.user
    await cut_off.play(1)
    playing = asyncio.create_task(busy.play(12))
    await until(lambda: unsent.struck >= 3 and len(busy.acknowledged) > INTO_THE_TRICKS + 3, "more moves")
    await bot.kill()
    unsent.lift()
    await assert_nothing_lost(bot, resting, cut_off, busy)

    calls = discord.record()
    await bot.start()
    await playing
    assert (await cut_off.next_prompt()).move_count == cut_off.acknowledged[-1].number
    await lull(calls)
    redrawn = [call.channel for call in calls if call.message]
    assert [redrawn.count(channel) for channel in resting.channels] == [0] * 4
    assert [redrawn.count(channel) for channel in cut_off.channels if channel is not mover.dm] == [1] * 3
    for party in (resting, cut_off, busy):
        await assert_screens_are_current(party)
    await assert_nothing_lost(bot, resting, cut_off, busy)


async def test_a_backup_of_a_table_at_rest_is_copied_into_place_and_plays_on(
    discord, bot, new_bot, new_party, tmp_path
):
    calls = discord.record()
    party, copy = await new_party(INTO_THE_TRICKS), tmp_path / "copy.db"
    await lull(calls)  # so that the copy takes every message to be current
    kept = list(party.acknowledged)
    assert await new_bot().run("backup", str(copy)) == 0
    await party.play(2)
    await lull(calls)
    assert await bot.stop() == 0

    restored, party.acknowledged = new_bot(database_url=f"sqlite:///{copy}"), kept
    await restored.start()
    await party.play(8)
    await lull(calls)
    await assert_screens_are_current(party)
    await assert_nothing_lost(restored, party)


async def test_a_backup_taken_during_play_restores_and_plays_on(bot, new_bot, new_party, tmp_path):
    party, copy = await new_party(INTO_THE_TRICKS), tmp_path / "copy.db"
    before_the_backup = list(party.acknowledged)
    backup = asyncio.create_task(new_bot().run("backup", str(copy)))
    for _ in range(100):
        await party.play(1)
        if (await asyncio.wait([backup], timeout=0.05))[0]:
            break
    assert await backup == 0
    await party.play(2)  # so that the screens are ahead of the copy
    assert await bot.stop() == 0

    restored = new_bot(database_url=f"sqlite:///{shutil.copy(copy, tmp_path / 'restored.db')}")
    games = await stored_games(restored.database)
    kept = games[party.game_id].replayed().move_count
    assert lost(before_the_backup, games) == []
    assert kept < party.acknowledged[-1].number
    party.acknowledged = [move for move in party.acknowledged if move.number <= kept]

    await restored.start()
    await party.play(8)
    assert party.acknowledged[-1].number > kept + 3
    await assert_nothing_lost(restored, party)
