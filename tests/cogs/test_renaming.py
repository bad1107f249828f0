"""Names as people really have them, on every screen, and as they change."""

import re
from contextlib import contextmanager

from sqlalchemy import event

from bot.errors import StoreDown
from bot.store import names
from tests.support.card_room import CardRoom
from tests.support.marks import on_both_databases
from tests.support.world import Member, text


def nickname(world, member, nick):
    world.env.backend.get_member(world.guild.id, member.id).nick = nick


async def played_by(world, *members, **options):
    room = CardRoom(world.db)
    await room.game([member.id for member in members], guild=world.guild.id, **options)
    await room.close()


async def test_a_table_of_awkward_names(world):
    for member, nick in zip(world.members, ["\u3164", "علي", "Computer 🤖"], strict=True):
        nickname(world, member, nick)
    await world.start(length="one deal")
    await world.skip()
    for shown in (world.game_over, await world.north.slash("leaderboard"), await world.north.slash("history")):
        assert all(name in text(shown) for name in ("North", "\u2068علي\u2069", "Player “Computer”"))
        assert not re.search("[\u3164🤖]", text(shown))
    assert "### North" in text(await world.east.slash("stats", player=world.north.actor))


async def test_twins_are_told_apart_on_every_list(world):
    north, east, west = world.members
    south = world.add_member("South")
    await played_by(world, north, west, south)
    await played_by(world, east, west, south)
    nickname(world, north, "Robin")
    nickname(world, east, "R\u043ebin\u200b")
    for member in (east, north):
        await member.slash("daily")
        await world.skip()
    for shown in (north.panel, *[await west.slash(command) for command in ("leaderboard", "stats", "history")]):
        assert r"Robin \(1\)" in text(shown)
        assert "R\u043ebin \\(2\\)" in text(shown)


@on_both_databases
async def test_a_twin_who_is_not_on_the_page_needs_no_number(world):
    await played_by(world, world.north)
    await played_by(world, world.east, world.west, world.add_member("South"))
    for member in (world.north, world.east):
        nickname(world, member, "Robin")
        await member.slash("rules")
    assert re.findall(r"Robin[^:]*", text(await world.west.slash("leaderboard"))) == ["Robin"]


@on_both_databases
async def test_any_interaction_renames_a_person_in_that_server_alone(world):
    north, east = world.north, world.east
    await played_by(world, *world.members)
    await world.start()
    table, elsewhere = world.table, world.env.create_guild()
    revision = table.state.revision
    nickname(world, north, "Robin")
    assert ".** Robin: " in text(await north.slash("leaderboard"))

    abroad = Member(world, elsewhere.add_member(north.actor.user, nick="Stranger"))
    await abroad.slash("rules", elsewhere.create_text_channel("cards"))
    await north.actor.user.slash("sergeant rules")
    assert "Robin" in text(world.board)
    assert table.state.revision == revision
    await world.restart()
    for command in ("table", "leaderboard", "stats", "history"):
        shown = text(await east.slash(command))
        assert "Robin" in shown
        assert not re.search(f"North|Stranger|Player {north.id}", shown)


@contextmanager
def statements(world):
    def note(connection, cursor, statement, *_):
        seen.append(statement)

    seen = []
    event.listen(world.db.engine.sync_engine, "before_cursor_execute", note)
    yield seen
    event.remove(world.db.engine.sync_engine, "before_cursor_execute", note)


async def test_an_unchanged_name_costs_one_read_after_a_start_and_then_nothing(world):
    await played_by(world, world.north)
    await world.north.slash("forget")
    await world.restart()
    with statements(world) as seen:
        for _ in range(3):
            await world.north.slash("forget")  # its question needs no database
    assert [statement.split()[0] for statement in seen] == ["SELECT"]


async def test_a_failed_renaming_spoils_no_answer_and_is_tried_again(world, monkeypatch):
    async def fail(*_):
        raise StoreDown("full")

    await played_by(world, world.north)
    with monkeypatch.context() as patched:
        patched.setattr(names, "rename", fail)
        answer = await world.north.slash("stats")
    assert ("### North" in text(answer), answer.followups) == (True, [])
    assert world.sql("SELECT name FROM display_names") != [("North",)]
    await world.north.slash("rules")
    assert world.sql("SELECT name FROM display_names") == [("North",)]


async def test_a_new_name_does_not_bring_back_someone_who_was_erased(world):
    await played_by(world, *world.members)
    await world.start()
    question = await world.west.slash("forget")
    nickname(world, world.west, "Robin")
    await world.west.confirm(question)
    nickname(world, world.west, "Robin again")
    await world.west.slash("leaderboard")
    await names.rename(world.db, world.guild.id, world.west.id, "Robin")  # one that was under way
    assert not any(b"obin" in file.read_bytes() for file in world.db.file.parent.glob("test.db*"))
    assert "Former player" in text(world.board)


async def test_a_long_career_is_renamed_by_one_write(world):
    for _ in range(5):
        await played_by(world, world.north, deal_limit=1)
    with statements(world) as seen:
        await world.north.slash("rules")
    assert [statement.split()[:2] for statement in seen if not statement.startswith("SELECT")] == [
        ["UPDATE", "display_names"]
    ]
    assert world.sql("SELECT name FROM seats NATURAL JOIN display_names") == [("North",)] * 5


async def test_a_name_first_seen_at_a_new_table_reaches_their_other_one(world):
    await world.start()
    board = world.board
    nickname(world, world.north, "Robin")
    await world.north.slash("start", world.guild.create_text_channel("other"))
    assert (world.board.id, "Robin" in text(world.board)) == (board.id, True)
