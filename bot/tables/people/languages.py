"""Whose language a screen is in. It answers from memory, so that no tap waits for the store."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from bot.model.languages import AUTOMATIC, ENGLISH
from bot.model.preferences import Preferences
from bot.model.table import TableState
from bot.model.venue import Caller, Venue
from bot.store import people, servers

if TYPE_CHECKING:
    from bot.tables.registry import Tables

MOST_HEARD = 50_000  # people, after which each is heard afresh


class Languages:
    def __init__(self, tables: "Tables") -> None:
        self._tables = tables
        self._of_people: dict[int, str] = {}  # the settings, of the few who have chosen
        self._of_servers: dict[int, str] = {}
        self._heard: dict[int, str] = {}  # each person's Discord's, as of their last interaction with this process
        self._saved: set[int] = set()  # of those, the people without a seat for whom it has been stored
        self._one_at_a_time = asyncio.Lock()  # so that no older read or write overtakes a choice or an erasure

    def of(self, caller: Caller) -> str:
        """For what they alone see."""
        return self._of_people.get(caller.user_id, caller.language)

    def in_public(self, venue: Venue, fallback: str) -> str:
        """`fallback` is the language of whoever opened the table, or ran the command."""
        return self._of_servers.get(venue.server_id or 0, fallback)

    def of_table(self, state: TableState, preferences: dict[int, Preferences]) -> str:
        """For its messages that are everyone's. In a DM, everyone is one person."""
        if not state.venue.has_onlookers and preferences:
            return next(iter(preferences.values())).reads
        return self.in_public(state.venue, state.language)

    def of_former_players(self, state: TableState) -> dict[int, str]:
        user_ids = (each.player.user_id or 0 for each in state.former)
        return {each: known for each in user_ids if (known := self._of_people.get(each) or self._heard.get(each))}

    def hear(self, caller: Caller) -> None:
        user_id = caller.user_id
        if self._heard.get(user_id) == caller.language:
            return
        if len(self._heard) >= MOST_HEARD:
            self._heard, self._saved = {}, set()
        self._heard[user_id] = caller.language
        self._saved.discard(user_id)
        for table in self._tables.loaded:
            if (theirs := table.preferences.get(user_id)) and theirs.discord_language != caller.language:
                table.announce()

    def with_discord_languages(self, state: TableState, preferences: dict[int, Preferences]) -> dict[int, Preferences]:
        """For those who have sat down. Whatever is news is also stored, for their DMs after a restart."""
        for user_id, theirs in preferences.items():
            language = self._heard.get(user_id, theirs.discord_language)
            if language != theirs.discord_language and any(p.user_id == user_id and p.is_person for p in state.players):
                preferences = preferences | {user_id: replace(theirs, discord_language=language)}
                self._tables.tasks.start(partial(self._save, user_id))
        return preferences

    def save_for_waiting(self, user_ids: Iterable[int | None]) -> None:
        """For people who are waiting for a seat, which they may get after a restart."""
        for user_id in user_ids:
            if user_id and self._heard.get(user_id, ENGLISH) != ENGLISH and user_id not in self._saved:
                self._saved.add(user_id)
                self._tables.tasks.start(partial(self._save, user_id))

    async def load(self) -> None:
        """Reads every language setting: at the start, and after an outage in which a change may have been saved."""
        async with self._one_at_a_time:
            self._of_people = await people.chosen_languages(self._tables.db)
            self._of_servers = await servers.chosen_languages(self._tables.db)

    async def choose(self, user_id: int, language: str) -> None:
        async with self._one_at_a_time:
            await people.update(self._tables.db, user_id, language=language)
            _set(self._of_people, user_id, language)

    async def choose_for_server(self, server_id: int, language: str) -> None:
        async with self._one_at_a_time:
            await servers.set_plain(self._tables.db, server_id, language=language)
            _set(self._of_servers, server_id, language)
        for table in self._tables.loaded:
            if table.state.venue.server_id == server_id:
                table.announce()
        self._tables.tournaments.announce_in(server_id)

    async def forget(self, user_id: int) -> None:
        async with self._one_at_a_time:
            self._of_people.pop(user_id, None)
            self._heard.pop(user_id, None)
            self._saved.discard(user_id)

    async def _save(self, user_id: int) -> None:
        async with self._one_at_a_time:
            if language := self._heard.get(user_id):  # or else they have just been erased
                await people.update(self._tables.db, user_id, discord_language=language)


def _set(settings: dict[int, str], owner: int, language: str) -> None:
    if language == AUTOMATIC:
        settings.pop(owner, None)
    else:
        settings[owner] = language
