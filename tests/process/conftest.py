from contextlib import AsyncExitStack
from random import Random

import pytest

from tests.support.standin.fork_server import CAN_FORK
from tests.support.standin.party import Party
from tests.support.standin.process import Bot, running_fork_server
from tests.support.standin.server import StandIn


@pytest.fixture
async def discord():
    async with StandIn() as discord:
        yield discord
    assert discord.world.public_hands == []


@pytest.fixture(scope="session")
def shared_fork_server():
    with running_fork_server() as server:
        yield server


@pytest.fixture
def fork_server(request):
    """What forks the test's bots, or None if each is to be launched as a new Python."""
    if not CAN_FORK or request.node.get_closest_marker("launches_afresh"):
        return None
    return request.getfixturevalue("shared_fork_server")


@pytest.fixture
async def new_bot(discord, database_url, tmp_path, fork_server):
    """Makes bots that share the test's database. None outlives the test, and none may log an error."""
    bots = []
    async with AsyncExitStack() as stack:

        def new_bot(**changes):
            usual = {"database_url": database_url, "quick": True, "warm_up": False}
            if "environment" not in changes:  # Python and its libraries read some variables only as they load
                usual["fork_server"] = fork_server
            bots.append(Bot(discord, tmp_path, **usual | changes))
            stack.push_async_exit(bots[-1])
            return bots[-1]

        yield new_bot
    for bot in bots:
        assert not bot.errors, bot.log


@pytest.fixture
async def bot(new_bot):
    bot = new_bot()
    await bot.start()
    return bot


@pytest.fixture
def new_party(discord):
    rng = Random(358)

    async def new_party(moves=0, group_of=0, **options):
        """Three people at a table, that many moves in, with the next one asked for."""
        party = Party(discord, rng, group_of=group_of)
        await party.start(**options)
        await party.play(moves)
        await party.next_prompt()
        return party

    return new_party
