"""The ways in which Discord is stricter than a simulator, on a stand-in that enforces them."""

import asyncio

import pytest

from tests.support.standin.faults import HANG, Fault
from tests.support.standin.model import USUAL_PERMISSIONS
from tests.support.standin.prompts import accepted
from tests.support.standin.waiting import until
from tests.support.strictness import CONNECT, PRIVATE_THREAD, VOICE


async def test_three_people_play_a_whole_game_and_no_request_is_refused(discord, new_bot, new_party):
    calls = discord.record()
    await new_bot().start()
    party = await new_party()
    settings = (await discord.command(party.people[0], party.channel, "sergeant settings")).original
    await discord.tap(party.people[0], settings, "sm:prefer:alerts", "always")
    assert all(tap.reply for tap in await party.play())
    assert party.over
    assert [call for call in calls if call.status >= 400 or call.blank_push] == []
    assert any(call.action == "send" and call.body.get("content") for call in calls), "nobody was alerted"
    assert any(call.action == "edit" and call.files for call in calls), "no edit had a picture"
    assert [discord.offers("leaderboard", each) for each in party.channels[:2]] == [True, False]
    assert discord.offers("sergeant", party.people[0].dm)


async def test_a_global_429_that_outlasts_the_time_limit_blocks_nothing_afterwards(discord, new_bot, new_party):
    await new_bot(shortened={"bot.delivery.api.direct_http.REQUEST_TIMEOUT": 0.3}).start()
    party = await new_party()
    limit = discord.inject(Fault(lambda call: call.counted, times=1, status=429, is_global=True, retry_after=1))
    assert all(map(accepted, (await party.play(3))[-1:]))
    assert limit.struck
    assert await new_party(1)


async def test_a_channel_that_would_shut_the_bot_out_is_refused_with_the_cure(discord, bot):
    user, thread, voice = discord.world.new_user(), discord.world.new_channel(), discord.world.new_channel()
    thread.type, voice.type = PRIVATE_THREAD, VOICE
    assert "Mention me" in (await discord.command(user, thread, "sergeant start", computers=2)).reply
    assert "permissions: Connect" in (await discord.command(user, voice, "sergeant start", computers=2)).reply
    thread.has_bot, voice.permissions = True, USUAL_PERMISSIONS | CONNECT
    for channel in (thread, voice):
        await discord.command(user, channel, "sergeant start", computers=2)
        await until(lambda c=channel: any(m.offering("hand") for m in c.messages.values()), "a board")


@pytest.mark.parametrize("trouble", [{"delay": HANG}, {"status": 400, "code": 30034}, {"status": 503, "times": 1}])
async def test_a_slow_or_refused_sync_does_not_hold_up_the_start(discord, new_bot, new_party, trouble):
    sync = discord.inject(Fault(lambda call: call.action == "sync_commands", **trouble))
    bot = new_bot(shortened={"bot.client.SYNC_AGAIN": 0.1})
    await bot.start()
    await new_party(1)
    assert sync.struck == 1
    if "times" in trouble:
        await until(lambda: discord.world.commands, "a second try")
    else:
        assert discord.world.commands == []
    assert await bot.stop() == 0


@pytest.mark.parametrize("deleted_yet", [True, False])
async def test_a_tap_on_a_replaced_panel_is_answered_and_the_live_one_stays(discord, bot, new_party, deleted_yet):
    party = await new_party()
    user, old = party.prompt.user, party.prompt.message
    button = old.offering("move")[0]
    deletion = discord.inject(Fault(lambda call: call.action == "delete", delay=0 if deleted_yet else HANG))
    live = (await discord.command(user, user.dm, "sergeant hand")).original
    await until(lambda: old.deleted if deleted_yet else deletion.struck, "the deletion")
    tap = await discord.tap(user, old, button)
    assert f"/{live.id})" in tap.reply
    deletion.lift()
    await until(lambda: old.deleted and button not in live.controls, "the live panel to show the move")
    assert not live.deleted


async def test_a_twin_that_a_kill_left_takes_over_only_by_answering(discord, new_bot, new_party):
    bot = new_bot(quick=False)  # so that the kill comes before the twin is recorded
    await bot.start()
    party = await new_party()
    user, old = party.prompt.user, party.prompt.message
    await bot.stop()  # so that its record of the panel is saved
    await bot.start()
    deletion = discord.inject(Fault(lambda call: call.action == "delete", times=1, delay=HANG, status=504))
    twin = (await discord.command(user, user.dm, "sergeant hand")).original
    await until(lambda: deletion.struck, "the deletion")
    await bot.kill()
    await bot.start()
    button = twin.offering("move")[0]
    with_picture_and_without = 2
    refused = Fault(lambda call: call.action == "respond", times=with_picture_and_without, status=400, code=50035)
    discord.inject(refused)
    assert "saved" in (await discord.tap(user, twin, button)).reply
    await until(lambda: refused.struck and button not in old.controls, "the recorded panel to show the move")
    assert not old.deleted
    assert (await discord.tap(user, twin, button)).in_place
    await until(lambda: old.deleted, "the older twin to go")
    assert not twin.deleted


@pytest.mark.parametrize("delay", [0.5, HANG], ids=["slow", "hung"])
async def test_sigterm_with_a_tap_in_flight_logs_no_traceback(discord, bot, new_party, delay):
    party = await new_party()
    with bot.database_locked():
        tap = asyncio.create_task(party.play(1))
        await asyncio.sleep(0.3)
        discord.inject(Fault(lambda call: call.action == "respond", delay=delay))
        stopping = asyncio.create_task(bot.stop())
        await asyncio.sleep(0.3)
    assert await stopping == 0
    assert "Traceback" not in bot.log
    assert accepted((await tap)[0]) == (delay < HANG)
