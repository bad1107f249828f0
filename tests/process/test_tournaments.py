"""A tournament through kills, and a takeover."""

import asyncio
from random import Random

from benchmarks.soak.tournaments import audit
from tests.support.marks import on_both_databases
from tests.support.standin.faults import Fault
from tests.support.standin.night import Night
from tests.support.standin.process import SHORT_LEASE
from tests.support.standin.waiting import until

SHORT = {"bot.tables.tournaments.live.RETRY": 1, "bot.tables.tournaments.live.LOOK_EVERY": 1}


@on_both_databases
async def test_kills_lose_no_sign_up_and_seat_no_round_twice(discord, new_bot):
    bot, night = new_bot(shortened=SHORT | SHORT_LEASE), Night(discord, Random(358), 4)
    await bot.start()
    await night.create(rounds=2)

    async def kill_when(found, what):
        await until(found, what, 60)
        await bot.kill()
        await bot.start()

    await asyncio.gather(kill_when(lambda: night.signed_up, "a sign-up"), *map(night.sign_up, night.people))
    # In each round, Discord makes the second table's thread, and the bot dies before it hears so. It is still used.
    unheard = discord.inject(
        Fault(
            lambda call: call.action == "open_thread" and len(night.channel.threads) in (1, 3), lands=True, status=503
        )
    )
    await night.start()
    playing = asyncio.create_task(night.play())
    for strikes in (1, 2):
        await kill_when(lambda strikes=strikes: unheard.struck >= strikes, "a round to be half seated")
    await playing
    assert [bool(thread.messages) for thread in night.channel.threads] == [True] * 4
    assert await audit(bot.database, [night]) == []


@on_both_databases
async def test_a_standby_takes_over_a_tournament_and_nothing_is_doubled(discord, new_bot):
    first, second = new_bot(), new_bot()
    await first.start()
    await second.stand_by()
    night = Night(discord, Random(358), 4)
    await night.create(rounds=2, weekly=True)
    await asyncio.gather(*map(night.sign_up, night.people))
    await night.start()
    playing = asyncio.create_task(night.play())
    await until(lambda: len(night.acknowledged) > 20, "the first round to be under way")
    await second.take_over(first.stop())
    await playing
    await until(lambda: night.offering("begin"), "next week's card")
    await asyncio.sleep(1)
    assert [len(night.offering(verb)) for verb in ("another", "begin")] == [1, 1]
    assert len(night.channel.threads) == 4
    assert await audit(first.database, [night]) == []
