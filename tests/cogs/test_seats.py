"""Seats change hands, and nobody sees a hand that is not theirs."""

import pytest

from bot.engine.moves import Kind
from bot.model.table import Occupant, Status
from tests.support import internals
from tests.support.games import deck_with
from tests.support.leaderboard import standings_shown
from tests.support.marks import on_both_databases
from tests.support.world import alt_text, asks_for_a_move, labels, refusal, text, verbs

DAY = 24 * 3600


@pytest.fixture
def south(world):
    return world.add_player("South")


@pytest.fixture
def winning_hand(monkeypatch):
    """For the first seat."""
    internals.always_deal(monkeypatch, deck_with(" ".join(rank + suit for rank in "AKQJ" for suit in "SHDC")))


def seated(world):
    return [player.name for player in world.table.state.players]


async def time_out(world, idler):
    await world.skip_deals(1)
    await world.skip_to(Kind.PLAY)
    for _ in range(2):
        await world.play(lambda game: world.to_act is idler)
        await world.wait(90)


@on_both_databases
async def test_a_newcomer_takes_a_leavers_seat_and_earns_pluses_only(world, south):
    await world.start()
    assert "seat" not in verbs(world.board)
    await world.skip_deals(1)
    await world.west.do("leave")
    hand = await south.click(world.board, "Take a seat")
    assert (hand.ephemeral, seated(world)) == (True, ["North", "East", "South"])
    assert "In deal 2, West gave way and South sat down." in text(world.board)
    assert (text(world.west.panel), alt_text(world.west.panel)) == ("You no longer have a seat in this game.", "")
    assert "no longer have a seat" in refusal(await world.west.slash("hand"))
    wests = [text(m) for m in world.west.dms]

    await world.restart()
    await world.play(lambda game: game.deal.tricks)
    await world.skip()
    game = world.table.game
    assert [text(m) for m in world.west.dms] == wests
    assert len(south.dms) == len(game.deals) - 1
    pluses, shown = [result.pluses[2] for result in game.results], await south.slash("leaderboard")
    assert "Among people" in text(shown)
    assert standings_shown(shown)["South"] == (sum(pluses[1:]), 0, 0)
    assert standings_shown(shown)["West"] == (pluses[0], 0, 1)
    ratings = {m.name: text(await m.slash("stats")).partition("Rating ")[2][:4] for m in world.members}
    assert ratings.pop("South") == ""
    assert min(ratings, key=lambda name: int(ratings[name].strip("*"))) == "West"
    for member in (south, world.west):
        assert "**Game 1**" in text(await member.slash("history"))


async def test_a_review_judges_only_ones_own_moves_in_a_seat(world, south):
    await world.start()
    await world.skip_deals(1)
    await world.west.do("leave")
    await south.slash("join")
    assert "decisions" not in text(await south.slash("review", game=1))
    assert "decisions" in text(await world.west.slash("review"))


async def test_an_absent_player_is_warned_and_may_keep_the_seat(world, south):
    await world.start()
    await time_out(world, idler := world.west)
    mark = world.mark
    assert "West is away, and has been warned" in refusal(await south.slash("join"))
    await south.slash("join")
    assert world.pinged_since(mark) == [idler.id]
    assert "A newcomer takes your seat" in text(idler.panel)
    (warning,) = world.claims
    await world.wait(50)
    await idler.click(warning, "I'm back")
    await world.wait(20)
    assert (seated(world)[2], world.claims, south.dms) == ("West", [], [])


async def test_an_absent_players_seat_goes_when_the_warning_runs_out_even_across_a_restart(world, south):
    await world.start()
    await time_out(world, world.west)
    await south.tap(world.board, "seat")
    await world.wait(20)
    await world.restart(down_for=600)
    await world.wait(25)
    assert seated(world)[2] == "West"
    await world.wait(10)
    assert (seated(world)[2], world.claims) == ("South", [])
    await world.play(lambda game: world.to_act is south)
    assert south.alerts
    assert await south.move()


async def test_a_claim_is_met_at_once_if_the_absent_player_leaves(world, south):
    await world.start()
    await time_out(world, world.west)
    await south.slash("join")
    await world.west.do("leave")
    assert (seated(world)[2], world.claims) == ("South", [])


