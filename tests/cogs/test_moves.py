from dataclasses import replace

import pytest

from bot.demo.reading import selects_of
from bot.engine.cards import DECK, of_suit
from bot.engine.moves import Kind, Play
from bot.engine.view import view_of
from bot.tables.config import INSTANT
from bot.text.cards import card_name, suit_name
from bot.text.catalogue import Catalogue
from tests.support import internals
from tests.support.world import (
    alt_text,
    asks_for_a_move,
    control_ids,
    label_of,
    labels,
    looks,
    message,
    refusal,
    text,
    verbs,
)


def hand_of(world, member):
    return view_of(world.table.game, world.members.index(member)).hand


async def test_the_bid_prompt_offers_only_legal_calls_and_explains_the_targets(world):
    await world.start()
    first = world.to_act
    await first.prefer(style="words")
    after, last = (world.members[(world.members.index(first) + n) % 3] for n in (1, 2))
    assert labels(first.panel)[:3] == ["Pass", "Bid 8", "Bid 16"]
    assert f"8 tricks if you bid highest, 3 if {after.name} does, 5 if {last.name} does." in text(first.panel)
    assert not asks_for_a_move(after.panel)
    await first.select(first.panel, "bid", "15")
    assert labels(after.panel)[:3] == ["Pass", "Bid 16", "Rules"]
    assert selects_of(after.panel) == []
    assert f"{first.name}\xa0bid 15" in text(world.board)


async def test_the_kitty_goes_by_dm_to_the_bidder_alone_and_confirm_comes_after_choosing(world):
    await world.start()
    bidder = world.to_act
    await bidder.slash("bid", tricks=16)
    kitty = " ".join(card.label for card in world.table.game.deal.kitty)
    panel = bidder.dms[-1]
    assert f"New from the kitty: {kitty}" in text(panel)
    others_see = repr([looks(m) for m in [*world.public, *(other.panel for other in world.waiting)]])
    assert "kitty:" not in others_see
    assert not any(
        card.label in others_see or card_name(Catalogue(), card) in others_see for card in world.table.game.deal.kitty
    )
    (select,) = selects_of(panel)
    assert (len(select.options), select.min_values, select.max_values) == (20, 4, 4)
    assert [label_of(option) for option in select.options if option.description == "new"] == kitty.split()
    assert "move" not in verbs(panel)
    chosen = await bidder.choose(panel, *kitty.split())
    assert world.table.game.turn.kind is Kind.DISCARD
    named = await bidder.click(chosen, "Confirm")
    assert "Your discards: " + card_name(Catalogue(), world.table.game.deal.kitty[0]) in alt_text(named)
    assert labels(named)[:4] == ["Spades", "Hearts", "Diamonds", "Clubs"]


async def test_each_refusal_is_private_and_gives_its_true_reason(world):
    assert "no game here" in refusal(await world.north.slash("pass"))
    await world.start()
    first, idle = world.to_act, world.waiting[0]
    assert f"not your turn. Waiting for {first.name} to bid or pass" in refusal(await idle.slash("pass"))
    stranger = world.add_member("South")
    assert "not playing" in refusal(await stranger.slash("pass"))
    assert "not playing" in refusal(await stranger.click(world.board, "My hand"))
    assert "time to bid or pass" in refusal(await first.slash("play", card="AS"))
    await first.slash("bid", tricks=9)
    assert "Bid at least 10" in refusal(await world.to_act.slash("bid", tricks=9))
    await world.skip(
        lambda game: game.deal.trick.cards and of_suit(game.deal.hands[game.turn.seat], game.deal.trick.cards[0].suit)
    )
    player, led, before = world.to_act, world.table.game.deal.trick.cards[0].suit, world.table.game
    hand = hand_of(world, player)
    off_suit, not_held = next(c for c in hand if c.suit is not led), next(c for c in DECK if c not in hand)
    assert f"must follow {suit_name(Catalogue(), led)}" in refusal(await player.slash("play", card=off_suit.label))
    assert f"{card_name(Catalogue(), not_held)} is not in your hand" in refusal(
        await player.slash("play", card=str(not_held).lower())
    )
    assert r"can't read “\*\*zz\*\*”" in refusal(await player.slash("play", card="**zz**"))
    assert world.table.game is before
    assert labels(player.panel)[: len(of_suit(hand, led))] == [card.label for card in of_suit(hand, led)]
    await player.slash("play", card=card_name(Catalogue(), of_suit(hand, led)[0]))
    assert world.table.game.move_count == before.move_count + 1


