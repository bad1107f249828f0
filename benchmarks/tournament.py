"""How long a round takes to seat: `python -m benchmarks.tournament --people 60 --rounds 2`.

The real process against the stand-in, with its rate limits and 100 ms added to each request. Everyone signs up at once,
and then plays as fast as their panels allow. A person is seated once a notice in their table's thread has mentioned
them and they have tapped it for their hand. The first round is timed from the tap on Start, and each later one from
its first request. Exits with 1 if a round takes over 30 s, or a request meets the global limit.
"""

import asyncio
import re
import sys
import time
from argparse import ArgumentParser
from collections import defaultdict
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.figures import show
from benchmarks.soak.tournaments import audit
from tests.support.standin.model import Call
from tests.support.standin.night import Night
from tests.support.standin.process import Bot
from tests.support.standin.server import LATENCY, StandIn
from tests.support.strictness import shows_a_hand

LONGEST = 30  # seconds


def seating_times(night: Night, calls: list[Call], started_at: float) -> list[float]:
    """For each round, how long its last person waited."""
    opened = defaultdict(list)
    for call in calls:
        if call.action == "open_thread":
            opened[re.findall(r"\d+", call.body["name"])[0]].append(call.arrived_at)
    starts, waits = [started_at, *map(min, list(opened.values())[1:])], []
    for start in starts:
        sent = [call for call in calls if call.message and call.channel and call.arrived_at >= start]
        notices = [call for call in sent if call.channel.parent and call.message.content]
        arrivals = [
            *(
                next(c for c in notices if user.id in map(int, c.body["allowed_mentions"].get("users", ())))
                for user in night.people
            ),
            *(next(c for c in sent if c.message.only_for is user and shows_a_hand(c.body)) for user in night.people),
        ]
        waits.append(max(call.arrived_at for call in arrivals) + LATENCY - start)
    return waits


async def run(folder: Path, people: int, rounds: int) -> bool:
    async with StandIn(latency=LATENCY, limits=True) as discord, Bot(discord, folder) as bot:
        await bot.start()
        await bot.quiet()
        night, calls = Night(discord, Random(358), people, patience=120), discord.record()
        await night.create(rounds=rounds)
        began = time.monotonic()
        await asyncio.gather(*map(night.sign_up, night.people))
        show(f"{people} sign-ups at once, all answered in", f"{time.monotonic() - began:.1f} s")
        started_at = time.monotonic()
        await night.start()
        await night.play()
        failures = [*bot.errors, *await audit(bot.database, [night])]
    waits, refused = seating_times(night, calls, started_at), sum(call.over_global_limit for call in calls)
    for number, wait in enumerate(waits, 1):
        show(f"Round {number}, everyone seated in", f"{wait:.1f} s")
    show("429s from the global limit", refused)
    in_channels = sum(call.status == 429 for call in calls) - refused
    show("429s from a channel's limit", in_channels)
    print(*failures, sep="\n")
    return not (failures or refused or in_channels) and max(waits) <= LONGEST


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=60)
    parser.add_argument("--rounds", type=int, default=2)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        sys.exit(not asyncio.run(run(Path(folder), arguments.people, arguments.rounds)))


if __name__ == "__main__":
    main()