async def test_a_newcomer_wakes_a_deserted_game(world, south):
    await world.start()
    await world.wait(3600)
    await south.slash("join")
    await world.restart()
    await world.wait(61)
    assert world.table.state.status is Status.PLAYING
    assert asks_for_a_move(south.panel)


async def test_a_computers_seat_needs_the_host_and_the_game_keeps_its_tab(world, south, monkeypatch):
    internals.draw_seats_as(monkeypatch, 2, 1, 0)
    await world.start(computers=1, level="easy", length="three deals")
    mark = world.mark
    assert "asked North, the host" in refusal(await south.slash("join"))
    assert world.pinged_since(mark) == [world.north.id]
    (request,) = world.claims
    assert "Only North" in refusal(await world.east.click(request, "Let them in"))
    await world.north.click(request, "Let them in")
    assert (seated(world), world.claims) == (["East", "South", "North"], [])
    await world.skip()
    shown = await south.slash("leaderboard")
    assert "Against easy computers" in text(shown)
    assert standings_shown(shown)["South"] == (world.table.game.totals[1], 0, 0)


async def test_a_host_may_ignore_a_request_or_keep_the_computers(world, south):
    await world.start(computers=2)
    await south.slash("join")
    await world.wait(15 * 60 + 1)
    assert (world.claims, world.table.state.solo) == ([], True)
    await south.slash("join")
    await world.north.click(world.claims[0], "Keep the computers")
    assert "full" in refusal(await south.slash("join"))
    assert (world.claims, "seat" in verbs(world.board)) == ([], False)


async def test_a_solo_game_gains_a_clock_and_loses_its_hints(world, south):
    await world.start(computers=2)
    await south.slash("join")
    await world.north.click(world.claims[0], "Let them in")
    before = world.table.game.move_count
    assert "hint" not in verbs(world.to_act.panel)
    await world.wait(181)
    assert world.table.game.move_count > before


async def test_nobody_sees_two_hands_of_a_deal(world, south):
    await world.start()
    await world.west.do("leave")
    await south.slash("join")
    await world.east.do("leave")
    assert "seen another hand" in refusal(await world.west.slash("join"))
    await world.east.slash("join")  # their own seat
    assert seated(world) == ["North", "East", "South"]
    await world.east.do("leave")
    await world.skip_deals(1)
    await world.west.slash("join")
    assert seated(world) == ["North", "West", "South"]


async def test_being_forgotten_is_no_way_to_a_second_hand(world, south):
    await world.start()
    await world.west.do("forget")
    await south.slash("join")
    await world.east.do("leave")
    assert seated(world) == ["North", "East", "South"]
    assert "once the next deal is dealt" in refusal(await world.west.slash("join"))


async def test_forgetting_reaches_those_who_gave_way_and_those_who_wait(world, south):
    await world.start()
    await world.west.do("leave")
    await south.slash("join")
    fifth = world.add_member("Fifth")
    await fifth.click(await fifth.slash("join"), "Play the next game")
    for member in (world.west, fifth):
        assert member.name in text(world.board)
        await member.do("forget")
        assert member.name not in text(world.board)
        await world.to_act.move()
        assert world.sql("SELECT * FROM seats WHERE user_id = ? OR name = ?", member.id, member.name) == []


async def test_the_host_opens_a_seat_that_was_kept(world, south):
    lobby = await world.north.slash("start", invite=world.east.actor, invite2=world.west.actor)
    await world.east.tap(lobby, "join")
    assert "Only North" in refusal(await world.east.click(lobby, "Open seats"))
    await world.north.click(lobby, "Open seats")
    assert ("Open seats" in labels(lobby), "Add computer" in labels(lobby)) == (False, True)
    assert not any(f"<@{world.west.id}>" in text(message) for message in world.public)
    await south.tap(lobby, "join")
    assert seated(world) == ["North", "East", "South"]


async def test_a_rematch_opens_the_seat_of_someone_who_has_gone(world):
    await world.start(length="one deal")
    await world.north.do("leave")
    await world.skip()
    sheet = world.game_over
    assert "waiting for East." in text(await world.west.click(sheet, "Rematch"))
    await world.east.click(sheet, "Rematch")
    lobby = world.public[-1]
    assert "Seated: West and East" in text(lobby)
    await world.west.click(lobby, "Add computer")
    assert await world.to_act.move()


