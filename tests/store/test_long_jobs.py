"""Voiding and erasing go a step at a time, and anything may happen between two steps."""

import asyncio
from collections import defaultdict
from contextlib import asynccontextmanager, closing
from itertools import count
from sqlite3 import connect

import pytest
from openskill.models import PlackettLuce
from sqlalchemy import select

from bot.store import database, erasure, rerating
from bot.store.database import Database, StoreDown
from bot.store.migrate import migrate
from bot.store.schema import rated_seats, reratings, seats, skills
from bot.tables.rules import events
from bot.tables.use_cases.settings import forget
from tests.support.card_room import CardRoom, caller
from tests.support.marks import on_both_databases
from tests.support.standin.waiting import until

SEATED = [(11, 12, 13), (12, 13, 14), (11, 14, 15), (13, 11, 15)]


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    monkeypatch.setattr(rerating, "GAMES_PER_STEP", 1)
    monkeypatch.setattr(rerating, "PEOPLE_PER_STEP", 2)
    monkeypatch.setattr(erasure, "GAMES_PER_STEP", 1)


@pytest.fixture
async def played(room):
    return [await room.game(users) for users in SEATED]


@pytest.fixture
async def rival(database_url, room):
    rival = CardRoom(Database(database_url))
    rival.rng.seed(1)
    yield rival
    await rival.close()
    await rival.db.close()


def before_step(db, number, interruption):
    steps, one_step, waiting = count(), db.one_step, [interruption]

    @asynccontextmanager
    async def interrupted():
        if next(steps) == number:
            await waiting.pop()()
        async with one_step() as connection:
            yield connection

    db.one_step = interrupted
    return waiting


async def void(table, voided=True):
    await table.change(events.VoidSet(table.state.venue.leaderboard_id, voided))


async def die():
    raise StoreDown


async def rows(db, *columns):
    async with db.reading() as connection:
        return (await connection.execute(select(*columns))).all()


async def assert_rated_from(db, tables):
    model = PlackettLuce()
    expected, going_in = defaultdict(model.rating), {}
    for table in tables:
        users = table.state.user_ids
        going_in |= {(table.id, seat): expected[user].mu for seat, user in enumerate(users)}
        rated = model.rate([[expected[user]] for user in users], scores=list(table.game.totals))
        expected |= {user: team[0] for user, team in zip(users, rated, strict=True)}
    now = {row.user_id: row.mu for row in await rows(db, skills) if row.games}
    assert now == pytest.approx({user: rating.mu for user, rating in expected.items()})
    stored = {(row.game_id, row.seat): row.mu for row in await rows(db, rated_seats)}
    assert {seat: stored[seat] for seat in going_in} == pytest.approx(going_in)
    assert await rows(db, reratings) == []


@on_both_databases
async def test_after_a_kill_part_way_the_next_start_finishes_the_ratings(room, played, rival):
    for step, voided in ((0, True), (2, False), (6, True)):  # four steps of games, then three of people
        before_step(room.db, step, die)
        with pytest.raises(StoreDown):
            await void(played[0], voided)
        await rival.tables.start()
        async with asyncio.timeout(20):
            while await rows(room.db, reratings):
                await asyncio.sleep(0.01)
        await assert_rated_from(room.db, played[voided:])


@on_both_databases
async def test_games_that_finish_meanwhile_are_rated_right(room, played, rival):
    async def finish_one():
        played.append(await rival.game((11, 15, 16)))

    for voided, step in ((True, 2), (False, 6)):  # among the games, and then among the people
        waiting = before_step(room.db, step, finish_one)
        await void(played[0], voided)
        assert not waiting
        await assert_rated_from(room.db, played[voided:])


@on_both_databases
async def test_another_process_voids_a_game_meanwhile_and_dies(room, played, rival):
    async def void_another():
        before_step(rival.db, 0, die)
        with pytest.raises(StoreDown):
            await void(await rival.tables.get(played[1].id))

    before_step(room.db, 3, void_another)
    await void(played[0])
    await assert_rated_from(room.db, played[2:])


@on_both_databases
async def test_two_processes_void_at_once(room, played, rival):
    await asyncio.gather(void(played[2]), void(await rival.tables.get(played[0].id)))
    await assert_rated_from(room.db, played[1::2])


@on_both_databases
async def test_someone_erased_meanwhile_comes_back_as_a_newcomer(room, played, rival):
    async def erase_and_return():
        await forget(rival.tables, caller(12))
        await forget(rival.tables, caller(13))
        await rival.game((12, 16, 17))

    before_step(room.db, 2, erase_and_return)
    await void(played[0])
    games = dict(await rows(room.db, skills.c.user_id, skills.c.games))
    assert games == {11: 2, 12: 1, 14: 2, 15: 2, 16: 1, 17: 1}


@on_both_databases
async def test_other_tables_write_between_the_steps_of_an_erasure(room, played):
    table = await room.open((21, 22, 23))
    before_step(room.db, 1, lambda: room.step(table))
    await forget(room.tables, caller(11))
    assert table.game.move_count == 2
    assert (11,) not in await rows(room.db, seats.c.user_id) + await rows(room.db, skills.c.user_id)


def named(db):
    return any(b"Player 11" in file.read_bytes() for file in db.file.parent.glob(f"{db.file.name}*"))


@pytest.mark.parametrize("restart", [False, True])
async def test_an_erased_name_leaves_the_files_once_an_outside_reader_has(room, database_url, monkeypatch, restart):
    monkeypatch.setattr(database, "WAL_RETRY_DELAY", 0.05)
    await room.game(deal_limit=1)
    with closing(connect(room.db.file)) as reader:
        reader.executescript("BEGIN; SELECT count(*) FROM games")
        await forget(room.tables, caller(11))
        assert named(room.db)
        if restart:
            await room.db.close()
        reader.rollback()  # but it stays open, or SQLite would empty the log itself
        if restart:
            await migrate(room.db)
        await until(lambda: not named(room.db), "the name to go", 3)
