"""Gives the bot twice the load that it can serve: `python -m benchmarks.overload --check`.

Tables of three people move every 6 s, as in the load benchmark, on a 30 s clock. Once they are all playing, the bot's
process is starved of CPU for 60 s, the way a host's quota does it: it is stopped for part of every tenth of a second.
Its share is adjusted so that it serves a little under half the moves that it did. Then it gets the whole core back.
"""

import asyncio
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

import psutil

from benchmarks.figures import percentile, show, spread
from benchmarks.load import PACE, TABLES_A_SECOND
from tests.support.standin.model import Call, Interaction
from tests.support.standin.party import Party
from tests.support.standin.process import Bot
from tests.support.standin.prompts import accepted
from tests.support.standin.seeding import seated_parties
from tests.support.standin.server import LATENCY, StandIn
from tests.support.standin.stored import lost, stored_games
from tests.support.standin.waiting import until

# In seconds.
CLOCK = 30
QUOTA_PERIOD = 0.1
BEFORE, RECOVERY, AFTER = 15, 15, 30  # measured before the starving; allowed after it; and then measured
NORMAL_ANSWER = 0.25  # at the 99th percentile; or twice what it was before, if that is more

LEAST_SERVED, MOST_SERVED = 0.3, 0.5  # of the usual moves, while it is starved


@dataclass
class Run:
    """Times are `time.monotonic()`."""

    taps: list[Interaction] = field(default_factory=list)
    moves_at: list[float] = field(default_factory=list)  # when each was acknowledged
    dead_token_requests: int = 0

    def observe(self, call: Call) -> None:
        self.dead_token_requests += not call.counted and call.status in (401, 404)

    def waits(self, start: float, end: float) -> list[float]:
        return [tap.wait for tap in self.taps if start <= tap.made_at < end]

    def pace(self, start: float, end: float) -> float:
        return sum(start <= made < end for made in self.moves_at) / (end - start)


@dataclass
class Quota:
    share: float  # of one core


@contextmanager
def starved(process: psutil.Process, quota: Quota) -> Iterator[None]:
    def enforce() -> None:
        while not over.wait(QUOTA_PERIOD * quota.share):
            process.suspend()
            time.sleep(QUOTA_PERIOD * (1 - quota.share))
            process.resume()

    over, enforcer = Event(), Thread(target=enforce)
    enforcer.start()
    try:
        yield
    finally:
        over.set()
        enforcer.join()


async def keep_playing(party: Party, run: Run, wait: float) -> None:
    await asyncio.sleep(wait)
    while prompt := await party.next_prompt():
        due = time.monotonic() + PACE * party.rng.uniform(0.5, 1.5)
        taps = await party.move(prompt)
        run.taps += taps
        if taps and accepted(taps[-1]):
            run.moves_at.append(time.monotonic())
        await asyncio.sleep(due - time.monotonic())


async def starve(bot: Bot, run: Run, quota: Quota, usual_pace: float, seconds: float) -> str | None:
    """Starves the bot for that long, and returns what it says to someone who then asks for a new game."""
    discord, ends = bot.discord, time.monotonic() + seconds
    with starved(bot.process, quota):
        while time.monotonic() < ends - 5:
            await asyncio.sleep(3)
            served = run.pace(time.monotonic() - 3, time.monotonic()) / usual_pace
            if served > MOST_SERVED:
                quota.share *= 0.8
            elif served < LEAST_SERVED:
                quota.share /= 0.9
        newcomer = discord.command(discord.world.new_user(), discord.world.new_channel(), "sergeant start")
        asking = asyncio.create_task(newcomer)
        await asyncio.sleep(ends - time.monotonic())
    return (await asking).reply


async def measure(folder: Path, tables: int, seconds: float) -> list[str]:
    """Returns the targets that were missed."""
    clock = {"bot.tables.rules.clock.LIVE_MOVE": CLOCK}
    async with StandIn(latency=LATENCY, limits=True) as discord, Bot(discord, folder, shortened=clock) as bot:
        await bot.start()
        await bot.quiet()  # so that the search is compiled and cached first
        await bot.stop()
        parties, run = await seated_parties(discord, bot.database, tables), Run()
        discord.rest.observers.append(run.observe)
        await bot.start()
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(keep_playing(p, run, n / TABLES_A_SECOND)) for n, p in enumerate(parties)]
            await until(lambda: all(len(p.acknowledged) >= 2 for p in parties), "every table to begin", 120 + tables)
            cpu = bot.cpu_seconds
            await asyncio.sleep(BEFORE)
            began, quota = time.monotonic(), Quota((bot.cpu_seconds - cpu) / BEFORE / 2)
            usual_pace = run.pace(began - BEFORE, began)
            told = await starve(bot, run, quota, usual_pace, seconds)
            ended = time.monotonic()
            await asyncio.sleep(RECOVERY + AFTER)
            for task in playing:
                task.cancel()
        await bot.stop()
        games = await stored_games(bot.database)

    before, after = run.waits(began - BEFORE, began), run.waits(ended + RECOVERY, ended + RECOVERY + AFTER)
    acknowledged = [move for party in parties for move in party.acknowledged]
    last_made = {party.game_id: party.acknowledged[-1].number for party in parties}
    counts = {
        "Acknowledged moves lost": len(lost(acknowledged, games)),
        "Players timed out": sum(move.maker == "timeout" for game in games.values() for move in game.moves),
        "Tables left more than a trick behind the store": sum(
            len(games[game_id].moves) - number > 5 for game_id, number in last_made.items()
        ),
        "Database failures logged": bot.log.count("The database failed"),
        "Errors logged": len(bot.errors),
    }
    starved_pace = run.pace(began + seconds / 2, ended)
    show("Moves a second: before; starved, in its second half", f"{usual_pace:.0f}; {starved_pace:.0f}")
    show("The bot's share of a core, at the end", f"{quota.share:.0%}")
    show("Tap to answer, before", spread(before))
    show("Tap to answer, starved", spread(run.waits(began, ended)))
    show(f"Tap to answer, from {RECOVERY} s after", spread(after))
    show("Taps that were never answered", sum(tap.answered_at is None for tap in run.taps))
    show("Requests spent on dead tokens", run.dead_token_requests)
    show("A new game was told", (told or "nothing").partition("\n")[0])
    for name, count in counts.items():
        show(name, count)

    missed = [f"{name}: {count}" for name, count in counts.items() if count]
    if starved_pace > 0.55 * usual_pace:
        missed.append("The bot was not overloaded twice over, so this run shows nothing")
    if "busy" not in (told or ""):
        missed.append("A new game was not turned away")
    if percentile(after, 99) > max(NORMAL_ANSWER, 2 * percentile(before, 99)):
        missed.append(f"Answers were not back to normal {RECOVERY} s after the end")
    return missed


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=300)
    parser.add_argument("--seconds", type=float, default=60, help="how long to starve the bot for")
    parser.add_argument("--check", action="store_true", help="print the targets missed, and exit with 1 if any was")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        missed = asyncio.run(measure(Path(folder), options.tables, options.seconds))
    if options.check:
        print("\n".join(f"MISSED {each}" for each in missed) or "Every target was met.")
        sys.exit(bool(missed))


if __name__ == "__main__":
    main()
