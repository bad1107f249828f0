import discord
import pytest

from bot.model.table import Status
from tests.support import internals
from tests.support.world import Member, labels, refusal, text, verbs


async def test_the_lobby_names_its_terms_and_the_third_seat_starts_the_game(world):
    lobby = await world.north.slash("start", rules="classic", length="three deals")
    assert all(term in text(lobby) for term in ("**classic**", "**three deals**", "**live**", "Joined so far: North"))
    assert labels(lobby) == ["Join", "Leave", "Add computer", "Rules", "House rules"]
    assert "already joined" in refusal(await world.north.tap(lobby, "join"))
    await world.east.tap(lobby, "join")
    assert "Only North" in refusal(await world.east.tap(lobby, "computer"))
    old = lobby.response.message
    await world.north.tap(lobby, "computer")
    assert labels(lobby) == []
    assert world.east.panel
    assert "no free seat" in refusal(await world.west.tap(world.stale(old), "join"))


async def test_the_next_person_takes_over_and_an_empty_lobby_closes(world):
    lobby = await world.north.slash("start")
    assert "not joined" in refusal(await world.east.tap(lobby, "leave"))
    await world.east.tap(lobby, "join")
    await world.north.slash("leave")
    await world.east.tap(lobby, "computer")
    assert "Joined so far: East and Chip 🤖 (normal)" in text(lobby)
    await world.east.tap(lobby, "leave")
    assert "closed" in text(lobby)
    assert "Joined so far: West" in text(await world.west.slash("start"))


@pytest.mark.parametrize(("pace", "life"), [("live", 15 * 60), ("relaxed", 24 * 3600)])
async def test_a_lobby_expires(world, pace, life):
    await world.north.slash("start", pace=pace)
    table = world.table
    await world.wait(life - 1)
    assert table.state.status is Status.LOBBY
    await world.wait(2)
    assert "closed" in text((world.channel.threads or [world.channel])[0].last_message)


@pytest.mark.parametrize(("pace", "life"), [("live", 15 * 60), ("steady", 3600)])
async def test_a_lobby_offers_computers_after_a_third_of_its_life_and_closes_no_later_for_it(world, pace, life):
    lobby = await world.north.slash("start", pace=pace)
    await world.wait(life / 3 - 15)
    await world.east.tap(lobby, "join")
    assert "Play with computers" not in labels(lobby)
    await world.wait(16)
    assert "Play with computers" in labels(lobby)
    await world.wait(life * 2 / 3)
    assert "closed" in text(lobby)
    assert len(world.pinged_since(0)) == 2  # only to say that it closed


async def test_the_host_takes_the_offer_of_computers_even_after_a_restart(world):
    lobby = await world.north.slash("start", invite=world.east.actor, level="easy")
    await world.wait(6 * 60)
    mark = world.mark
    await world.restart(down_for=3600)  # after which every message is redrawn
    edits = [edit for edit in world.requests_since(mark, "PATCH") if edit.path.endswith(str(lobby.response.message.id))]
    assert {"sm:fill:" in str(edit.json) for edit in edits} == {True}  # it never flickers
    assert world.pinged_since(mark) == []
    assert "Only North" in refusal(await world.west.click(lobby, "Play with computers"))
    old = lobby.response.message
    await world.north.click(lobby, "Play with computers")
    assert "Players: North, Chip 🤖 (easy) and Bolt 🤖 (easy)" in text(lobby)
    assert world.north.panel
    assert "has started" in refusal(await world.north.tap_stale(old, "Play with computers"))


async def test_a_groups_lobby_offers_computers_too(world):
    world.move_to_new_group()
    lobby = await world.north.slash("start")
    await world.wait(13 * 60 / 3 + 1)
    await world.north.click(lobby, "Play with computers")
    assert world.table.state.status is Status.PLAYING


@pytest.mark.parametrize(("label", "status"), [("Open a table", Status.LOBBY), ("Play now", Status.PLAYING)])
async def test_a_closed_lobby_leads_to_another_game(world, label, status):
    lobby = await world.north.slash("start")
    await world.wait(15 * 60 + 1)
    await world.east.click(lobby, label)
    assert (world.table.state.status, world.table.state.user_ids) == (status, [world.east.id])
    assert "closed" in text(lobby)


async def test_guests_are_pinged_once_and_their_seats_are_kept(world):
    lobby = await world.north.slash("start", invite=world.east.actor, invite2=world.west.actor)
    assert "reserved for invited" in refusal(await world.add_member("South").tap(lobby, "join"))
    await world.east.tap(lobby, "join")
    await world.west.tap(lobby, "join")
    assert world.pinged_since(0) == [world.east.id, world.west.id]
    assert world.table.state.status is Status.PLAYING


async def test_a_guest_may_decline_and_a_table_has_three_seats(world):
    assert "three seats" in refusal(await world.north.slash("start", invite=world.east.actor, computers=2))
    lobby = await world.north.slash("start", invite=world.east.actor, computers=1)
    await world.east.tap(lobby, "leave")
    await world.west.tap(lobby, "join")
    assert "Players: North, Chip 🤖 (normal) and West" in text(lobby)


async def test_a_guests_language_is_stored_only_if_they_sit_down(world):
    for guest in (world.east, world.west):
        guest.set_discord_to("pl")
    lobby = await world.north.slash("start", invite=world.east.actor, invite2=world.west.actor)
    await world.east.tap(lobby, "leave")
    await world.west.tap(lobby, "join")
    assert world.sql("SELECT user_id, discord_language FROM people") == [(world.west.id, "pl")]


