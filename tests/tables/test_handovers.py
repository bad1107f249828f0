"""However seats change hands, the store holds what memory does, and no deal counts twice."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from sqlalchemy import select

from bot.model.refusals import Refusal
from bot.model.table import UNDER_WAY, Status
from bot.store import games
from bot.store.schema import deal_results
from bot.tables.use_cases import attendance, joining, settings
from tests.support.card_room import caller

PEOPLE = range(11, 17)


async def something_happens(room, table, rng):
    tables, who, moderator = room.tables, caller(rng.choice(PEOPLE)), caller(99, is_moderator=True)
    (event,) = rng.choices(["leave", "join", "next", "admit", "unseat", "forget"], [20, 30, 3, 20, 1, 1])
    with suppress(Refusal):
        await {
            "leave": lambda: attendance.leave(tables, who, table.id),
            "join": lambda: joining.find_seat(tables, who, table.id),
            "next": lambda: joining.wait_for_next(tables, who, table.id),
            "admit": lambda: joining.admit(tables, caller(11), table.id, who.user_id),
            "unseat": lambda: attendance.unseat(tables, moderator, who.user_id),
            "forget": lambda: settings.forget(tables, caller(12)),
        }[event]()


@pytest.mark.parametrize(("seed", "users"), list(enumerate([(11, 12, 13), (11, 12, 13), (11, 12), (11,)])))
async def test_random_comings_and_goings(room, seed, users):
    rng, table = Random(seed), await room.open(users, deal_limit=3, channel=5)
    seen = {}

    def note_hands():
        for user_id in table.state.user_ids if table.game.deal else ():
            seat = table.state.seat_of(user_id)
            assert seen.setdefault((user_id, len(table.game.deals) + 1), seat) == seat

    while table.state.status in UNDER_WAY:
        note_hands()
        await something_happens(room, table, rng)
        note_hands()
        if table.state.status is Status.PLAYING:
            await room.step(table, covered=[seat for seat, each in enumerate(table.state.players) if not each.present])
    assert table.state.handovers
    assert (await games.load(room.db, table.id))[0] == table.state
    async with room.db.reading() as connection:
        rows = [row for row in await connection.execute(select(deal_results)) if table.state.holders[row.seat].user_id]
    counted = Counter((table.state.holders[row.seat].user_id, row.deal) for row in rows)
    assert all(times == 1 and hand in seen for hand, times in counted.items())
    for number, result in enumerate(table.game.results, 1):
        assert sum(row.plus for row in rows if row.deal == number) <= sum(result.pluses)
