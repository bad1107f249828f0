"""A person has one name on each leaderboard, for as long as a game or a tournament there has them."""

import asyncio

import pytest
from sqlalchemy import event, select

from bot.model.options import TableOptions, TableRequest
from bot.model.refusals import Refusal
from bot.model.standings import LeaderboardQuery
from bot.store import erasure, games, names, tournaments
from bot.store.schema import display_names
from bot.store.standings import leaderboard
from bot.store.stats import head_to_head, stats_of
from bot.tables.tournaments import events
from bot.tables.use_cases import attendance, joining, starting
from bot.tables.use_cases import tournaments as nights
from tests.support.card_room import GUILD, caller
from tests.support.marks import on_both_databases

pytestmark = on_both_databases


async def stored_names(db, user_id):
    async with db.reading() as connection:
        rows = await connection.execute(select(display_names).where(display_names.c.user_id == user_id))
    return {row.guild_id: row.name for row in rows}


async def names_in_game(db, table):
    state, _ = await games.load(db, table.id)
    return {player.user_id: player.name for player in state.players}


async def lobby(room, channel, *guests):
    request = TableRequest(TableOptions("auction", 1), 0, invited=guests)
    return await starting.start(room.tables, caller(21, channel=channel), request)


async def test_a_rename_reaches_everything_on_one_leaderboard_and_nothing_on_another(room):
    here, elsewhere = await room.game(), await room.open(guild=2)
    by_dm = await room.open((11,), guild=None)
    await names.rename(room.db, GUILD, 11, "Robin")
    await names.rename(room.db, None, 11, "Sam")
    assert [(await names_in_game(room.db, each))[11] for each in (here, elsewhere, by_dm)] == [
        *("Robin", "Player 11", "Sam")
    ]
    stats = await stats_of(room.db, GUILD, 1, 12)
    assert {rival.name for rival in stats.rivals} == set(stats.partners.values()) == {"Robin", "Player 13"}
    assert (await head_to_head(room.db, GUILD, 1, 12, 11)).name == "Robin"
    assert (await leaderboard(room.db, GUILD, LeaderboardQuery(1, tab="people"), 11)).own.name == "Robin"


async def test_a_table_in_memory_writes_back_neither_an_old_name_nor_an_erased_one(room):
    table = await room.open(deal_limit=3)
    await names.rename(room.db, GUILD, 11, "Robin")
    await room.step(table, covered=(0, 1, 2))
    await room.play(table, deals=1)
    assert await stored_names(room.db, 11) == {GUILD: "Robin"}
    await erasure.erase(room.db, 11, room.time)
    with pytest.raises(Refusal, match="TABLE_CHANGED"):
        await room.step(table, covered=(0, 1, 2))
    await room.play(table)
    assert await stored_names(room.db, 11) == {}


async def test_a_move_never_touches_the_names(room):
    table, statements = await room.open(deal_limit=1), []
    event.listen(room.db.engine.sync_engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    await room.step(table)
    await room.step(table, covered=(0, 1, 2))
    await room.play(table)
    assert statements
    assert not any("display_names" in statement for statement in statements)


async def test_a_name_goes_with_the_last_lobby_or_sign_up_that_had_it(room):
    await room.open((11,), guild=2)
    lobbies = [await lobby(room, 5), await lobby(room, 6)]
    for table in lobbies:
        await joining.join(room.tables, caller(11), table.id)
    night = await nights.create(room.tables, caller(21, channel=7), "Friday")
    await attendance.leave(room.tables, caller(11, channel=5), lobbies[0].id)
    assert GUILD in await stored_names(room.db, 11)
    await night.change(events.SignedUp(11, "Robin"))
    await attendance.leave(room.tables, caller(11, channel=6), lobbies[1].id)
    assert [each.name for each in (await tournaments.load(room.db, night.id)).entrants.values()] == ["Robin"]
    await night.change(events.Withdrew(11))
    assert await stored_names(room.db, 11) == {2: "Player 11"}


async def test_leaving_one_lobby_while_joining_another_keeps_the_name(room):
    first, second = await lobby(room, 5), await lobby(room, 6)
    await joining.join(room.tables, caller(11, channel=5), first.id)
    await asyncio.gather(
        attendance.leave(room.tables, caller(11, channel=5), first.id),
        joining.join(room.tables, caller(11, channel=6), second.id),
    )
    assert (await names_in_game(room.db, second))[11] == "Player 11"


async def test_a_guest_is_not_named_until_they_join(room):
    await room.open((11,))
    table = await lobby(room, 5, 11, 12)
    assert await names_in_game(room.db, table) == {21: "Player 21", 11: "", 12: ""}
    await joining.join(room.tables, caller(12), table.id)
    assert await names_in_game(room.db, table) == {21: "Player 21", 11: "", 12: "Player 12"}
