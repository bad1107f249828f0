"""Times one table's taps while another server voids, restores and forgets: `python -m benchmarks.stalls`.

The games of that server are made up and written directly, all rated in one season. The oldest is voided, so every
rating must be worked out again. The person who is forgotten sat in every one of them. A connection from outside the
bot holds a read transaction throughout, as a backup would. The table taps as fast as its panels allow.
"""

import asyncio
import sqlite3
import time
from argparse import ArgumentParser
from collections.abc import Awaitable
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.figures import show, spread
from benchmarks.leaderboard import fill
from bot.model.scores import PEOPLE
from bot.store import schema
from bot.store.database import Database
from bot.store.ratings import Skill
from tests.support.standin.party import Party
from tests.support.standin.process import Bot
from tests.support.standin.server import StandIn
from tests.support.standin.waiting import until


async def fill_rated(url: str, guild_id: int, games: int, people: int, regular: int) -> None:
    rng = Random(0)
    seated = [user_id for _ in range(games) for user_id in (regular, *rng.sample(range(1, people), 2))]
    await fill(url, guild_id, games, seated)
    seats = [{"game_id": game_id, "seat": seat} for game_id in range(1, games + 1) for seat in range(3)]
    places = [1 + place for _ in range(games) for place in rng.sample(range(3), 3)]
    results = [
        seat | {"season": 1, "month": "2026-01", "tab": PEOPLE, "place": place, "won": place == 1}
        for seat, place in zip(seats, places, strict=True)
    ]
    db = Database(url)
    async with db.engine.begin() as connection:
        await connection.execute(schema.game_results.insert(), results)
        await connection.execute(schema.rated_seats.insert(), [seat | Skill()._asdict() for seat in seats])
    await db.close()


async def tap_during(party: Party, what: str, job: Awaitable[object]) -> None:
    began, task, taps = time.monotonic(), asyncio.ensure_future(job), []
    while not task.done():
        if party.over:
            await party.start()
        taps += await party.play(1)
    task.result()
    show(f"{what} ({time.monotonic() - began:.1f} s)", spread([tap.wait for tap in taps]))


async def measure(folder: Path, games: int, people: int) -> None:
    async with StandIn() as discord, Bot(discord, folder, quick=True, warm_up=False) as bot:
        manager, channel = discord.world.new_user(), discord.world.new_channel()
        assert channel.guild_id
        await fill_rated(bot.database, channel.guild_id, games, people, manager.id)
        await bot.start()
        await bot.quiet()
        party = Party(discord, Random(0))
        await party.start()
        await party.play(20)

        async def said(words: str) -> None:
            await until(lambda: any(words in message.text for message in channel.messages.values()), words, 120)

        async def manage(option: str, answer: str) -> None:
            await discord.command(manager, channel, "sergeant server", **{option: 1})
            await said(answer)

        async def forget() -> None:
            await discord.command(manager, channel, "sergeant forget")
            question = next(message for message in channel.messages.values() if message.offering("forget"))
            await discord.tap(manager, question, question.offering("forget")[0])
            await said("been erased")

        with closing(sqlite3.connect(bot.database.removeprefix("sqlite:///"))) as reader:
            reader.executescript("BEGIN; SELECT count(*) FROM games")
            await tap_during(party, "Nothing else", asyncio.sleep(3))
            await tap_during(party, "Void", manage("void", "voided game 1"))
            await tap_during(party, "Restore", manage("restore", "restored game 1"))
            await tap_during(party, "Forget", forget())
            await tap_during(party, "Waiting for the reader", asyncio.sleep(3))
        await tap_during(party, "After the reader has left", asyncio.sleep(3))
        if bot.errors:
            raise RuntimeError(bot.log)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--people", type=int, default=1000)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder), options.games, options.people))


if __name__ == "__main__":
    main()