async def test_nobody_need_wait_for_a_player_who_does_not_answer(world, south):
    await world.start(length="one deal")
    await world.skip()
    sheet = await world.east.click(world.game_over, "Rematch")
    assert "who has asked" in refusal(await world.north.click(sheet, "Open seats"))
    await world.east.click(sheet, "Open seats")
    for member in (south, world.north):
        await member.tap(world.public[-1], "join")
    assert seated(world) == ["East", "South", "North"]


async def test_four_friends_rotate(world, south):
    await world.start(length="one deal")
    await south.click(await south.slash("join"), "Play the next game")
    await world.restart()
    await world.skip()
    sheet = world.game_over
    assert "Waiting to play the next game: South." in text(sheet)
    for member in (world.west, world.north):
        await member.click(sheet, "Rematch")
    assert seated(world) == ["South", "West", "North"]
    await world.skip()
    for member in (world.east, south, world.north):
        await member.click(world.game_over, "Rematch")
    assert seated(world) == ["East", "South", "North"]


async def test_someone_in_line_may_withdraw_and_the_line_has_an_end(world):
    await world.start()
    first, second, third = waiting = [world.add_member(name) for name in ("First", "Second", "Third")]
    answers = [await member.tap(await member.slash("join"), "next") for member in waiting]
    assert "Two people are waiting" in text(answers[2])
    assert "no longer waiting" in text(await first.slash("leave"))
    assert [player.user_id for player in world.table.state.next_in_line] == [second.id]
    assert "sit down first" in text(await third.tap(await third.slash("join"), "next"))


async def test_seats_are_drawn_for_each_game_and_running_totals_follow_their_players(world, monkeypatch):
    await world.start(length="one deal")
    await world.skip()
    totals = dict(zip(seated(world), world.table.game.totals, strict=True))
    assert len(set(totals.values())) > 1
    internals.draw_seats_as(monkeypatch, 2, 0, 1)
    for member in (world.east, world.north, world.west):
        await member.click(world.game_over, "One more deal")
    assert seated(world) == ["West", "East", "North"]
    assert dict(zip(seated(world), world.table.state.carried.totals, strict=True)) == totals


async def test_a_full_channel_offers_the_lobbies_in_its_threads(world, south):
    await world.north.slash("start", pace="relaxed", rules="classic")
    await world.east.slash("start", pace="relaxed", invite=world.west.actor, computers=1)
    await world.west.slash("start", world.guild.create_text_channel("other"), pace="relaxed")
    assert labels(await south.slash("join")) == ["Join game 1"]
    await world.start()
    await world.restart()
    offer, thread = await south.slash("join"), world.channel.threads[0]
    assert labels(offer) == ["Play the next game", "Join game 1"]
    assert f"The table is in <#{thread.id}>" in text(await south.click(offer, "Join game 1"))
    assert "Seated: North and South" in text(thread.last_message)


async def test_a_thread_is_named_for_its_players(world, south):
    await world.north.slash("start", pace="relaxed")
    (world.channel,) = world.channel.threads
    assert world.channel.name == "Sergeant Major: North"
    for member in (world.west, world.east):
        await member.tap(world.public[0], "join")
    assert world.channel.name == "Sergeant Major: East, North and West"
    world.env.backend.get_channel(world.channel.id).name = "A moderator's choice"
    await world.restart()
    assert world.channel.name == "A moderator's choice"
    await world.west.do("leave")
    await south.slash("join")
    assert world.channel.name == "Sergeant Major: East, North and South"
    assert len([r for r in world.requests_since(0, "PATCH") if "name" in r.json]) == 2


async def test_a_lapsed_lobbys_thread_and_notice_are_closed(world):
    notice = await world.north.slash("start", pace="relaxed")
    (thread,) = world.channel.threads
    await world.restart()
    await world.wait(DAY + 1)
    assert "closed before it was full" in text(notice)
    assert world.requests_since(0)[-1].json == {"archived": True}
    assert world.env.backend.get_channel(thread.id).thread_metadata.archived


