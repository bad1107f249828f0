import gc
import weakref

import pytest
from sqlalchemy import Select

from bot.delivery.api.reply import Reply


@pytest.mark.parametrize("in_a_group", [False, True])
async def test_a_game_that_is_over_leaves_memory_without_the_garbage_collector(world, in_a_group):
    if in_a_group:
        world.move_to_new_group()
    gc.disable()
    try:
        await world.start(length="one deal")
        first = weakref.ref(world.table)
        await world.to_act.move()
        await world.skip()
        await world.start(length="one deal")
        await world.skip()
        assert first() is None
    finally:
        gc.enable()


async def test_a_finished_command_and_its_reply_do_not_hold_each_other(world):
    gc.disable()
    try:
        await world.north.slash("help")
        replies = [each for each in gc.get_objects() if type(each) is Reply]  # simcord's own records keep them
        assert replies
        assert not any(reply in reply.interaction.extras.values() for reply in replies if reply.finished.done())
    finally:
        gc.enable()


async def test_a_games_end_leaves_no_query_for_the_garbage_collector(world):
    await world.start(length="one deal")
    await world.play()  # the first time, SQLAlchemy keeps each query in its cache
    await world.start(length="one deal")
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        await world.play()
        gc.collect()
        assert [str(each) for each in gc.garbage if isinstance(each, Select)] == []
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
