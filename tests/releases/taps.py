"""Puts a release's database behind the bot, and taps that release's controls."""

import re
import shutil

import asyncpg
import discord
from sqlalchemy import text

from bot.demo.reading import buttons_of, selects_of
from tests.releases.cast import with_fixed_ids
from tests.support.world import message

# What a tap can be seen to do, in terms that a later schema keeps.
EFFECTS = {
    "games": "SELECT id, status, hinted FROM games",
    "seats": "SELECT game_id, seat, role, user_id, away, vote FROM seats",
    "moves": "SELECT count(*) FROM moves WHERE maker = 'person'",
    "settings": "SELECT user_id, style FROM people WHERE style != 'pictures'",
    "defaults": "SELECT rules, deal_limit, pace, season FROM servers",
}


async def restore(world, release, *statements):
    """Gives the sample's channels, by name. The statements are run before any migration."""
    channels, db = with_fixed_ids(world), world.db
    await db.close()
    if db.file:
        shutil.copy(release / "sergeant-major.db", db.file)
        for statement in statements:
            world.sql(statement)
    else:
        connection = await asyncpg.connect(world.database_url)
        dump = re.sub(r"^\\.*", "", (release / "postgres.sql").read_text(), flags=re.MULTILINE)  # psql's own commands
        await connection.execute(f"DROP SCHEMA public CASCADE; CREATE SCHEMA public; {dump}")
        for statement in ("SET search_path = public", *statements):
            await connection.execute(statement)
        await connection.close()
    await world.wait(1)  # so that a control posted again is newer than the sample's message, and takes its place
    await world.restart()
    return channels


async def tap_old(world, member, channel, custom_id, values=()):
    """Posts the old control again, since the simulator has none of the old messages."""
    options = [discord.SelectOption(label=value) for value in values]
    select = values and discord.ui.Select(custom_id=custom_id, options=options, max_values=len(values))
    view = discord.ui.LayoutView().add_item(
        discord.ui.ActionRow(select or discord.ui.Button(label="Old", custom_id=custom_id))
    )
    view.stop()
    old = await world.bot.get_partial_messageable(channel.id).send(view=view, silent=True)
    return await (member.choose(old, *values) if values else member.click(old, "Old"))


async def effects(world):
    async with world.db.reading() as connection:
        return {name: set(await connection.execute(text(query))) for name, query in EFFECTS.items()}


async def outcome_of(world, channels, tap):
    """What the tap changed in the database, and the verbs of the controls in its answer."""
    people = {member.name: member for member in world.members}
    member = people.get(tap["by"]) or world.add_member(tap["by"], manage_guild=True)
    before, channel = await effects(world), channels.get(tap["in"]) or channels["playing"].threads[0]
    answer = message(await tap_old(world, member, channel, tap["id"], tap.get("values", ())))
    controls = [*buttons_of(answer), *selects_of(answer)]
    return {
        "changes": [name for name, rows in (await effects(world)).items() if rows != before[name]],
        "offers": sorted({control.custom_id.split(":")[1] for control in controls}),
    }
