"""The gateway goes away and comes back. The bot's waits are cut to about a fiftieth."""

import pytest

from bot import gateway
from bot.gateway import DAY, LoginAllowance
from tests.support.standin.gateway import Outage
from tests.support.standin.prompts import accepted
from tests.support.standin.stored import stored_games
from tests.support.standin.waiting import until

QUICK = {
    "bot.gateway.LONGEST_RETRY": 0.1,
    "bot.gateway.CONNECT_TIMEOUT": 0.3,
    "bot.gateway.LOGIN_INTERVAL": 0.05,
    "bot.gateway.HEARTBEAT_TIMEOUT": 1,
}


def test_the_waits_come_to_under_thirty_seconds():
    assert gateway.CONNECT_TIMEOUT + gateway.LONGEST_RETRY + gateway.LOGIN_INTERVAL < 30
    assert gateway.SILENCE_BEFORE_PROBE * 1.5 + gateway.HEARTBEAT_TIMEOUT + gateway.LOGIN_INTERVAL < 30


async def test_the_wait_to_reconnect_does_not_grow_with_the_outage(discord, new_bot, new_party):
    await new_bot(shortened=QUICK).start()
    party = await new_party()
    for outage, attempts in {Outage.REFUSES: 12, Outage.HANGS: 2, Outage.HANGS_UP: 3, Outage.DROPS_LOGINS: 3}.items():
        discord.gateway.attempts = 0
        await discord.gateway.go_down(outage)
        await until(lambda n=attempts: discord.gateway.attempts >= n, f"attempts while it {outage.name}")
        discord.gateway.outage = None
        assert accepted((await party.play(1))[-1])


async def test_no_clock_runs_out_on_a_connection_that_has_died_in_silence(discord, new_bot, new_party):
    bot = new_bot(shortened=QUICK | {"bot.tables.rules.clock.LIVE_MOVE": 1, "bot.tables.rules.clock.LEAST_LEFT": 2})
    await bot.start()
    party = await new_party()
    discord.gateway.fall_silent()
    await until(lambda: discord.gateway.connections, "the bot to notice, and come back")
    assert accepted((await party.play(1))[-1])
    assert (await stored_games(bot.database))[party.game_id].moves[1].maker == "person"


async def test_a_bot_with_few_logins_left_waits_for_its_turn(discord, new_bot):
    discord.gateway.logins = 900
    bot = new_bot()
    bot.spawn()
    await until(lambda: "Few logins are left" in bot.log, "the warning")
    assert await bot.stop() == 0
    assert discord.gateway.attempts == 0


@pytest.mark.parametrize("restarts", [False, True])
def test_a_gateway_that_drops_every_login_cannot_use_up_the_days_allowance(restarts):
    now, logins, fewest = 0, LoginAllowance(1000, 1000, DAY, 0), 1000
    while now < 3 * DAY:
        now = max(now + 5, logins.next_login())
        logins.spend(now)
        fewest = min(fewest, logins.remaining)
        if restarts:
            logins = LoginAllowance(1000, logins.remaining, logins.resets_at, now + 1)
    assert 0 < gateway.SPARE_LOGINS <= fewest < 100