async def test_a_banned_player_loses_the_seat_and_cannot_play_on_by_dm(world, south):
    await world.start()
    banned = world.to_act
    world.guild.remove_member(banned.actor)
    await world.wait(121)
    await banned.move()
    assert banned.name not in seated(world)
    assert "no longer have a seat" in text(banned.panel)
    assert "no game" in refusal(await banned.actor.user.slash("sergeant hand"))
    await south.slash("join")
    assert "South" in seated(world)


async def test_a_relaxed_table_does_not_wait_for_someone_who_left_the_server(world):
    await world.north.slash("start", pace="relaxed")
    (world.channel,) = world.channel.threads
    for member in world.members[1:]:
        await member.tap(world.public[0], "join")
    before, mark = world.table.game.move_count, world.mark
    world.guild.remove_member(world.to_act.actor)
    await world.wait(70 * 60)
    assert world.table.game.move_count > before
    assert len(world.table.state.seats_of(Occupant.STAND_IN)) == 1
    assert len(world.requests_since(mark, "GET")) <= 4


async def test_a_check_that_fails_costs_nobody_a_seat(world):
    await world.start()
    world.env.inject_error("GET", "/guilds/*/members/*", status=403, code=50001, times=None)
    mark = world.mark
    await world.wait(121)
    await world.play(lambda game: game.deal.tricks)
    assert (len(world.requests_since(mark, "GET")), seated(world)) == (3, ["North", "East", "West"])


async def test_a_moderator_hands_a_seat_to_the_computer(world):
    await world.start(length="one deal")
    moderator = world.add_member("Moderator", manage_messages=True)
    assert "Manage Messages" in refusal(await world.north.slash("leave", player=world.west.actor))
    assert "no seat" in refusal(await moderator.slash("leave", player=world.add_member("Other").actor))
    assert not (await moderator.slash("leave", player=world.west.actor)).ephemeral
    assert "West gave way and Bolt 🤖 sat down" in text(world.board)
    assert "taken out of this game" in refusal(await world.west.slash("join"))
    await world.skip()
    assert "taken out of this game" in refusal(await world.west.click(world.game_over, "Rematch"))
    assert "Among people" in text(await world.west.slash("leaderboard"))


@on_both_databases
async def test_someone_removed_from_a_lobby_stays_out_of_that_game(world, south):
    moderator, lobby = world.add_member("Moderator", manage_messages=True), await world.north.slash("start")
    await world.east.tap(lobby, "join")
    await moderator.slash("leave", player=world.east.actor)
    await world.restart()
    assert "taken out of this game" in refusal(await world.east.tap(lobby, "join"))
    assert "taken out of this game" in refusal(await world.east.slash("join"))
    for member in (south, world.west):
        await member.tap(lobby, "join")
    await world.west.do("leave")
    await world.restart()
    assert "taken out of this game" in refusal(await world.east.slash("join"))
    assert seated(world) == ["North", "South", "West"]
    await world.skip()
    assert "no game here" in refusal(await world.east.slash("leave"))
    await world.east.tap(await world.north.slash("start"), "join")
    assert seated(world) == ["North", "East"]


async def test_someone_removed_from_the_line_stays_out_until_they_are_forgotten(world, south):
    await world.start()
    await south.click(await south.slash("join"), "Play the next game")
    await world.add_member("Moderator", manage_messages=True).slash("leave", player=south.actor)
    assert "taken out of this game" in refusal(await south.slash("join"))
    await south.do("forget")
    await world.west.do("leave")
    assert world.sql("SELECT * FROM seats WHERE user_id = ?", south.id) == []
    await south.slash("join")
    assert seated(world) == ["North", "East", "South"]


async def test_a_stranger_gets_no_hint_with_which_to_wipe_a_leavers_pluses(world, south):
    await world.start(computers=2)
    await world.north.do("leave")
    await south.slash("join")
    await world.play(lambda game: game.turn.seat == 0)
    assert "hint" not in verbs(south.panel)


async def test_passing_the_seat_round_does_not_clear_a_hint(world, south, winning_hand):
    north = world.north
    await world.start(computers=2, length="three deals")
    await north.click(await north.click(north.panel, "Hint"), "Show hint")
    assert "newcomer may then take your seat" in text(await north.slash("leave"))
    for leaver, joiner in ((north, south), (south, north)):
        await leaver.do("leave")
        await joiner.slash("join")
    await world.skip()
    assert (world.table.game.totals[0] > 0, standings_shown(await north.slash("leaderboard"))["North"][0]) == (True, 0)


