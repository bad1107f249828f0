"""Outages for the simulated bot."""


async def gateway_down_for(world, seconds):
    shard = world.bot.get_shard(0)
    with world.env._bot_scope():
        await shard.disconnect()
    await world.wait(seconds)
    with world.env._bot_scope():
        await shard.connect()
    await world.env.settle()
