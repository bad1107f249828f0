"""The bot keeps to the limits that Discord states, the waits that it asks for, and the limits that are reported."""

import asyncio
import time
from random import Random

import pytest

from tests.support.standin.faults import Fault
from tests.support.standin.model import CREATE_THREADS
from tests.support.standin.night import Night
from tests.support.standin.party import Party
from tests.support.standin.prompts import accepted
from tests.support.standin.stored import stored_games
from tests.support.standin.waiting import until

# Any wait of over a second is then a long one, which outlasts the timeout as 280 s does the real one.
IMPATIENT = {"bot.delivery.api.direct_http.REQUEST_TIMEOUT": 1, "bot.delivery.api.transport.LONGEST_INLINE_WAIT": 0.5}
TOO_OLD = {"status": 429, "code": 30046, "retry_after": 3000}


def named(calls, action):
    return [call for call in calls if call.action == action]


def public_text(channel):
    return "\n".join(message.text for message in channel.messages.values() if not message.only_for)


async def begun(discord, people):
    night = Night(discord, Random(358), people)
    await night.create(rounds=1)
    await asyncio.gather(*map(night.sign_up, night.people))
    card = night.offering("begin")[-1]
    await discord.tap(night.people[0], card, card.offering("begin")[0])
    return night


async def test_ten_dms_are_opened_at_once_and_everyone_else_plays_in_the_channel(discord, new_bot, new_party):
    calls = discord.record()
    await new_bot(quick=False).start()
    parties = await asyncio.gather(*(new_party(3) for _ in range(5)))
    assert len(named(calls, "open_dm")) == 10
    assert sum(bool(user.dm.messages) for party in parties for user in party.people) == 10
    assert [len(party.acknowledged) for party in parties] == [3] * 5


@pytest.mark.parametrize(("code", "advice"), [(40003, "no other program uses its token"), (20026, "Appeal")])
async def test_a_warning_about_dms_stops_them_everywhere_for_a_while(discord, new_bot, new_party, code, advice):
    bot = new_bot(shortened={"bot.delivery.api.dms.PAUSE_AFTER_WARNING": 4})
    await bot.start()
    discord.inject(Fault(lambda call: call.action == "open_dm", times=1, status=400, code=code))
    await new_party(computers=2)
    warned_at, calls = time.monotonic(), discord.record()
    await new_party(1)
    assert [call for call in named(calls, "open_dm") if call.arrived_at < warned_at + 3] == []
    assert bot.log.count(advice) == 1
    await asyncio.sleep(warned_at + 4 - time.monotonic())
    assert (await new_party()).prompt.message.channel.guild_id is None


async def test_a_wait_for_a_thread_is_obeyed_explained_and_costs_the_table_no_time(discord, new_bot):
    """The wait is longer than the whole round."""
    short_round = {f"bot.tables.tournaments.rounds.{name}": 5 for name in ("LONGEST_ROUND", "SHORTEST_ROUND")}
    bot = new_bot(shortened=IMPATIENT | short_round | {"bot.tables.tournaments.live.LOOK_EVERY": 0.5})
    await bot.start()
    calls = discord.record()
    discord.inject(Fault(lambda call: call.action == "open_thread", times=1, status=429, retry_after=6))
    night = await begun(discord, 4)
    await until(lambda: "Discord has asked me to wait" in public_text(night.channel), "the reason")
    await until(lambda: [bool(thread.messages) for thread in night.channel.threads] == [True] * 2, "both tables")
    refused, *later = named(calls, "open_thread")
    assert [call.arrived_at - refused.arrived_at >= 6 for call in later] == [True] * 2
    await until(lambda: "asked me to wait" not in public_text(night.channel), "the reason to go")
    assert [game.row.played_out for game in (await stored_games(bot.database)).values()] == [False] * 2


