"""What each release stored must open, whole, in every later one. Never change a sample to make this pass."""

import json
import shutil
from pathlib import Path

import discord
import pytest

from tests.releases.cast import with_fixed_ids
from tests.world import standings_shown, text

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/facts.json"))


def test_there_is_a_sample():
    assert RELEASES


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


async def test_an_old_database_plays_on_with_its_old_buttons(world, release):
    facts, channels = json.loads((release / "facts.json").read_text()), with_fixed_ids(world)
    await world.bot.club.db.close()
    shutil.copy(release / "sergeant-major.db", world.bot.club.db.file)
    await world.restart()

    async def tap(member, screen, label=None):
        """Posts the old button again, since the simulator has none of the old messages."""
        custom_id = next(custom_id for name, custom_id in facts["buttons"][screen] if label in (None, name))
        view = discord.ui.LayoutView().add_item(
            discord.ui.ActionRow(discord.ui.Button(label="Old", custom_id=custom_id))
        )
        view.stop()
        place = member.actor.user.dm_channel if screen == "panel" else world.channel
        return await member.click(await world.bot.get_partial_messageable(place.id).send(view=view), "Old")

    ranks = await tap(world.north, "game over", "Leaderboard")
    assert standings_shown(ranks) == {name: tuple(row) for name, row in facts["standings"].items()}
    assert "Review: deal" in text(await tap(world.north, "game over", "Review"))
    assert "Twelve tricks" in text(await world.north.slash("rules"))  # the server's default

    world.channel = channels["playing"]
    assert "Your hand. " in text(await tap(world.west, "board", "My hand"))  # West asked for words
    await tap(next(member for member in world.members if member.name == facts["to act"]), "panel")
    assert world.sql("SELECT max(number) FROM moves WHERE game_id = 2") == [(facts["moves"] + 1,)]
    for _ in range(200):
        for member in world.members:
            await member.move()
        if world.game_over:
            break
    assert "Deal 3" in text(world.game_over)

    world.channel = channels["lobby"]
    assert "Playing: East, Computer (normal) and North" in text(await tap(world.north, "lobby", "Join"))