async def test_an_occupied_channel_offers_a_thread(world):
    await world.start()
    offer = await world.east.slash("start", rules="classic", computers=1, invite=world.west.actor)
    assert "already has a game" in refusal(offer)
    mark = world.mark
    await world.east.click(offer, "Start in a thread")
    (thread,) = world.channel.threads
    assert "**classic**" in text(thread.last_message)
    assert world.pinged_since(mark) == [world.west.id]
    assert labels(offer) == []


async def test_one_person_at_two_tables(world):
    await world.start()
    first, other = world.table, world.guild.create_text_channel("more-cards")
    await world.north.slash("start", other, computers=2)
    assert f"<#{other.id}>" in text(world.north.dms[1])
    assert "several games" in refusal(await world.north.actor.user.slash("sergeant hand"))
    before = first.game.move_count
    assert await world.north.move()
    assert first.game.move_count == before


async def test_start_names_each_missing_permission(world):
    denied = discord.PermissionOverwrite(send_messages=False, attach_files=False)
    channel = world.guild.create_text_channel("quiet", overwrites={world.bot.user: denied})
    assert ": Send Messages and Attach Files." in refusal(await world.north.slash("start", channel))
    assert world.sql("SELECT * FROM games") == []


async def test_a_relaxed_game_stays_in_the_channel_where_threads_are_not_allowed(world):
    denied = discord.PermissionOverwrite(create_public_threads=False)
    channel = world.guild.create_text_channel("flat", overwrites={world.bot.user: denied})
    assert "**relaxed**" in text(await world.north.slash("start", channel, pace="relaxed"))
    assert "thread" not in verbs(await world.east.slash("start", channel))


@pytest.mark.parametrize(
    ("limit", "reason"),
    [("a_server", "This server already has 1 game going"), ("in_all", "I am already running 1 game")],
)
async def test_the_limits_on_tables(world, limit, reason):
    internals.limit_tables(world.bot, **{limit: 1})
    await world.north.slash("start")
    other = world.guild.create_text_channel("other")
    assert reason in refusal(await world.east.slash("start", other))


@pytest.mark.parametrize(("label", "deal_limit"), [("Rematch", 3), ("One more deal", 1)])
async def test_playing_again_needs_each_person(world, label, deal_limit):
    await world.start(length="three deals", computers=1)
    await world.skip()
    over, first = world.game_over, world.table
    assert f"tapped `{label}`. Waiting for East" in text(await world.north.click(over, label))
    assert label not in labels(await world.east.click(over, label))
    again = world.table.state
    assert (again.follows, again.options.deal_limit, again.user_ids) == (first.id, deal_limit, first.state.user_ids)
    assert "already started" in refusal(await world.north.tap_stale(over, label))
    assert await world.to_act.move()


async def test_names_stay_text_and_ping_nobody(world):
    names = ["@everyone", "**x** [a](http://b.example)", "<@1> '); DROP TABLE games;--"]
    world.members = [
        Member(world, world.guild.add_member(m.actor.user, nick=n)) for m, n in zip(world.members, names, strict=True)
    ]
    world.north = world.members[0]
    await world.start(length="one deal")
    await world.waiting[0].slash("pass")
    await world.play()
    for command in ("leaderboard", "stats", "history", "review"):
        await world.north.slash(command)
    everything = "\n".join(map(text, world.channel.history() + world.north.dms))
    assert r"\*\*x\*\* \[a\]\(http\:\/\/b.example\)" in everything
    assert not any(raw in everything for raw in (" @everyone", "\n@everyone", "*@everyone", "**x**", "](", "<@1>"))
    assert world.pinged_since(0) == []


async def test_an_old_tap_on_rematch_seats_nobody(world):
    await world.start(length="one deal", computers=1)
    await world.skip()
    await world.north.tap(world.game_over, "again", "rematch")
    await world.wait(3600)
    await world.east.tap(world.game_over, "again", "rematch")
    assert world.sql("SELECT user_id FROM seats WHERE vote = 'rematch'") == [(world.east.id,)]
    assert world.sql("SELECT id FROM games") == [(1,)]


async def test_asking_to_close_a_lobby_does_not_carry_into_its_game(world):
    lobby = await world.north.slash("start")
    await world.east.tap(lobby, "join")
    await world.north.confirm(await world.north.slash("end"))
    await world.west.tap(lobby, "join")
    assert "Asked to end" not in text(world.board)
    assert "ending" not in verbs(world.east.panel)


async def test_a_move_typed_in_a_dm_goes_to_the_running_game_and_never_to_a_paused_one(world):
    for member in world.members:
        await member.actor.user.slash("sergeant start", rules="classic")
    await world.wait(3600)
    await world.start()
    for member in world.waiting:
        assert "not your turn" in refusal(await member.actor.user.slash("sergeant trump", suit="h"))
    await world.to_act.actor.user.slash("sergeant pass")
    assert world.sql("SELECT game_id FROM moves WHERE move = 'pass' AND maker = 'person'") == [(4,)]
    assert world.sql("SELECT status FROM games ORDER BY id") == [("paused",)] * 3 + [("playing",)]


async def test_a_tap_on_a_private_copy_of_the_lobby_leaves_the_public_one(world):
    await world.north.slash("start")
    public = await world.north.slash("table")
    copy = await world.east.slash("table")
    await world.east.tap(copy, "join")
    assert [m.id for m in world.public] == [public.response.id]
    assert "North and East" in text(public)
    assert "North and East" in text(copy)