async def test_a_success_that_empties_its_bucket_is_a_success(discord, new_bot):
    discord.rest.limits.enforced, discord.rest.limits.threads = True, (1, 4)
    await new_bot(shortened=IMPATIENT).start()
    calls = discord.record()
    night = await begun(discord, 4)
    await until(lambda: night.channel.threads and night.channel.threads[0].messages, "the first table")
    assert len(night.channel.threads) == 1
    await until(lambda: [bool(thread.messages) for thread in night.channel.threads] == [True] * 2, "both tables")
    assert [call.status for call in named(calls, "open_thread")] == [200, 200]


async def test_requests_that_share_a_limit_wait_for_each_others_answers(discord, new_bot):
    discord.rest.limits.enforced, discord.rest.limits.threads, discord.rest.latency = True, (1, 0.5), 0.1
    await new_bot().start()
    people, channel, calls = [discord.world.new_user() for _ in range(3)], discord.world.new_channel(), discord.record()
    channel.permissions |= CREATE_THREADS
    await asyncio.gather(*(discord.command(user, channel, "sergeant start", pace="relaxed") for user in people))
    await until(lambda: len(channel.threads) == 3, "three threads")
    assert [call.status for call in named(calls, "open_thread")] == [200] * 3


async def test_a_channels_sends_edits_and_deletions_keep_to_their_one_limit(discord, bot, new_party):
    party, calls = await new_party(), discord.record()
    for user in party.people:  # so that each turn has an alert, which is deleted afterwards
        settings = (await discord.command(user, party.channel, "sergeant settings")).original
        await discord.tap(user, settings, "sm:prefer:alerts", "always")
    for user in party.people:
        await discord.command(user, party.channel, "sergeant hand")
    discord.rest.limits.enforced, discord.rest.latency = True, 0.1
    await party.play(20)
    assert {"send", "edit", "delete"} <= {call.action for call in calls if call.channel is party.channel}
    assert [call.action for call in calls if call.status == 429] == []


async def test_threads_that_never_open_rank_nobody(discord, new_bot):
    short = {"bot.tables.tournaments.rounds.LONGEST_ROUND": 1, "bot.tables.tournaments.live.RETRY": 0.3}
    await new_bot(shortened=short).start()
    discord.inject(Fault(lambda call: call.action == "open_thread", status=503))
    night = await begun(discord, 4)
    await until(lambda: "could not open threads" in public_text(night.channel), "the ending")
    assert "**1.**" not in public_text(night.channel)


async def test_someone_who_asks_for_a_thread_is_told_of_the_wait_and_discord_is_asked_once(discord, bot):
    user, channel, calls = discord.world.new_user(), discord.world.new_channel(), discord.record()
    channel.permissions |= CREATE_THREADS
    discord.inject(Fault(lambda call: call.action == "open_thread", status=429, retry_after=280))
    for _ in range(2):
        answer = await discord.command(user, channel, "sergeant start", pace="relaxed")
        assert "Discord has asked me to wait" in answer.reply
    assert len(named(calls, "open_thread")) == 1


async def test_a_long_wait_for_an_edit_is_obeyed(discord, new_bot, new_party):
    await new_bot(shortened=IMPATIENT).start()
    party, calls = await new_party(), discord.record()

    def edits_the_board(call):
        return call.action == "edit" and call.counted and call.channel is party.channel

    limit = discord.inject(Fault(edits_the_board, times=1, status=429, retry_after=4))
    await party.play(4)
    await until(lambda: limit.struck and len(list(filter(edits_the_board, calls))) > 1, "the next edit")
    refused, following, *_ = (call for call in calls if edits_the_board(call))
    assert following.arrived_at - refused.arrived_at >= 4


async def test_a_board_that_is_too_old_to_edit_is_posted_afresh_without_waiting(discord, bot, new_party):
    party = await new_party()
    old = party.board
    discord.inject(Fault(lambda call: call.message_id == str(old.id) and call.action == "edit", **TOO_OLD))
    await party.play(1)
    await until(lambda: old.deleted and party.board, "a new board", 5)


