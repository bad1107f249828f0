"""Plays games and tournaments through kills, injected errors and racing taps: `python -m benchmarks.soak`.

The bot is the real process. Afterwards every game must have finished and must replay, every acknowledged move and
sign-up must be stored, each round must have seated each person once, points and standings must equal a recount, and
the log must hold no error. Exits with 1 otherwise.

To fit in minutes, the bot's pauses are shortened and the stand-in has no latency or rate limits. The seed fixes the
games' terms and the streams of choices and faults; the bot's shuffles and the timing differ from run to run.
"""

import asyncio
import sys
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks import soak_audit, soak_tournaments
from bot.engine.rules import RULE_SETS
from bot.store import schema, servers
from bot.store.database import Database
from tests.support.standin.faults import HANG, Fault
from tests.support.standin.model import snowflake
from tests.support.standin.night import Night
from tests.support.standin.party import MOST_TAPS, Party, Players, Stalled
from tests.support.standin.process import Bot
from tests.support.standin.server import StandIn
from tests.support.standin.stored import lost, rows_of, stored_games

TABLES = 24
PATIENCE = 90  # seconds in which a table must ask someone for a move
RACES, DEPARTURES = 0.05, 0.004  # of turns
# Each length, and about how many moves people make in it. The kills are spread over those moves.
LENGTHS = [("one deal", 35), ("three deals", 105), ("one deal", 35), ("one deal", 35), ("full game", 200)]
NIGHTS = (7, 12, 4, 10)  # people in each tournament
ROUNDS, MOVES_A_ROUND = 2, 30  # about so many by each person
GAMES_A_TOURNAMENT = 20
TROUBLES = [
    (0.002, {"status": 502}),
    (0.002, {"status": 503}),
    (0.002, {"status": 500, "lands": True}),
    (0.002, {"status": 429, "retry_after": 0.3}),
    (0.005, {"delay": 0.5}),
    (0.0002, {"status": 504, "delay": HANG}),
]


async def play_games(party: Party, numbers: Iterator[int], seen: Counter[str]) -> None:
    for number in numbers:
        rules, length = list(RULE_SETS)[number % len(RULE_SETS)], LENGTHS[number % len(LENGTHS)][0]
        if length == "full game" and RULE_SETS[rules].goal.deals:
            length = "six deals"  # as long as the others' full games, and it counts as one
        await party.start(computers=int(number % 7 == 6), rules=rules, length=length)
        someone_left = False
        for _ in range(MOST_TAPS):
            if not (prompt := await party.next_prompt()):
                break
            if not someone_left and party.rng.random() < DEPARTURES:
                someone_left = True
                asked = (await party.discord.command(prompt.user, party.channel, "sergeant leave")).original
                for confirm in asked.offering("quit") if asked else []:
                    await party.discord.tap(prompt.user, asked, confirm)
                    seen["departures"] += 1
                continue
            racing = party.rng.random() < RACES
            seen["racing taps"] += racing
            await party.move(prompt, hands=1 + racing)


async def play_night(night: Night, number: int) -> None:
    await night.create(rounds=ROUNDS, rules=list(RULE_SETS)[number % len(RULE_SETS)])
    await asyncio.gather(*map(night.sign_up, night.people))
    await night.start()
    await night.play(races=RACES)


async def set_house_rules(bot: Bot, guild_id: int) -> None:
    db = Database(bot.database)
    await servers.update(db, guild_id, bids="binding", no_trump=True, duty="beat", goal=4)
    await db.close()


async def kill_repeatedly(
    bot: Bot, parties: list[Players], options: Namespace, rng: Random, seen: Counter[str]
) -> None:
    expected = sum(LENGTHS[number % len(LENGTHS)][1] for number in range(options.games))
    expected += sum(len(each.people) for each in parties if isinstance(each, Night)) * ROUNDS * MOVES_A_ROUND
    for kill in range(1, options.kills + 1):
        for _ in range(PATIENCE * 20):
            if sum(len(party.acknowledged) for party in parties) >= expected * kill / (options.kills + 1):
                break
            await asyncio.sleep(0.05)
        await asyncio.sleep(rng.uniform(0, 0.3))
        await bot.kill()
        seen["kills"] += 1
        await bot.start()


