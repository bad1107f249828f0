"""One connection writes while another is part-way through a read."""

import pytest
from sqlalchemy import event, text
from sqlalchemy.util import await_

from bot.model.refusals import Refusal
from bot.model.standings import LeaderboardQuery
from bot.model.table import Status
from bot.store import erasure, games
from bot.store.database import Database
from bot.store.history import past_games
from bot.store.standings import leaderboard
from bot.store.stats import stats_of
from tests.support.card_room import GUILD, CardRoom
from tests.support.marks import on_both_databases

pytestmark = on_both_databases

CHANNEL = 5


@pytest.fixture
async def rival(database_url, room):
    rival = CardRoom(Database(database_url))
    yield rival
    await rival.close()
    await rival.db.close()


def after_the_first_read_of(table, db, write):
    waiting = [write]

    @event.listens_for(db.engine.sync_engine, "after_cursor_execute")
    def interrupt(connection, cursor, statement, *_):
        if waiting and f"FROM {table}" in statement:
            await_(waiting.pop()())

    return waiting


async def test_a_game_that_finishes_while_it_is_read_is_not_damaged(room, rival):
    table = await room.open(deal_limit=1)
    waiting = after_the_first_read_of("games", rival.db, lambda: room.play(table))
    seen = await rival.tables.get(table.id)
    assert not waiting
    assert (seen.state.status, seen.game.move_count) == (Status.PLAYING, 1)
    await seen.reload()
    assert seen.state.status is Status.FINISHED


@pytest.mark.parametrize(
    ("first", "read"),
    [
        ("games", lambda db: games.load(db, 1)),
        ("games", lambda db: past_games(db, GUILD, 11, 0)),
        ("standings", lambda db: leaderboard(db, GUILD, LeaderboardQuery(1, tab="people"), 11)),
        ("seats", lambda db: stats_of(db, GUILD, 1, 11)),
    ],
    ids=["game", "history", "leaderboard", "stats"],
)
async def test_a_read_sees_one_moment(room, rival, first, read):
    await room.game()
    before = await read(rival.db)
    after_the_first_read_of(first, rival.db, lambda: erasure.erase(room.db, 12, room.time))
    assert await read(rival.db) == before
    assert await read(rival.db) != before


async def test_a_game_mended_after_it_was_judged_is_not_set_aside(room, rival, monkeypatch):
    table = await room.open(channel=CHANNEL)

    async def set_rules(rules):
        async with room.db.writing() as connection:
            await connection.execute(text("UPDATE games SET rules = :to, revision = revision + 1"), {"to": rules})

    async def mend_first(*arguments, set_aside=games.set_aside):
        await set_rules("auction")
        await set_aside(*arguments)

    await set_rules("from a later release")
    monkeypatch.setattr(games, "set_aside", mend_first)
    with pytest.raises(Refusal, match="CHANNEL_TAKEN"):
        await rival.open(channel=CHANNEL)
    assert (await games.load(room.db, table.id))[0].status is Status.PLAYING
