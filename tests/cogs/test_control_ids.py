"""An id whose arguments do not fit its handler is refused as out of date. As in any test, no error may be logged."""

import pytest

from bot.cogs.base import tap
from bot.screens.controls import Verb
from tests.releases.promised import is_out_of_date
from tests.releases.taps import tap_old
from tests.support.marks import on_both_databases
from tests.support.world import refusal

TOO_FEW = ["join", "move:1:1", "bid:1:1", "rules:auction", "ranks:0:pluses", "thread:auction::live", "review:1", "do"]
TOO_MANY = ["join:1:2", "more:1", "forget:1", "move:1:1:pass:pass", "rules:auction::0:0", "ranks:0:pluses::::0:0"]
NOT_NUMBERS = ["join:", "join:one", "hand:1.5", "signup:-1", "move:1:x:pass", "history:me:0", "rules:auction:many"]
TOO_LARGE = [f"hand:{2**31}", f"signup:{2**64}", f"move:{2**31}-:1:pass", f"history:{2**63}:0"]
UNKNOWN_VALUES = [
    "again:1:never",
    "move:1:1:shuffle",
    "learn:7",
    "rules:bridge:",
    "rules:auction::99",
    "review:1:1:17",
    "ranks:0:height::::0",
    "thread:auction::frantic:0:easy",
    "do:server",
]
UNKNOWN_CHOICES = [
    ("bid:1:1", ["many"]),
    ("bid:1:1", ["8", "9"]),
    ("pick:1:1", ["2S", "joker"]),
    ("sheet", ["last"]),
    ("review:1", ["1:x"]),
    ("prefer:style", ["neon"]),
    ("prefer:colour", ["red"]),
    ("server:pace", ["frantic"]),
]


@on_both_databases
async def test_an_id_that_does_not_fit_is_out_of_date_and_changes_nothing(world):
    await world.start()
    before = world.table.state, world.table.game
    buttons = [(control, []) for control in (*TOO_FEW, *TOO_MANY, *NOT_NUMBERS, *TOO_LARGE, *UNKNOWN_VALUES)]
    for control, values in buttons + UNKNOWN_CHOICES:
        answer = await tap_old(world, world.to_act, world.channel, f"sm:{control}", values)
        assert is_out_of_date(answer), (control, values, refusal(answer))
    assert (world.table.state, world.table.game) == before


@on_both_databases
async def test_the_smallest_and_largest_numbers_reach_their_handlers(world):
    for control in ("hand:0", f"hand:{2**31 - 1}", f"signup:{2**31 - 1}", f"history:{2**63 - 1}:{2**31 - 1}"):
        assert not is_out_of_date(await tap_old(world, world.north, world.channel, f"sm:{control}")), control


def test_a_handler_cannot_ask_for_a_type_that_has_no_reader():
    async def handler(self, reply, share: float): ...

    with pytest.raises(KeyError, match="float"):
        tap(Verb.SHARE)(handler)