async def audit(bot: Bot, parties: list[Players], games_wanted: int) -> list[str]:
    games = await stored_games(bot.database)
    print(f"{len(games)} games stored, with {sum(len(game.moves) for game in games.values()):,} moves")
    failures = [f"Logged: {line}" for line in bot.errors]
    failures += [f"Lost: {move}" for party in parties for move in lost(party.acknowledged, games)]
    if sum(not game.row.fixture for game in games.values()) != games_wanted:
        failures.append(f"{games_wanted} games were wanted.")
    for game_id, game in games.items():
        try:
            if not (game.replayed().finished and game.row.status == "finished"):
                failures.append(f"Game {game_id} did not finish: it is {game.row.status}.")
        except ValueError as error:
            return [*failures, f"Game {game_id} does not replay. {error}"]
    failures += await soak_tournaments.audit(bot.database, [each for each in parties if isinstance(each, Night)])
    due, kept = soak_audit.recounted(games.values()), soak_audit.kept(await rows_of(bot.database, schema.standings))
    print(f"{len(due):,} leaderboard figures recounted")
    return failures + [f"Standing {key}: {kept[key]}, not {due[key]}." for key in due | kept if due[key] != kept[key]]


async def soak(options: Namespace, folder: Path) -> list[str]:
    rng, seen, began = Random(options.seed), Counter[str](), time.monotonic()
    async with StandIn() as discord, Bot(discord, folder, options.database, quick=True, warm_up=False) as bot:
        for share, how in TROUBLES:
            discord.inject(Fault(lambda call, share=share: bool(call.channel) and rng.random() < share, **how))
        await bot.start()
        guilds, numbers = [snowflake() for _ in range(3)], iter(range(options.games))
        await set_house_rules(bot, guilds[0])
        parties = [Party(discord, Random(rng.random()), guilds[n % 3], PATIENCE) for n in range(TABLES)]
        for party in parties[::6]:
            party.people[1].dm.closed = True
        nights = [
            Night(discord, Random(rng.random()), NIGHTS[n % len(NIGHTS)], guilds[n % 3], PATIENCE)
            for n in range(-(-options.games // GAMES_A_TOURNAMENT))
        ]
        for night in nights:
            night.people[1].dm.closed = True
        everyone: list[Players] = [*parties, *nights]
        killer = asyncio.create_task(kill_repeatedly(bot, everyone, options, Random(rng.random()), seen))
        playing = [*(play_games(p, numbers, seen) for p in parties), *map(play_night, nights, count())]
        endings = await asyncio.gather(*playing, return_exceptions=True)
        failures = [str(end) if isinstance(end, Stalled) else repr(end) for end in endings if end]
        if killer.done():
            killer.result()
        killer.cancel()
        if seen["kills"] < options.kills:
            failures.append(f"The games ended after only {seen['kills']} kills.")
        seen["injected faults"] = sum(fault.struck for fault in discord.rest.faults)
        seen["acknowledged moves"] = sum(len(party.acknowledged) for party in everyone)
        print(", ".join(f"{n:,} {what}" for what, n in seen.items()), f"in {time.monotonic() - began:.0f} s")
        await bot.kill()
        if bot.errors:
            print(bot.log[max(0, bot.log.find(bot.errors[0])) :][:4000])
        return failures + await audit(bot, everyone, options.games)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help=f"with a tournament for every {GAMES_A_TOURNAMENT}")
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=358)
    parser.add_argument("--database", default="", help="the URL of an empty PostgreSQL database; SQLite if left out")
    with TemporaryDirectory() as folder:
        failures = asyncio.run(soak(parser.parse_args(), Path(folder)))
    print("\n".join([*failures[:40], f"FAILED in {len(failures)} ways"]) if failures else "Passed")
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
