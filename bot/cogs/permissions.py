"""Checks the permissions that the bot needs in a channel, and builds the links that invite it."""

from collections.abc import Iterable
from functools import partial

import discord

from bot.delivery.api.discord_api import DiscordApi
from bot.delivery.api.failures import FAILURES, Failure, failure_of
from bot.delivery.api.rate_limiter import Priority
from bot.model.refusals import Link, Refusal, Why
from bot.text.catalogue import N_

# Translators: the name of a Discord permission. Use Discord's own translation.
PERMISSION_NAMES = {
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
    """Returns the link that adds the bot to a server, with the permissions for tables and their threads."""
    permissions = discord.Permissions(**dict.fromkeys((*FOR_A_NEW_THREAD, "send_messages"), True))
    return discord.utils.oauth_url(application_id, permissions=permissions, scopes=("bot", "applications.commands"))


def user_install_link(application_id: int) -> str:
    """Returns the link that adds the app to a person's own account."""
    return discord.utils.oauth_url(application_id, scopes=("applications.commands",)) + "&integration_type=1"


def not_in_server(interaction: discord.Interaction) -> Refusal:
    """Returns the refusal for a server that has not added the bot, with the link that adds it."""
    return Refusal(Why.NOT_IN_SERVER, link=Link(invite_link(interaction.application_id)))


async def require_for_a_table(interaction: discord.Interaction, api: DiscordApi) -> None:
    """Refuses if the bot cannot run a table in this channel. A command can arrive from one where it may not post."""
    channel = interaction.channel
    to_post = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    needed = [to_post, *FOR_A_TABLE]
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed.append("connect")
    missing = _missing_permissions(interaction, needed)
    if interaction.guild_id and missing:
        raise Refusal(Why.MISSING_PERMISSIONS, permissions=missing)
    if isinstance(channel, discord.Thread) and not interaction.app_permissions.manage_threads:
        if channel.locked:
            raise Refusal(Why.LOCKED_THREAD)
        if channel.is_private() and await _is_shut_out_of(channel, api):
            raise Refusal(Why.PRIVATE_THREAD)


def require_for_threads(interaction: discord.Interaction) -> None:
    """Refuses unless the bot may both post in this channel and open threads in it, as a tournament needs."""
    if not _can_have_threads(interaction.channel):
        raise Refusal(Why.NO_THREADS_HERE)
    if missing := _missing_permissions(interaction, ["send_messages", *FOR_A_NEW_THREAD]):
        raise Refusal(Why.THREADS_NOT_ALLOWED, permissions=missing)


async def require_for_a_table_for_later(interaction: discord.Interaction, api: DiscordApi) -> None:
    """Refuses unless a table can wait in a thread, so that it blocks no channel: this thread, or else a new one."""
    if not interaction.guild_id:
        raise Refusal(Why.LATER_NEEDS_A_SERVER)
    if isinstance(interaction.channel, discord.Thread):
        await require_for_a_table(interaction, api)
    elif not _can_have_threads(interaction.channel):
        raise Refusal(Why.LATER_NEEDS_A_THREAD)
    elif missing := _missing_permissions(interaction, FOR_A_NEW_THREAD):
        raise Refusal(Why.LATER_NEEDS_PERMISSIONS, permissions=missing)


def may_open_thread(interaction: discord.Interaction) -> bool:
    """Whether the bot may open a thread for a table in this channel."""
    return _can_have_threads(interaction.channel) and not _missing_permissions(interaction, FOR_A_NEW_THREAD)


def _can_have_threads(channel: object) -> bool:
    return isinstance(channel, discord.TextChannel) and not channel.is_news()


def _missing_permissions(interaction: discord.Interaction, needed: Iterable[str]) -> tuple[str, ...]:
    """Returns the names, as people know them, of the needed permissions that the bot lacks in this channel."""
    allowed = interaction.app_permissions
    return tuple(PERMISSION_NAMES[name] for name in needed if not getattr(allowed, name))


async def _is_shut_out_of(thread: discord.Thread, api: DiscordApi) -> bool:
    """Asks Discord whether the bot is outside a private thread.

    Only a request can tell, since the permissions that come with a command ignore who is in a thread.
    """
    await api.limiter.permit(Priority.TURN)
    try:
        await api.request(("channel", thread.id), partial(api.http.get_channel, thread.id))
    except FAILURES as error:
        return failure_of(error) is Failure.SHUT_OUT
    return False
