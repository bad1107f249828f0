"""Makes this release's sample for tests/releases: python -m scripts.release_database. Never redo an old one."""

import asyncio
import json
from pathlib import Path

from bot import __version__
from bot.demo.reading import buttons_of
from bot.demo.simulation import simulation
from bot.store.backup import back_up
from bot.tables.house import INSTANT
from tests.card_room import pluses_of
from tests.releases.cast import with_fixed_ids
from tests.world import World, message


async def main(folder: Path) -> None:
    async with simulation() as (env, bot):
        world = World(env, "", INSTANT)
        channels = with_fixed_ids(world)
        await world.west.prefer("Cards in words (screen reader)", "Never notify me")
        await world.start()
        await world.play()
        finished, game_over = world.table.game, world.game_over

        world.channel = channels["playing"]
        await world.start(rules="classic", length="three deals")
        await world.play(lambda game: len(game.deals) == 1 and len(game.deal.tricks) == 5)
        playing, to_act = world.table.game, world.to_act
        screens = {"game over": game_over, "board": world.board, "panel": to_act.panel}

        manager = world.add_member("Manager", manage_guild=True)
        await manager.choose(await manager.slash("server"), "Rules: classic")
        screens["lobby"] = message(await world.east.slash("start", channels["lobby"], computers=1))
        facts = {
            "buttons": {name: [[b.label, b.custom_id] for b in buttons_of(shown)] for name, shown in screens.items()},
            "to act": to_act.name,
            "moves": playing.move_count,
            "standings": {
                member.name: [pluses_of(finished, seat) + pluses_of(playing, seat), int(seat in finished.winners), 1]
                for seat, member in enumerate(world.members)
            },
        }
        back_up(str(bot.club.db.url), folder / "sergeant-major.db")
    await asyncio.to_thread((folder / "facts.json").write_text, json.dumps(facts, indent=1) + "\n")


if __name__ == "__main__":
    destination = Path(__file__).parents[1] / "tests" / "releases" / __version__
    destination.mkdir()
    asyncio.run(main(destination))
