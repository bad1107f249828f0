import asyncio
import gc
import weakref
from contextlib import suppress
from random import SystemRandom

import pytest

from bot.engine.moves import Bid, Pass
from bot.model.options import TableOptions, TableRequest
from bot.model.refusals import Refusal
from bot.model.table import MovedBy
from bot.tables import table as table_module
from bot.tables.rules import events
from bot.tables.use_cases import starting
from tests.support.card_room import CardRoom, caller
from tests.support.marks import on_both_databases


@pytest.fixture
async def other_copy(db):
    """Tables that get past the process lock, to show that conditional writes are a guard of their own."""
    room = CardRoom(db)
    yield room
    await room.close()


def user_to_act(table):
    return table.state.players[table.snapshot.to_act].user_id


async def outcomes(*attempts):
    """How many succeeded. The rest must have been refused."""
    results = await asyncio.gather(*attempts, return_exceptions=True)
    assert all(isinstance(result, Refusal) for result in results if isinstance(result, Exception)), results
    return sum(not isinstance(result, Exception) for result in results)


def test_decks_come_from_the_operating_system():
    assert table_module.SystemRandom is SystemRandom


@on_both_databases
async def test_two_copies_never_fork_a_game(room, other_copy):
    here = await room.open()
    there = await other_copy.tables.get(here.id)
    user = user_to_act(here)
    assert await outcomes(here.move(user, Bid(9), 1), there.move(user, Bid(10), 1)) == 1
    assert here.game == there.game


@on_both_databases
async def test_a_table_that_is_behind_the_store_is_reloaded_by_its_next_write(room, other_copy):
    here = await room.open()
    there = await other_copy.tables.get(here.id)
    await there.move(user_to_act(there), Pass(), 1)
    with pytest.raises(Refusal, match="TABLE_CHANGED"):
        await here.move(user_to_act(here), Bid(9), 1)
    await here.move(user_to_act(there), Pass(), 2)
    assert here.game.move_count == 3


@on_both_databases
async def test_two_copies_count_a_deal_once(room, other_copy):
    here = await room.open()
    there = await other_copy.tables.get(here.id)
    assert await outcomes(room.play(here, deals=1), other_copy.play(there, deals=1)) == 1
    assert sum(pluses for pluses, *_ in (await room.standings()).values()) == sum(here.game.totals)


@on_both_databases
async def test_one_game_a_channel_and_one_person_a_seat(room, other_copy):
    def start(copy, user):
        return starting.start(copy.tables, caller(user), TableRequest(TableOptions(), computers=1))

    assert await outcomes(start(room, 11), start(other_copy, 12)) == 1
    with pytest.raises(Refusal, match="CHANNEL_TAKEN"):
        await start(room, 13)
    tables = [await copy.tables.in_channel(5) for copy in (room, other_copy)]
    joins = (table.change(events.Joined(20 + n, "x")) for n, table in enumerate(tables))
    assert await outcomes(*joins) == 1


@on_both_databases
async def test_a_game_ended_elsewhere_takes_no_more_moves(room, other_copy):
    here = await room.open()
    user = user_to_act(here)
    await (await other_copy.tables.get(here.id)).change(events.CalledOff())
    assert await outcomes(here.move(user, Pass(), 1)) == 0
    assert here.game.move_count == 1


@pytest.mark.parametrize("timeout_first", [True, False])
@pytest.mark.parametrize("move_count", [1, None], ids=["button", "command"])
async def test_a_move_racing_its_timeout(room, timeout_first, move_count):
    table = await room.open()
    racers = [
        table.move(user_to_act(table), Bid(16), move_count),
        table.change(events.BotMoved([Bid(16)], MovedBy.TIMEOUT), revision=table.state.revision),
    ]
    await outcomes(*racers[:: -1 if timeout_first else 1])
    assert [made.by for made in table.authors[1:]] == [MovedBy.TIMEOUT if timeout_first else MovedBy.PERSON]


@on_both_databases
async def test_tables_that_move_together_are_not_failed_by_one_that_is_behind(room, other_copy):
    tables = [await room.open() for _ in range(4)]
    await other_copy.step(await other_copy.tables.get(tables[1].id))
    assert await outcomes(*map(room.step, tables)) == 3
    assert await outcomes(*map(room.step, tables)) == 4
    for table in tables:
        stored = await other_copy.tables.get(table.id)
        await stored.reload()
        assert (stored.game, stored.state, stored.game.move_count) == (table.game, table.state, 3)


async def test_a_table_that_is_over_leaves_memory_without_the_garbage_collector(room):
    gc.disable()
    try:
        table = await room.open(deal_limit=1)
        await table.change(events.Left(user_to_act(table)))
        with suppress(Refusal):  # this brings them back, so the refusal is raised after a commit
            await table.move(user_to_act(table), Bid(1))
        await room.play(table)
        reference = weakref.ref(table)
        del table
        await room.tables.tasks.close(grace=1)
        assert reference() is None
    finally:
        gc.enable()