async def test_a_double_tap_cannot_spend_two_cards(world):
    await world.start()
    while True:
        await world.skip(lambda game: len(game.deal.trick.cards) == 2)
        closer, old = world.to_act, world.to_act.panel
        cards = [label for label in labels(old) if label[-1] in "♠♥♦♣"]
        await closer.click(old, cards[0])
        if world.to_act is closer and len(cards) > 1:
            break
    before = world.table.game
    redrawn = await closer.tap_stale(old, cards[1])
    assert world.table.game is before
    assert "earlier turn" in text(redrawn)
    assert control_ids(redrawn)[0].startswith(f"sm:move:1:{before.move_count}:play")
    assert message(redrawn).id == old.id


async def test_a_tap_on_the_last_deals_panel_leaves_the_new_one_alone(world):
    await world.start()
    player, old = world.to_act, world.to_act.panel
    await world.skip_deals(1)
    before, current = world.table.game, player.panel
    at_rest = looks(player.dms[0])
    assert looks(await player.tap(world.stale(old), "move", "pass")) == at_rest != looks(old)
    assert (world.table.game, player.panel.id) == (before, current.id)


async def test_only_the_sixteenth_trick_plays_itself_and_it_stays_readable(world):
    await world.north.prefer(style="text")
    await world.start()
    await world.skip(lambda game: len(game.deal.tricks) == 13)
    await world.play_deals(1)
    assert world.sql("SELECT count(*) FROM moves WHERE maker = 'automatic' AND move LIKE 'play%'") == [(3,)]
    last = [card.label for card in world.table.game.results[0].last_trick.cards]
    await world.play(lambda game: len(game.deal.trick.cards) == 2)
    assert "Last trick" not in text(world.north.panel)  # which would seem to be of this deal
    result = next(each for each in world.north.dms if "Deal 1 · result" in text(each))
    for shown in (result, world.public[1]):
        line = next(line for line in text(shown).splitlines() if "Last trick" in line)
        assert all(card in line for card in last)


async def test_autocomplete_narrows_to_what_is_typed_and_tells_others_nothing(world):
    await world.start()
    await world.play_to(Kind.PLAY)
    card = hand_of(world, world.to_act)[0]

    async def offered(member, typed):
        return [c["name"] for c in await member.actor.autocomplete(world.channel, "sergeant play", "card", typed)]

    assert len(await offered(world.to_act, "")) == 16
    for typed in (str(card).lower(), card.label, card_name(Catalogue(), card), card_name(Catalogue(), card)[:-2]):
        assert await offered(world.to_act, typed) == [card.label]
    assert await offered(world.waiting[0], "") == await offered(world.add_member("South"), "") == []


async def test_the_exchange_shows_its_cards_to_the_pair_alone(world):
    await world.start(rules="classic")
    await world.skip_to(Kind.GIVE)
    while (turn := world.table.game.turn).kind is Kind.GIVE:
        gifts = hand_of(world, world.to_act)[-turn.cards :]
        await world.to_act.slash("give", cards=", ".join(card_name(Catalogue(), card) for card in gifts))
    trade = world.table.game.deal.trades[0]
    giver, receiver, third = (world.members[s] for s in (trade.giver, trade.receiver, 3 - trade.giver - trade.receiver))
    gave, got = trade.gave[0].label, trade.got[0].label
    assert f"You gave {receiver.name} {gave} and got back {got}." in text(giver.panel)
    assert f"You lost {got} to {giver.name}, and got {gave}." in text(receiver.panel)
    for shown in (third.panel, world.board):
        assert f"{giver.name} exchanged {trade.size} card" in alt_text(shown)
        assert gave not in text(shown)
        assert got not in text(shown)


async def test_hand_and_table_come_to_the_bottom_and_the_board_once_a_minute(world):
    await world.start()
    await world.north.slash("hand")
    again = await world.north.tap(world.board, "hand")
    assert [m.id for m in world.north.ephemerals] == [again.response.id]
    moved = await world.east.slash("table")
    assert [m.id for m in world.public[1:]] == [moved.response.id]
    before = looks(moved)
    await world.to_act.move()
    copy = await world.east.slash("table")
    assert copy.ephemeral
    assert looks(moved) == looks(copy) != before
    await world.wait(60)
    assert not (await world.east.slash("table")).ephemeral


