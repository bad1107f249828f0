from dataclasses import replace

import pytest

from bot.delivery.api.rate_limiter import Priority
from bot.delivery.messages.keys import SlotKey, SlotKind
from bot.delivery.messages.kinds import KINDS, is_final, priority_of
from bot.delivery.messages.wanted import SeatReach, wanted_messages
from bot.model.options import Pace, TableOptions
from bot.model.origin import Daily
from bot.model.preferences import AlertSetting, PanelPlace, Preferences
from bot.model.snapshot import Snapshot
from bot.model.table import Occupant, PauseReason, Player, Status, TableState
from bot.model.venue import Venue
from tests.support.games import positions

GAME = next(positions("auction", 0))
ACTOR = GAME.turn.seat
PEOPLE = tuple(Player(Occupant.PERSON, 10 + seat) for seat in range(3))
SOLO = tuple(player if seat == ACTOR else Player(Occupant.COMPUTER) for seat, player in enumerate(PEOPLE))


def table_with(wishes=None, nudged=False, **changes):
    state = TableState(venue=Venue(1, 2), options=TableOptions(), status=Status.PLAYING, players=PEOPLE)
    return Snapshot(replace(state, **changes), GAME, (), {10 + ACTOR: wishes or Preferences()}, nudged=nudged)


def kinds(table, seat=None, **reach):
    return [key.kind for key in wanted_messages(table, [SeatReach(**reach)] * 3) if key.seat == seat]


@pytest.mark.parametrize(
    ("changes", "public", "own"),
    [
        ({}, ["board"], ["dm"]),
        ({"status": Status.LOBBY}, ["lobby"], []),
        ({"status": Status.CANCELLED}, [], []),
        ({"status": Status.ENDED}, ["game over"], []),
        ({"status": Status.PAUSED, "pause": PauseReason.IDLE}, ["board", "notice"], ["dm"]),
        ({"status": Status.PAUSED, "pause": PauseReason.LOCKED}, ["board"], ["dm"]),
        ({"venue": Venue(None, 2, private=True), "players": SOLO}, [], ["dm"]),
        ({"venue": Venue(1, None), "players": SOLO}, [], []),
    ],
)
def test_the_messages_of_each_kind_of_table(changes, public, own):
    table = table_with(**changes)
    assert (kinds(table), kinds(table, ACTOR)) == (public, own)


@pytest.mark.parametrize(
    ("place", "reach", "own"),
    [
        (PanelPlace.CHANNEL, {}, ["here"]),
        (PanelPlace.DM, {"dms_closed": True}, ["here"]),
        (PanelPlace.DM, {"plays_in_channel": True}, ["dm", "here"]),
        (PanelPlace.DM, {"dm_failing": True}, ["dm", "here"]),
        (PanelPlace.DM, {"channel_panel_works": False}, ["dm"]),
        (PanelPlace.DM, {"dm_failing": True, "channel_panel_works": False}, ["dm", "here", "alert"]),
        (PanelPlace.CHANNEL, {"channel_panel_works": False}, ["here", "alert"]),
    ],
)
def test_a_player_is_always_reached_somehow(place, reach, own):
    assert kinds(table_with(Preferences(place, alerts=AlertSetting.NEVER)), ACTOR, **reach) == own


@pytest.mark.parametrize(
    ("situation", "alerted"),
    [
        ({}, ["always"]),
        ({"nudged": True}, ["slow", "always"]),
        ({"options": TableOptions(pace=Pace.RELAXED)}, ["slow", "always"]),
        ({"changed_at": 61}, ["slow", "always"]),
        ({"nudged": True, "players": SOLO}, []),
    ],
)
def test_who_is_alerted(situation, alerted):
    tables = {wish: table_with(Preferences(alerts=wish), **situation) for wish in AlertSetting}
    assert [wish for wish, table in tables.items() if "alert" in kinds(table, ACTOR)] == alerted


def test_the_player_to_act_goes_first():
    other = (ACTOR + 1) % 3
    keys = [SlotKey(SlotKind.DM_PANEL, 1, ACTOR), SlotKey(SlotKind.DM_PANEL, 1, other), SlotKey(SlotKind.BOARD, 1)]
    assert [priority_of(table_with(), key, new=False, plays_in_channel=False) for key in keys] == [
        Priority.TURN,
        *[Priority.BOARD] * 2,
    ]
    assert [priority_of(table_with(), key, new=True, plays_in_channel=False) for key in keys[1:]] == [
        Priority.BOARD,
        Priority.TURN,
    ]


def test_a_daily_deals_panel_is_kept_for_its_ranking():
    key, finished = (
        SlotKey(SlotKind.CHANNEL_PANEL, 1, ACTOR),
        table_with(status=Status.FINISHED, origin=Daily("2026-12-25", 1e9)),
    )
    assert not is_final(finished, key, [])
    assert is_final(replace(finished, daily_result=object()), key, [])


def test_every_kind_of_message_has_its_rules():
    assert set(KINDS) == set(SlotKind)
