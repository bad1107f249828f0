import gc
import weakref

import pytest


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