async def test_a_newcomer_in_a_computers_seat_is_not_called_the_winner(world, south, winning_hand, monkeypatch):
    internals.draw_seats_as(monkeypatch, 1, 0, 2)
    await world.start(computers=1)
    await south.slash("join")
    await world.north.click(world.claims[0], "Let them in")
    await world.skip()
    for shown in (world.game_over, south.panel, await south.slash("history")):
        assert "Cog 🤖 won" in text(shown)


async def test_a_newcomer_who_ends_the_game_has_the_miss_they_were_told_of(world, south):
    await world.start(computers=2, rules="classic")
    await world.skip(lambda game: len(game.deal.tricks) >= 3)
    await world.north.do("leave")
    await south.slash("join")
    await world.skip(lambda game: len(game.deal.tricks) >= 6)
    await south.click(await south.slash("end"), "Confirm")
    for member in (south, world.north):
        assert "Deals abandoned: 1" in text(await member.slash("stats"))


async def test_an_agreed_last_deal_stands_whoever_comes_or_goes(world, south):
    await world.start()
    for member in world.members[:3]:
        await member.click(await member.slash("end"), "After this deal")
    await world.west.do("leave")
    await world.restart()
    await south.slash("join")
    assert ("ends after this deal" in text(world.board), seated(world)[2]) == (True, "West")
    await world.skip_deals(1)
    assert world.table.state.status is Status.ENDED


async def test_someone_in_line_who_is_banned_is_not_seated(world, south):
    await world.start(length="one deal")
    await south.click(await south.slash("join"), "Play the next game")
    world.guild.remove_member(south.actor)
    await world.skip()
    for member in world.members[:3]:
        await member.click(world.game_over, "Rematch")
    assert (seated(world), south.dms) == (["North", "East", "West"], [])


async def test_the_line_can_be_left_or_cleared_once_the_game_is_over(world, south):
    await world.start(length="one deal")
    moderator = world.add_member("Moderator", manage_messages=True)
    for member in (south, moderator):
        await member.click(await member.slash("join"), "Play the next game")
    await world.skip()
    await moderator.slash("leave", player=south.actor)
    assert "no longer waiting" in text(await moderator.slash("leave"))
    assert "Waiting to play" not in text(world.game_over)


async def test_asking_for_a_seat_keeps_ones_place_in_line(world, south):
    await world.start()
    await south.click(await south.slash("join"), "Play the next game")
    await time_out(world, world.west)
    await south.tap(world.board, "seat")
    await world.west.click(world.claims[0], "I'm back")
    assert "Waiting to play the next game: South." in text(world.board)


async def test_keeping_the_computers_closes_the_line_too(world, south):
    await world.start(computers=2, length="one deal")
    await south.slash("join")
    await world.north.click(world.claims[0], "Keep the computers")
    assert labels(await south.slash("join")) == []
    await world.skip()
    assert "can't be taken" in refusal(await south.click(world.game_over, "One more deal"))
    await world.north.click(world.game_over, "One more deal")
    assert (world.table.id, world.table.state.solo) == (2, True)


async def test_two_erased_seats_are_closed_for_that_deal_alone(world):
    await world.start()
    for member in (world.west, world.east):
        await member.do("forget")
    assert "once the next deal is dealt" in refusal(await world.west.slash("join"))
    await world.skip_deals(1)
    await world.west.slash("join")
    assert "West" in seated(world)


async def test_nobody_loses_a_seat_during_a_break(world, south):
    await world.start()
    await time_out(world, world.west)
    await world.north.slash("pause", minutes=5)
    await south.slash("join")
    await world.wait(290)
    assert seated(world)[2] == "West"
    await world.wait(20)
    assert seated(world)[2] == "South"


async def test_asking_again_and_again_notifies_once(world, south):
    await world.start(computers=2)
    mark = world.mark
    for _ in range(3):
        await south.slash("join")
        await south.slash("leave")
    assert world.pinged_since(mark) == [world.north.id]


async def test_a_pause_says_what_letting_it_expire_costs(world):
    await world.start(computers=2)
    await world.north.do("leave")
    assert "counts as a miss" in text(world.notices[0])
