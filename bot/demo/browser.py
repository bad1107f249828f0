"""A visitor plays against two computers in simcord's page, which is served on loopback only."""

import asyncio
import webbrowser
from collections.abc import Callable

import discord

from bot.demo.simulation import emoji_images, simulation
from bot.store import people
from bot.store.people import PanelPlace


async def play_in_browser(echo: Callable[[str], None]) -> None:
    async with simulation() as (env, bot):
        guild = env.create_guild("Demo")
        channel = guild.create_text_channel("cards")
        host = guild.create_role("Host", permissions=discord.Permissions(manage_guild=True, manage_messages=True))
        visitor = guild.add_member(env.create_user("Visitor"), roles=[host])
        await people.update(bot.club.db, visitor.id, panel=PanelPlace.CHANNEL)  # the page shows no DMs
        await visitor.slash(channel, "sergeant start")
        async with env.preview(channel, viewers=[visitor], layout="channel", assets=emoji_images(bot)) as preview:
            echo(f"The demo is at {preview.url}")
            echo("Press Add computer twice to play, or type / for the commands. Ctrl-C stops it.")
            if bot.club.computers.warming_up:
                echo("On a first run, hints, reviews and the daily deal take up to a minute to be ready.")
            await asyncio.to_thread(webbrowser.open, preview.url)
            await preview.wait_closed()
