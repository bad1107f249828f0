"""Opens threads for tables."""

import logging
from functools import partial
from typing import Final, Literal

import discord

from bot.delivery.api.discord_api import DiscordApi
from bot.delivery.api.failures import FAILURES, Failure, described, failure_of
from bot.delivery.api.rate_limiter import Priority
from bot.model.refusals import Moment, Refusal, Why
from bot.model.table import TableState
from bot.model.tournament import Tournament
from bot.model.venue import Venue
from bot.screens.tournament.notices import tournament_thread_name
from bot.tables.people.languages import Languages
from bot.text.formatter import speaking

log = logging.getLogger(__name__)

# Idle minutes after which Discord archives a thread.
AN_HOUR: Final = 60  # so that a night's tables leave the channel list soon after it
A_WEEK: Final = 10080


async def open_thread(api: DiscordApi, parent: Venue, name: str, archived_after: Literal[60, 10080]) -> int:
    """Opens a public thread and returns its id. Raises the refusal `THREAD_WAIT` if Discord has asked for a wait."""
    assert parent.channel_id is not None
    new_thread = partial(
        api.http.start_thread_without_message,
        parent.channel_id,
        name=name,
        auto_archive_duration=archived_after,
        type=discord.ChannelType.public_thread.value,
    )
    await api.limiter.permit(Priority.TURN)
    try:
        return int((await api.request(("open thread", parent.server_id), new_thread))["id"])
    except discord.RateLimited as limit:
        until = discord.utils.utcnow().timestamp() + limit.retry_after
        raise Refusal(Why.THREAD_WAIT, when=Moment(until)) from None


async def open_for_tournament(
    api: DiscordApi, languages: Languages, tournament: Tournament, state: TableState, again: bool
) -> int | None:
    """Opens a thread for one of a tournament's tables. Returns its id, or None after a failure that may pass.

    `again` says that an earlier attempt may have left one. If Discord refuses the players' names, they are left out.
    """
    t = speaking(languages.in_public(tournament.venue, tournament.language))
    names = [tournament_thread_name(t, state, with_names=with_names) for with_names in (True, False)]
    try:
        if again and (thread_id := await _left_empty(api, tournament.venue, names)):
            return thread_id
    except FAILURES as error:
        log.warning("Tournament %d: the threads could not be listed (%s)", tournament.id, described(error))
        if failure_of(error) is Failure.PASSING:
            return None
    for name in names:
        try:
            return await open_thread(api, tournament.venue, name, AN_HOUR)
        except FAILURES as error:
            log.warning("Tournament %d: a thread could not be opened (%s)", tournament.id, described(error))
            if failure_of(error) is Failure.PASSING:
                return None
    raise Refusal(Why.NO_THREAD)


async def _left_empty(api: DiscordApi, venue: Venue, names: list[str]) -> int | None:
    """Returns the id of an empty thread of ours with one of those names, as a kill or a lost answer may leave."""
    assert venue.server_id is not None
    await api.limiter.permit(Priority.TURN)
    listed = await api.request(("list threads", venue.server_id), partial(api.http.get_active_threads, venue.server_id))
    bot_id = str(api.client.user and api.client.user.id)
    for thread in listed["threads"]:
        is_ours = thread["parent_id"] == str(venue.channel_id) and thread["owner_id"] == bot_id
        if is_ours and thread["name"] in names and not thread["message_count"]:
            return int(thread["id"])
    return None
