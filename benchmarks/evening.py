"""A bad evening, from start to finish: `python -m benchmarks.evening`.

Three people play a whole casual game while 60 more, in the same server and all new to the bot, play a card night.
The stand-in enforces Discord's limits, the reported ones on DMs and follow-ups included. It tells the bot to wait for
a thread, and later bans its address for a while. Halfway through, the bot is killed, and a standby takes over.
Exits with 1 if anything is lost or unfinished, or the bot ignores a wait or meets a limit that it should keep to.
"""

import asyncio
import sys
import time
from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.figures import show
from benchmarks.soak.tournaments import audit
from tests.support.postgres import scratch_database
from tests.support.standin.faults import Fault
from tests.support.standin.model import Call
from tests.support.standin.night import Night
from tests.support.standin.party import Party
from tests.support.standin.process import Bot
from tests.support.standin.server import LATENCY, StandIn
from tests.support.standin.stored import lost, stored_games
from tests.support.standin.waiting import until

# In seconds.
THREAD_WAIT, BAN = 40, 20
ON_THEIR_WAY = 1  # requests that left before the bot could have heard of the ban
PATIENCE = 180

MOVES_A_PERSON = 50  # in a round of three deals


async def make_trouble(active: Bot, night: Night) -> tuple[float, float]:
    """Bans the bot, and then kills it halfway. Returns when the ban began, and how long the takeover took."""
    discord, moves = active.discord, MOVES_A_PERSON * len(night.people)
    await until(lambda: len(night.acknowledged) > moves / 4, "a quarter of the night", 10 * PATIENCE)
    banned_at = time.monotonic()
    discord.ban(BAN)
    await until(lambda: len(night.acknowledged) > moves / 2, "half of the night", 10 * PATIENCE)
    logins, killed_at = discord.gateway.logins, time.monotonic()
    await active.kill()
    await until(lambda: discord.gateway.logins > logins, "the standby to take over", PATIENCE)
    return banned_at, time.monotonic() - killed_at


def breaches(calls: list[Call], banned_at: float) -> dict[str, int]:
    threads = [call for call in calls if call.action == "open_thread"]
    told_at = next(call.arrived_at for call in threads if call.status == 429)
    in_ban = [call.arrived_at for call in calls if banned_at < call.arrived_at < banned_at + BAN]
    return {
        "Threads asked for during the wait": sum(0 < call.arrived_at - told_at < THREAD_WAIT for call in threads),
        "Requests made during the ban": sum(arrived_at > in_ban[0] + ON_THEIR_WAY for arrived_at in in_ban),
        "Follow-ups over the limit": sum(
            call.action == "follow_up" and call.status == 429 and call.arrived_at not in in_ban for call in calls
        ),
        "429s from the global limit": sum(call.over_global_limit for call in calls),
    }


async def run(folder: Path, people: int, postgres: str | None) -> list[str]:
    """Returns what went wrong."""
    async with (
        scratch_database(postgres) if postgres else nullcontext("") as url,
        StandIn(latency=LATENCY, limits=True) as discord,
        Bot(discord, folder, url, warm_up=False) as active,
        Bot(discord, folder, url, warm_up=False) as standby,
    ):
        await active.start()
        standby.spawn()
        calls, night = discord.record(), Night(discord, Random(358), people, patience=PATIENCE)
        party = Party(discord, Random(0), night.channel.guild_id, patience=PATIENCE)
        late_table = Fault(lambda call: call.action == "open_thread" and len(night.channel.threads) == 1, times=1)
        late_table.status, late_table.retry_after = 429, THREAD_WAIT
        discord.inject(late_table)
        await night.create(rounds=1)
        await asyncio.gather(party.start(), *map(night.sign_up, night.people))
        await night.start()
        (banned_at, takeover), *_ = await asyncio.gather(make_trouble(active, night), night.play(), party.play())
        await standby.stop()
        games = await stored_games(standby.database)
        failures = [*active.errors, *standby.errors, *await audit(standby.database, [night])]

    acknowledged = [*night.acknowledged, *party.acknowledged]
    counts = breaches(calls, banned_at) | {
        "Times quarantined": int(discord.rest.limits.quarantined),
        "Acknowledged moves lost": len(lost(acknowledged, games)),
        "Players timed out": sum(move.maker == "timeout" for game in games.values() for move in game.moves),
        "Games unfinished": sum(game.row.status != "finished" for game in games.values()),
        "Threads left empty": sum(not thread.messages for thread in night.channel.threads),
    }
    show("Games; moves acknowledged", f"{len(games)}; {len(acknowledged):,}")
    show("From the kill to the standby's login", f"{takeover:.1f} s")
    for action, name in (("open_dm", "DMs opened"), ("follow_up", "Follow-ups")):
        show(name, sum(call.action == action for call in calls))
    for name, count in counts.items():
        show(name, count)
    return failures + [f"{name}: {count}" for name, count in counts.items() if count]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=60)
    parser.add_argument("--postgres", metavar="URL", help="a server on which a database may be created")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        failures = asyncio.run(run(Path(folder), options.people, options.postgres))
    print("\n".join(f"FAILED {each}" for each in failures) or "Everything was played to the end.")
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
