"""The database goes back to a backup without `restore`, as with `pg_restore`. The messages then show later moves."""

import pytest

from bot.store.schema import metadata
from tests.support.marks import on_both_databases
from tests.support.world import asks_for_a_move, looks

HOUR = 3600


async def dump(world):
    async with world.db.reading() as connection:
        return {table: (await connection.execute(table.select())).mappings().all() for table in metadata.sorted_tables}


async def go_back_to(world, backup, down_for):
    async with world.db.writing() as connection:
        for table in reversed(backup):
            await connection.execute(table.delete())
        for table, rows in backup.items():
            if rows:
                await connection.execute(table.insert(), list(map(dict, rows)))
    await world.restart(down_for)


async def back_up_in_the_first_deal(world, **options):
    await world.start(**options)
    await world.play(lambda game: len(game.deal.tricks) == 1)
    await world.wait(5)  # for the bot to store what its messages show
    return await dump(world), world.table.game


def all_that_shows(world):
    return [looks(message) for message in (world.board, *(member.panel for member in world.members))]


@on_both_databases
async def test_after_a_long_stop_every_message_goes_back_with_no_tap(world):
    backup, game = await back_up_in_the_first_deal(world)
    shown = all_that_shows(world)
    await world.play(lambda later: later.move_count == game.move_count + 2)
    assert not any(now == then for now, then in zip(all_that_shows(world), shown, strict=True))
    await go_back_to(world, backup, down_for=HOUR)
    assert world.table.game == game
    assert all_that_shows(world) == shown


async def test_a_game_that_has_ended_since_asks_for_its_next_move(world):
    backup, game = await back_up_in_the_first_deal(world, length="one deal")
    await world.skip()
    await go_back_to(world, backup, down_for=HOUR)
    assert world.table.game == game
    assert [member for member in world.members if asks_for_a_move(member.panel)] == [world.to_act]
    await world.play()


async def test_after_a_short_stop_a_tap_on_a_later_move_redraws_every_message(world):
    backup, game = await back_up_in_the_first_deal(world)
    board = looks(world.board)
    await world.play(lambda later: later.move_count == game.move_count + 2)
    ahead = world.to_act
    await go_back_to(world, backup, down_for=0)
    assert not asks_for_a_move(world.to_act.panel)
    await ahead.move()
    assert world.table.game == game
    assert looks(world.board) == board
    assert [member for member in world.members if asks_for_a_move(member.panel)] == [world.to_act]


@pytest.mark.parametrize("down_for", [0, HOUR])
async def test_a_player_with_no_dms_is_called_back_to_their_turn(world, down_for):
    for member in world.members:
        member.close_dms()
    await world.start()
    for member in world.members:
        await member.slash("hand")
    await world.play(lambda game: len(game.deal.tricks) == 1)
    await world.wait(5)
    backup, game, to_act = await dump(world), world.table.game, world.to_act
    await world.play(lambda later: later.move_count == game.move_count + 2)
    ahead, mark = world.to_act, world.mark
    await go_back_to(world, backup, down_for)
    if not down_for:
        await ahead.move()
    assert world.pinged_since(mark) == [to_act.id]


async def test_the_wait_before_systemd_restarts_the_bot_is_too_short_to_cost_a_redraw(world):
    await back_up_in_the_first_deal(world)
    await world.restart()  # which marks the bot alive
    mark = world.mark
    await world.restart(down_for=95)
    assert [request for request in world.requests_since(mark) if "/channels/" in request.path] == []
