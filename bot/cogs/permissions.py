"""What the bot needs in a channel, and what it asks for when invited."""

import discord

from bot.tables.refusal import Refusal
from bot.ui.wording import listed

NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "create_public_threads": "Create Public Threads",
}
FOR_A_TABLE = ("view_channel", "embed_links", "attach_files")
FOR_A_NEW_THREAD = (*FOR_A_TABLE, "send_messages_in_threads", "create_public_threads")


def invite_link(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(NAMES, True))
    return discord.utils.oauth_url(application_id, permissions=permissions, scopes=("bot", "applications.commands"))


def require_for_a_table(interaction: discord.Interaction) -> None:
    """A command can arrive from a channel where the bot may not post."""
    sending = "send_messages_in_threads" if isinstance(interaction.channel, discord.Thread) else "send_messages"
    missing = [NAMES[name] for name in (sending, *FOR_A_TABLE) if not getattr(interaction.app_permissions, name)]
    if missing and interaction.guild_id:
        raise Refusal(f"I can't run a game here without {listed(missing)}. A moderator can give me that permission.")


def may_open_a_thread(interaction: discord.Interaction) -> bool:
    allowed = all(getattr(interaction.app_permissions, name) for name in FOR_A_NEW_THREAD)
    return allowed and interaction.channel is not None and interaction.channel.type is discord.ChannelType.text
