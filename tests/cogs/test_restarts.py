import json
from dataclasses import replace

import pytest

from bot.engine.moves import Kind
from bot.model.table import MovedBy
from bot.tables.config import INSTANT, Timings
from tests.support import internals
from tests.support.marks import on_both_databases
from tests.support.world import asks_for_a_move, looks, verbs

HOUR = 3600


@on_both_databases
async def test_old_buttons_work_after_a_restart_and_current_screens_are_left_alone(world):
    lobby = await world.north.slash("start", length="one deal")
    await world.restart()
    for member in world.members[1:]:
        await member.tap(lobby, "join")
    await world.play(lambda game: len(game.deal.tricks) == 3)
    before, mark = world.table.game, world.mark
    await world.restart()
    assert world.table.game == before
    assert [r for r in world.requests_since(mark) if "/channels/" in r.path] == []
    await world.play(lambda game: len(game.deal.tricks) == 5)
    await world.skip()
    await world.restart()
    assert sum("again" in verbs(m) for m in world.public) == 1


@on_both_databases
async def test_a_restart_in_the_middle_of_an_exchange(world):
    await world.start(rules="classic")
    await world.skip(lambda game: game.turn.kind is Kind.GIVE and game.deal.trades[0].gave)
    await world.to_act.move()  # chooses the second packet, but has yet to confirm it
    before, panel = world.table.game, world.to_act.panel
    await world.restart()
    assert world.table.game == before
    await world.to_act.tap(world.stale(panel), "move")
    assert all(trade.got for trade in world.table.game.deal.trades)


async def test_a_busy_bot_stores_a_new_message_within_two_seconds_and_an_edit_within_thirty(world, monkeypatch):
    def stored(field):
        return [post[field] for post in json.loads(world.sql("SELECT posts FROM screens")[0][0])]

    internals.put_off_saving_messages(world.bot, 2)
    internals.make_busy(monkeypatch, world.bot, 30, 0)
    await world.start()
    await world.wait(2)
    assert {world.board.id, *(member.panel.id for member in world.members[:3])} <= set(stored("message"))
    before = stored("shown")
    await world.to_act.move()
    await world.wait(2)
    assert stored("shown") == before
    await world.wait(28)
    assert stored("shown") != before


async def test_screens_that_missed_a_move_catch_up(world):
    await world.start()
    world.sql("INSERT INTO moves VALUES (1, 2, 'bid 12', ?, 'person', 0)", world.table.snapshot.to_act)
    missed = looks(world.board)
    await world.restart()
    assert looks(world.board) != missed
    assert await world.shows_a_current_board()
    assert all([await member.sees_a_current_panel() for member in world.members])


@on_both_databases
@pytest.mark.parametrize("timings", [replace(INSTANT, mark_alive_every=Timings().mark_alive_every)])
async def test_downtime_is_not_charged_to_a_live_player(world):
    await world.start()
    await world.wait(170)
    await world.restart(down_for=HOUR)
    before = world.table.game
    await world.wait(25)  # a clock that starts again has at least 30 s
    assert world.table.game is before
    await world.wait(11)
    assert world.table.authors[-1].by is MovedBy.TIMEOUT


async def test_a_daily_restart_neither_charges_nor_resets_a_relaxed_clock(world):
    await world.north.slash("start", pace="relaxed", computers=1)
    await world.east.tap(world.channel.threads[0].last_message, "join")
    await world.wait(20 * HOUR)
    await world.restart(down_for=10 * HOUR)
    before = world.table.game
    await world.wait(4 * HOUR - 60)
    assert world.table.game is before
    await world.wait(HOUR / 4)
    assert world.table.game is not before


async def test_a_clock_waits_until_its_players_panel_is_current(world):
    await world.start()
    world.sql("INSERT INTO moves VALUES (1, 2, 'pass', ?, 'person', 0)", world.table.snapshot.to_act)
    world.env.inject_error("*", "/channels/*", status=503, times=None)
    with world.clock_stopped():
        await world.restart()
    before = world.table.game
    await world.wait(600)
    assert world.table.game is before
    world.env.backend.faults.clear()
    await world.wait(60)
    assert asks_for_a_move(world.to_act.panel)
    assert world.table.game is before
    await world.wait(180)
    assert world.table.game is not before


async def test_a_score_sheet_that_may_have_been_posted_is_repeated_only_as_the_same_message(world):
    await world.start(length="three deals")
    mark = world.mark
    await world.skip()
    await world.north.tap(world.game_over, "again")  # which changes what it shows
    # As if the bot had died before it heard that the sheet was posted.
    world.sql("DELETE FROM screens")
    world.sql("UPDATE games SET settled = false")
    await world.restart()
    posts = [each.json for each in world.requests_since(mark, "POST") if "/channels/" in each.path]
    first, second = (post["nonce"] for post in posts if "sm:record" in str(post))
    assert first == second


async def test_a_crash_just_after_the_score_sheet_does_not_post_it_again(world):
    internals.put_off_saving_messages(world.bot)
    await world.start(length="one deal")
    await world.skip()
    await world.restart()
    assert sum("record" in verbs(each) for each in world.public) == 1


async def test_for_a_minute_after_a_quick_restart_the_bot_leaves_room_for_the_last_runs_follow_ups(world):
    def allowed():
        return [internals.follow_ups_allowed(world.bot, is_answer=is_answer) for is_answer in (False, True)]

    assert allowed() == [20, 28]
    await world.restart()
    assert allowed() == [8, 16]
    await world.wait(65)
    assert allowed() == [20, 28]
    await world.restart(down_for=2 * 3600)
    assert allowed() == [20, 28]
