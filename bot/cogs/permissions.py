"""What the bot needs in a channel, and what it asks for when invited."""

from functools import partial

import discord

from bot.delivery.api.discord_api import DiscordApi
from bot.delivery.api.failures import FAILURES, Failure, failure_of
from bot.delivery.api.rate_limiter import Priority
from bot.model.refusals import Refusal, Why
from bot.text.catalogue import N_

NAMES = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "embed_links": N_("Embed Links"),
    "attach_files": N_("Attach Files"),
    "create_public_threads": N_("Create Public Threads"),
    "connect": N_("Connect"),
}
FOR_A_TABLE = ("view_channel", "embed_links", "attach_files")
FOR_A_NEW_THREAD = (*FOR_A_TABLE, "send_messages_in_threads", "create_public_threads")


def invite_link(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys((*FOR_A_NEW_THREAD, "send_messages"), True))
    return discord.utils.oauth_url(application_id, permissions=permissions, scopes=("bot", "applications.commands"))


def user_install_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, scopes=("applications.commands",)) + "&integration_type=1"


async def require_for_a_table(interaction: discord.Interaction, api: DiscordApi) -> None:
    """A command can arrive from a channel where the bot may not post."""
    channel, allowed = interaction.channel, interaction.app_permissions
    needed = ["send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages", *FOR_A_TABLE]
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed.append("connect")
    if interaction.guild_id and (missing := tuple(NAMES[name] for name in needed if not getattr(allowed, name))):
        raise Refusal(Why.MISSING_PERMISSIONS, permissions=missing)
    if isinstance(channel, discord.Thread) and not allowed.manage_threads:
        if channel.locked:
            raise Refusal(Why.LOCKED_THREAD)
        if channel.is_private() and await _is_shut_out_of(channel, api):
            raise Refusal(Why.PRIVATE_THREAD)


def require_for_threads(interaction: discord.Interaction) -> None:
    needed, allowed = ("send_messages", *FOR_A_NEW_THREAD), interaction.app_permissions
    if not (isinstance(channel := interaction.channel, discord.TextChannel) and not channel.is_news()):
        raise Refusal(Why.NO_THREADS_HERE)
    if missing := tuple(NAMES[name] for name in needed if not getattr(allowed, name)):
        raise Refusal(Why.THREADS_NOT_ALLOWED, permissions=missing)


def thread_parent(interaction: discord.Interaction) -> discord.TextChannel | None:
    """This channel, if the bot may open a thread in it."""
    channel, allowed = interaction.channel, all(getattr(interaction.app_permissions, name) for name in FOR_A_NEW_THREAD)
    return channel if allowed and isinstance(channel, discord.TextChannel) and not channel.is_news() else None


async def _is_shut_out_of(thread: discord.Thread, api: DiscordApi) -> bool:
    """Only a request can tell: the permissions that come with a command ignore who is in a thread."""
    await api.limiter.permit(Priority.TURN)
    try:
        await api.request(("channel", thread.id), partial(api.client.http.get_channel, thread.id))
    except FAILURES as error:
        return failure_of(error) is Failure.SHUT_OUT
    return False
