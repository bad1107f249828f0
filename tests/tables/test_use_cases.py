"""What people ask for, and who may, with no Discord."""

import subprocess
import sys
from pathlib import Path

import pytest

from bot.engine.game import Game
from bot.engine.moves import Pass
from bot.model.options import TableOptions, TableRequest
from bot.model.refusals import Refusal
from bot.model.table import PauseReason, Vote
from bot.model.venue import Caller, Venue
from bot.tables.rules import lobby
from bot.tables.use_cases import attendance, coaching, daily, joining, playing, rankings, reports, settings, starting
from tests.support.card_room import caller

WHOLE_GAME = """
import asyncio, sys, time
from random import Random
from bot.engine.chance import random_move
from bot.engine.view import view_of
from bot.model.standings import LeaderboardQuery
from bot.store.database import Database
from bot.store.migrate import migrate
from bot.tables.config import INSTANT
from bot.tables.registry import Tables
from bot.tables.use_cases import playing, rankings, starting
from bot.tables.use_cases.leaderboard import find_leaderboard
from tests.support.card_room import caller

async def main():
    await migrate(db := Database(sys.argv[1]))
    tables, me, changed = Tables(db, time.time, INSTANT), caller(11), asyncio.Event()
    tables.listeners.append(lambda table: changed.set())
    table = await starting.start(tables, me, await starting.request_for(tables, me, computers=2))
    while not table.game.finished:
        changed.clear()
        view = view_of(table.game, 0)
        if view.my_turn and not view.last_trick_is_due:
            await playing.move_from_panel(tables, me, table.id, view.move_count, random_move(view, Random(0)))
        else:
            await changed.wait()
    board, _ = await find_leaderboard(tables, me, LeaderboardQuery())
    print(board.own.games, board.own.pluses == table.game.totals[0], "discord" in sys.modules)
    await tables.close()
    await db.close()

asyncio.run(main())
"""


def test_a_whole_game_needs_no_discord(database_url):
    line = [sys.executable, "-c", WHOLE_GAME, database_url]
    done = subprocess.run(line, capture_output=True, text=True, cwd=Path(__file__).parents[2], timeout=120)
    assert (done.stdout, done.stderr) == ("1 True False\n", "")


BY_NUMBER = {
    "score sheet": rankings.score_sheet,
    "record": coaching.record,
    "review": lambda *asking: coaching.review(*asking, 1, summary=False),
    "hand": playing.hand,
    "join": joining.join,
    "take a seat": joining.find_seat,
    "end": attendance.end,
    "rematch": lambda *asking: starting.play_again(*asking, Vote.REMATCH),
}


@pytest.mark.parametrize("ask", BY_NUMBER.values(), ids=BY_NUMBER)
async def test_a_game_is_hidden_from_other_servers_and_other_peoples_dms(room, ask):
    table = await room.game(deal_limit=1)
    for outsider in (caller(99, guild=2, is_moderator=True), caller(99, guild=None)):
        with pytest.raises(Refusal, match="NO_SUCH_GAME"):
            await ask(room.tables, outsider, table.id)


async def test_a_score_sheet_is_for_its_server_and_its_players_once_the_game_is_over(room):
    table = await room.open(deal_limit=1)
    with pytest.raises(Refusal, match="NO_SUCH_GAME"):
        await rankings.score_sheet(room.tables, caller(11), table.id)
    await room.play(table)
    for reader in (caller(99), caller(11, guild=None)):
        assert (await rankings.score_sheet(room.tables, reader, table.id)).results == table.game.results
    with pytest.raises(Refusal, match="SERVER_ONLY"):
        await rankings.history(room.tables, caller(99, guild=None), 11, 0)


async def test_powers_hold_only_where_they_were_given(room):
    table = await room.open(channel=5)
    with pytest.raises(Refusal, match="NOT_PLAYING"):
        await attendance.end(room.tables, caller(99, channel=6, is_moderator=True), table.id)
    with pytest.raises(Refusal, match="NOT_A_MANAGER"):
        await settings.set_voided(room.tables, caller(11, is_moderator=True), table.id, voided=True)
    await reports.pause(table, PauseReason.IDLE)
    for elsewhere in (caller(11, guild=2, channel=6), caller(11, guild=None, channel=6)):
        with pytest.raises(Refusal, match="NO_PAUSED_GAME"):
            await attendance.resume(room.tables, elsewhere, table.id)


async def test_a_daily_deals_seats_cannot_be_taken(room):
    table = (await daily.play(room.tables, caller(11))).table
    with pytest.raises(Refusal, match="NO_NEWCOMERS"):
        await joining.find_seat(room.tables, caller(12), table.id)


def test_every_order_of_seats_is_drawn():
    assert len({tuple(lobby.draw_seats()) for _ in range(300)}) == 6


async def test_no_table_opens_where_the_bot_may_not_post(room):
    with pytest.raises(Refusal, match="CANNOT_POST"):
        await starting.start(room.tables, Caller(11, "x", Venue(None, None)), TableRequest(TableOptions(), 2))


@pytest.mark.logs_an_error
async def test_a_listener_that_raises_spoils_neither_the_move_nor_the_next_listener(room):
    table, heard = await room.open(), []
    room.tables.listeners += [lambda table: 1 / 0, lambda table: heard.append(table._lock.locked())]
    user_id = table.state.players[table.game.turn.seat].user_id
    panel = await playing.move_from_panel(room.tables, caller(user_id), table.id, 1, Pass())
    assert (panel.extras.refusal, table.game.move_count, heard) == (None, 2, [False])


async def test_a_move_goes_through_the_engine_once(room, monkeypatch):
    table, moves, after = await room.open(), [], Game.after
    monkeypatch.setattr(Game, "after", lambda game, move: moves.append(move) or after(game, move))
    await room.step(table)
    assert len(moves) == 1
