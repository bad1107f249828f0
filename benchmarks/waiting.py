"""How long a person waits for two computers: `python -m benchmarks.waiting --level normal --seconds 60`.

The real process, at its default speed, against the stand-in with 100 ms added to each request. The person answers at
once. A wait runs from their tap until the panel that asks for their next move has arrived, between deals too.
"""

import asyncio
import time
from argparse import ArgumentParser
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory

from benchmarks.figures import show, spread
from bot.model.levels import Level
from tests.support.standin.party import Party
from tests.support.standin.process import Bot
from tests.support.standin.server import LATENCY, StandIn

TABLES = 4


async def play(party: Party, level: str, until: float) -> list[float]:
    waits, prompt = [], None
    while time.monotonic() < until:
        if not prompt:
            await party.start(computers=2, level=level)
            prompt = await party.next_prompt()
        assert prompt is not None
        taps = await party.move(prompt)
        if prompt := await party.next_prompt():
            waits.append(prompt.shown_at - taps[-1].made_at)
    return waits


async def run(folder: Path, level: str, seconds: float) -> None:
    async with StandIn(latency=LATENCY, limits=True) as discord, Bot(discord, folder) as bot:
        await bot.start()
        await bot.quiet()
        until = time.monotonic() + seconds
        tables = await asyncio.gather(*(play(Party(discord, Random(n)), level, until) for n in range(TABLES)))
    waits = [wait for table in tables for wait in table]
    show(f"Tap to your next turn, against {level}", f"mean {fmean(waits):.2f} s; {spread(waits)}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--level", choices=list(Level), default=Level.NORMAL.value)
    parser.add_argument("--seconds", type=float, default=60)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        asyncio.run(run(Path(folder), arguments.level, arguments.seconds))


if __name__ == "__main__":
    main()