async def test_the_rules_are_those_of_the_table_and_turn_pages(world):
    assert "5 pluses" in refusal(await world.north.slash("rules"))
    await world.start(rules="classic", length="three deals")
    rules = await world.east.slash("rules")
    assert all(words in text(rules) for words in ("12 tricks", "after **3 deals**", "Page 1 of 6"))
    for _ in range(4):
        await world.east.click(rules, "Next")
    assert "An example" in text(rules)
    await world.east.click(rules, "Next")
    assert "shuffled again for every deal" in text(rules)
    assert labels(rules) == ["Previous"]


async def test_an_edit_uploads_its_picture(world):
    await world.start()
    await world.play_to(Kind.PLAY)
    watcher = world.members[(world.table.game.turn.seat + 2) % 3]
    before = watcher.panel
    await world.to_act.move()
    assert text(watcher.panel) != text(before)
    (now,), (then,) = watcher.panel.attachments, before.attachments
    assert now.id != then.id
    assert alt_text(watcher.panel).startswith("Your hand:")


async def test_the_tap_limit_never_refuses_a_move(world):
    internals.limit_taps(world.bot, 3)
    await world.start()
    player = world.to_act
    answers = [await player.slash("rules") for _ in range(3)]
    assert "more than 3 taps" in refusal(answers[-1])
    assert await player.move()
    assert world.to_act is not player
    await world.wait(10)
    assert "Page 1" in text(await player.slash("rules"))


@pytest.mark.parametrize("timings", [replace(INSTANT, computer_pause=20, last_trick_pause=20)])
async def test_computers_and_the_last_trick_wait_so_that_a_person_can_follow(world):
    await world.start(computers=2, length="one deal")
    table = world.table
    while not (table.game.deal and len(table.game.deal.tricks) == 15):
        if not await world.north.move():
            before = table.game.move_count
            await world.wait(20)
            assert table.game.move_count == before + 1
    assert "The final trick is played automatically" in text(world.north.panel)
    assert labels(world.north.panel) == []
    await world.wait(20)
    assert table.game.finished


@pytest.mark.parametrize(
    ("seconds_queued", "jobs", "kept"),
    [
        (0, 0, ["waiting picture", "waiting redraw", "board picture", "turn picture"]),
        (0.9, 0, ["turn picture"]),
        (0, 11, ["turn picture"]),
        (30, 0, ["turn picture"]),
        (0, 100, []),
    ],
)
async def test_a_busy_bot_gives_things_up_in_order(world, monkeypatch, seconds_queued, jobs, kept):
    await world.start()
    await world.play_to(Kind.PLAY)
    internals.make_busy(monkeypatch, world.bot, seconds_queued, jobs)
    leader = world.to_act
    await leader.move()
    seen = looks(leader.panel)
    await world.to_act.move()
    shown = {
        "waiting picture": leader.panel.attachments,
        "waiting redraw": looks(leader.panel) != seen,
        "board picture": world.board.attachments,
        "turn picture": world.to_act.panel.attachments,
    }
    assert [name for name, there in shown.items() if there] == kept
    await world.wait(40)
    assert looks(leader.panel) != seen
    await world.play(lambda game: len(game.deal.tricks) == 4)  # each move is made from a current panel


async def test_a_picture_that_was_left_out_comes_back_after_its_messages_rest(world, monkeypatch):
    await world.start()
    await world.play_to(Kind.PLAY)
    internals.make_busy(monkeypatch, world.bot, 30, 0)
    leader = world.to_act
    await leader.move()
    await world.to_act.move()
    await world.wait(40)
    assert not leader.panel.attachments
    internals.make_busy(monkeypatch, world.bot, 0, 0)
    await world.wait(40)
    assert leader.panel.attachments


async def test_a_busy_bot_takes_back_a_turn_that_ended_while_it_was_being_shown(world, monkeypatch):
    await world.start()
    await world.play_to(Kind.PLAY)
    internals.make_busy(monkeypatch, world.bot, 30, 0)
    table, second = world.table, (world.table.game.turn.seat + 1) % 3

    async def play_for_them():
        await internals.commit(table, [Play(view_of(table.game, second).legal_cards[0])])

    internals.during_an_edit(monkeypatch, f"sm:move:{table.id}:{table.game.move_count + 1}:", play_for_them)
    await world.to_act.move()
    assert len(table.game.deal.trick.cards) == 2
    assert labels(world.members[second].panel) == []
