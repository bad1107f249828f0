"""Which language each screen is in. Every answer comes from memory, so that no tap waits for the store."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

from cachetools import LRUCache

from bot.model.languages import AUTOMATIC, ENGLISH
from bot.model.preferences import Preferences
from bot.model.table import TableState
from bot.model.venue import Caller, Venue
from bot.store import people, servers
from bot.store.database import Database
from bot.tables.background import BackgroundTasks

LANGUAGE_CACHE_SIZE = 50_000  # people


@dataclass(slots=True)
class _DiscordLanguage:
    """The language of a person's Discord app, as of their last interaction with this process."""

    code: str
    saved_while_waiting: bool = False  # `save_for_waiting` has stored it


class Languages:
    """Knows the language that each person or server has chosen, and that of each person's Discord app.

    A choice comes first. The app's language is stored only for those who sit down, ask for a seat or sign up.
    """

    def __init__(
        self,
        db: Database,
        tasks: BackgroundTasks,
        on_discord_language: Callable[[int, str], None],
        on_server_choice: Callable[[int], None],
    ) -> None:
        """The two callbacks are given the person whose app has a new language, and the server that has chosen one."""
        self._db = db
        self._tasks = tasks
        self._on_discord_language = on_discord_language
        self._on_server_choice = on_server_choice
        # These two hold every choice, and so never drop one. Few people make one.
        self._chosen_by_people: dict[int, str] = {}
        self._chosen_by_servers: dict[int, str] = {}
        self._discord_languages: LRUCache[int, _DiscordLanguage] = LRUCache(LANGUAGE_CACHE_SIZE)
        self._lock = asyncio.Lock()  # so that no older read or write overtakes a choice or an erasure

    def of(self, caller: Caller) -> str:
        """Returns the language of a message that only the caller sees."""
        return self._chosen_by_people.get(caller.user_id, caller.language)

    def in_public(self, venue: Venue, fallback: str) -> str:
        """Returns the server's chosen language, or else `fallback`: that of whoever opened the table or asked."""
        return self._chosen_by_servers.get(venue.server_id or 0, fallback)

    def of_table(self, state: TableState, preferences: dict[int, Preferences]) -> str:
        """Returns the language of a table's public messages. In a DM, that is the language of its one player."""
        if not state.venue.has_onlookers and preferences:
            return next(iter(preferences.values())).reads
        return self.in_public(state.venue, state.language)

    def of_former_players(self, state: TableState) -> dict[int, str]:
        """Returns, by user, the language of each person who has lost their seat, where it is known."""
        languages = {}
        for former in state.former:
            user_id = former.player.user_id or 0
            if language := self._chosen_by_people.get(user_id) or self._discord_language_of(user_id):
                languages[user_id] = language
        return languages

    def hear(self, caller: Caller) -> None:
        """Notes the language of the caller's Discord app, which comes with every interaction."""
        if self._discord_language_of(caller.user_id) != caller.language:
            self._discord_languages[caller.user_id] = _DiscordLanguage(caller.language)
            self._on_discord_language(caller.user_id, caller.language)

    def with_discord_languages(self, state: TableState, preferences: dict[int, Preferences]) -> dict[int, Preferences]:
        """Returns a table's preferences with each seated person's latest Discord language.

        It also stores any that has changed, for their DMs after a restart.
        """
        for user_id, theirs in preferences.items():
            latest = self._discord_language_of(user_id)
            if latest is None or latest == theirs.discord_language:
                continue
            has_sat_down = any(player.user_id == user_id and player.is_person for player in state.players)
            if has_sat_down:
                preferences = preferences | {user_id: replace(theirs, discord_language=latest)}
                self._tasks.start(partial(self._save_discord_language, user_id))
        return preferences

    def save_for_waiting(self, user_ids: Iterable[int | None]) -> None:
        """Stores the Discord language of people who are waiting for a seat, since they may get it after a restart."""
        for user_id in filter(None, user_ids):
            language = self._discord_languages.get(user_id)
            if language and language.code != ENGLISH and not language.saved_while_waiting:
                language.saved_while_waiting = True
                self._tasks.start(partial(self._save_discord_language, user_id))

    async def load(self) -> None:
        """Reads every choice of language: at the start, and after an outage in which a change may have been saved."""
        async with self._lock:
            self._chosen_by_people = await people.chosen_languages(self._db)
            self._chosen_by_servers = await servers.chosen_languages(self._db)

    async def choose(self, user_id: int, language: str) -> None:
        async with self._lock:
            await people.update(self._db, user_id, language=language)
            _note_choice(self._chosen_by_people, user_id, language)

    async def choose_for_server(self, server_id: int, language: str) -> None:
        async with self._lock:
            await servers.update_settings(self._db, server_id, language=language)
            _note_choice(self._chosen_by_servers, server_id, language)
        self._on_server_choice(server_id)

    async def forget(self, user_id: int) -> None:
        """Drops all that is in memory about a person who is being erased."""
        async with self._lock:
            self._chosen_by_people.pop(user_id, None)
            self._discord_languages.pop(user_id, None)

    def _discord_language_of(self, user_id: int) -> str | None:
        language = self._discord_languages.get(user_id)
        return language.code if language else None

    async def _save_discord_language(self, user_id: int) -> None:
        async with self._lock:
            if language := self._discord_language_of(user_id):  # or else they have just been erased
                await people.update(self._db, user_id, discord_language=language)


def _note_choice(choices: dict[int, str], chooser_id: int, language: str) -> None:
    if language == AUTOMATIC:
        choices.pop(chooser_id, None)
    else:
        choices[chooser_id] = language