async def test_sixty_sign_ups_need_no_follow_up_even_when_they_are_slow(discord, bot):
    night = Night(discord, Random(358), 60)
    await night.create()
    calls = discord.record()
    with bot.database_locked():
        signing_up = asyncio.gather(*map(night.sign_up, night.people))
        await until(lambda: len(named(calls, "respond")) == 60, "every tap to be deferred")
    await signing_up
    await until(lambda: "Signed up (60)" in public_text(night.channel), "the full list")
    assert named(calls, "follow_up") == []
    assert all("sm:learn" in each.controls for each in night.channel.messages.values() if each.only_for)


async def test_a_follow_up_that_fails_is_not_apologised_for_with_another(discord, bot):
    host, guest, channel = discord.world.new_user(), discord.world.new_user(), discord.world.new_channel()
    failing = discord.inject(Fault(lambda call: call.action == "follow_up", status=403, code=50013))
    await discord.command(host, channel, "sergeant start", invite=guest)
    await until(lambda: "could not be answered" in bot.log, "the invitation to fail")
    await asyncio.sleep(0.5)
    assert failing.struck == 1


async def test_a_ban_holds_every_request_and_stops_the_clocks(discord, new_bot, new_party):
    bot = new_bot(shortened={"bot.tables.rules.clock.LIVE_MOVE": 2.5, "bot.tables.rules.clock.LEAST_LEFT": 5})
    await bot.start()
    party, other = await new_party(), Party(discord, Random(0))
    await asyncio.sleep(0.5)
    calls = discord.record()
    discord.ban(7)
    ban_ends = time.monotonic() + 8
    await discord.command(other.people[0], other.channel, "sergeant rules")  # which meets the ban
    refused = len(calls)
    await discord.command(other.people[0], other.channel, "sergeant start")
    assert [call.status for call in calls] == [429] * refused
    assert bot.log.count("banned this IP address for 7 s") == 1
    await asyncio.sleep(ban_ends - time.monotonic())
    assert all(map(accepted, await party.play(1)))
    (game,) = (await stored_games(bot.database)).values()
    assert [move.maker for move in game.moves] == ["automatic", "person"]


async def test_a_ban_at_login_is_sat_out(discord, new_bot, new_party):
    calls, bot = discord.record(), new_bot()
    discord.inject(Fault(lambda call: True, times=1, status=429, retry_after=2, is_ban=True))
    await bot.start()
    assert "banned this IP address" in bot.log
    assert (calls[0].status, calls[1].arrived_at - calls[0].arrived_at >= 2) == (429, True)
    assert await new_party(1)


async def test_a_lesson_whose_picture_is_refused_comes_as_text(discord, bot):
    user, channel = discord.world.new_user(), discord.world.new_channel()
    discord.inject(Fault(lambda call: bool(call.files), status=400, code=50035))
    lesson = (await discord.command(user, channel, "sergeant learn")).original
    assert not lesson.has_picture
    assert "Lesson 1" in lesson.text
    assert "♠" in lesson.text or "sm_spades" in lesson.text
    assert (await discord.tap(user, lesson, lesson.offering("move")[0])).in_place


async def test_a_slow_upload_does_not_miss_the_three_seconds(discord, bot):
    user, channel = discord.world.new_user(), discord.world.new_channel()
    discord.rest.upload_seconds = 3.2
    answer = await discord.command(user, channel, "sergeant learn")
    assert answer.wait < 3
    assert answer.original.has_picture
    assert answer.original.only_for is user


async def test_a_game_goes_on_under_a_new_application(discord, bot, new_party):
    party = await new_party(5)
    old_board = party.board
    await bot.stop()
    discord.world.replace_application()
    await bot.start()
    await until(lambda: party.board is not old_board, "a new board")
    await until(lambda: all(user.dm.messages for user in party.people), "new DMs")
    assert all(map(accepted, await party.play(6)))
    assert (await stored_games(bot.database))[party.game_id].row.status == "playing"
