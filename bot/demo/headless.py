"""Three scripted players play a whole game by the buttons in their DMs."""

import re
from collections.abc import Callable
from random import Random

import discord
import simcord

from bot.demo.reading import buttons_of, selects_of, text_of
from bot.demo.simulation import simulation
from bot.screens.controls import Verb, control


async def tap_a_move(player: simcord.MemberActor | simcord.UserHandle, panel: discord.Message, rng: Random) -> bool:
    """Taps a random move that the panel offers, or picks cards for one. Returns False if it offers none."""
    moves = [button for button in buttons_of(panel) if (button.custom_id or "").startswith(control(Verb.MOVE, ""))]
    picks = [select for select in selects_of(panel) if select.custom_id.startswith(control(Verb.PICK, ""))]
    if moves:
        await player.click(panel, custom_id=rng.choice(moves).custom_id)
    elif picks:
        cards = rng.sample([option.value for option in picks[0].options], picks[0].max_values)
        await player.select(panel, cards, custom_id=picks[0].custom_id)
    return bool(moves or picks)


async def play_headless(echo: Callable[[str], None]) -> None:
    rng = Random()
    async with simulation() as (env, _):
        guild = env.create_guild("Demo")
        channel = guild.create_text_channel("cards")
        players = [guild.add_member(env.create_user(name)) for name in ("North", "East", "West")]
        lobby = (await players[0].slash(channel, "sergeant start")).response
        assert lobby is not None
        for player in players[1:]:
            await player.click(lobby, label="Join")

        async def someone_moves() -> bool:
            for player in players:
                panel = player.user.dm_channel.last_message
                if panel and await tap_a_move(player.user, panel, rng):
                    return True
            return False

        while await someone_moves():
            pass
        last = channel.last_message
        if not (last and any(button.label == "Rematch" for button in buttons_of(last))):
            raise RuntimeError("The game stopped before it was over.")
        await players[0].slash(channel, "leaderboard")
        for message in channel.history():
            echo(_for_a_terminal(message))


def _for_a_terminal(message: discord.Message) -> str:
    """Returns a message's text without its Markdown, and then its buttons' labels in brackets."""
    text = re.sub(r"^-# |^### |\*\*", "", text_of(message), flags=re.MULTILINE)
    buttons = " ".join(f"[{button.label}]" for button in buttons_of(message))
    return "\n".join(filter(None, [text, buttons])) + "\n"
