"""A person's preferences and erasure, and a server manager's powers."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.model.options import TableOptions
from bot.model.preferences import Organisers, Preferences, ServerSettings
from bot.model.refusals import Refusal, Why
from bot.model.table import OPEN
from bot.model.venue import Caller
from bot.model.zones import read_zone
from bot.store import erasure, people, servers
from bot.store.database import Conflict
from bot.tables.registry import Tables
from bot.tables.rules import events
from bot.tables.use_cases.finding import server_of, table_for
from bot.tables.use_cases.starting import request_for


async def preferences(tables: Tables, caller: Caller) -> Preferences:
    stored = (await people.load(tables.db, [caller.user_id]))[caller.user_id]
    return replace(stored, discord_language=caller.language)


async def prefer(tables: Tables, caller: Caller, language: str | None = None, **changes: Any) -> Preferences:
    if language:
        await tables.languages.choose(caller.user_id, language)
    if changes:
        await people.update(tables.db, caller.user_id, **changes)
    for table in tables.loaded:
        if caller.user_id in table.preferences:
            await table.reload_preferences()
    return await preferences(tables, caller)


async def forget(tables: Tables, caller: Caller) -> None:
    for table in await tables.of_user(caller.user_id, OPEN):
        await table.change(events.Erased(caller.user_id))
    await tables.languages.forget(caller.user_id)
    await erasure.erase(tables.db, caller.user_id, tables.now())
    for table in tables.loaded:
        if table.state.knows(caller.user_id):
            await table.reload()
    tables.tasks.start(tables.tournaments.sweep)


async def options_here(tables: Tables, caller: Caller) -> TableOptions:
    """This channel's game's, or else the caller's unfinished daily deal's, or else those of a new game."""
    for to_play in (False, True):
        with suppress(Refusal):
            return (await table_for(tables, caller, None, to_play=to_play)).state.options
    return (await request_for(tables, caller)).options


async def server_settings(
    tables: Tables, caller: Caller, organisers: Organisers | None = None, language: str | None = None, **changes: Any
) -> ServerSettings:
    server_id = _managed(caller)
    if organisers:
        await servers.set_plain(tables.db, server_id, organisers=organisers)
    if language:
        await tables.languages.choose_for_server(server_id, language)
    if changes:
        await servers.update(tables.db, server_id, **changes)
    return await servers.load(tables.db, server_id)


async def set_zone(tables: Tables, caller: Caller, typed: str) -> str:
    server_id = _managed(caller)
    if not (zone := read_zone(typed)):
        raise Refusal(Why.NO_SUCH_ZONE)
    await servers.set_plain(tables.db, server_id, zone=zone)
    return zone


async def set_hidden(tables: Tables, caller: Caller, user_id: int, *, hidden: bool) -> None:
    """Their results are kept and go on growing, so that bringing them back loses nothing."""
    server_id = server_of(caller)
    if not (caller.is_moderator or caller.is_manager):
        raise Refusal(Why.NOT_A_MODERATOR)
    if not await servers.set_hidden(tables.db, server_id, user_id, hidden=hidden):
        raise Refusal(Why.ALREADY_HIDDEN if hidden else Why.NOT_HIDDEN)


async def end_season(tables: Tables, caller: Caller, season: int) -> None:
    try:
        await servers.end_season(tables.db, _managed(caller), season)
    except Conflict:
        raise Refusal(Why.SEASON_ENDED, season=season) from None


async def set_voided(tables: Tables, caller: Caller, game_id: int, *, voided: bool) -> None:
    server_id = _managed(caller)
    table = await tables.get(game_id)
    await table.change(events.VoidSet(server_id, voided))


def _managed(caller: Caller) -> int:
    server_id = server_of(caller)
    if not caller.is_manager:
        raise Refusal(Why.NOT_A_MANAGER)
    return server_id
