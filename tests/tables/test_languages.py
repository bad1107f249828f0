from dataclasses import replace

from bot.model.preferences import Preferences
from bot.tables.people import languages as module
from tests.support.card_room import caller


async def test_a_full_cache_drops_only_the_person_who_was_seen_longest_ago(room, monkeypatch):
    monkeypatch.setattr(module, "LANGUAGE_CACHE_SIZE", 2)
    languages = module.Languages(room.db, room.tables.tasks, lambda *_: None, lambda *_: None)
    table = await room.open(users=(11, 12, 13))
    for user_id in (11, 12, 11, 13):
        languages.hear(replace(caller(user_id), language="pl"))
    known = languages.with_discord_languages(table.state, dict.fromkeys((11, 12, 13), Preferences()))
    assert {user_id: theirs.reads for user_id, theirs in known.items()} == {11: "pl", 12: "en", 13: "pl"}
