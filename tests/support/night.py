"""A tournament in the simulated server. North organises it."""

import re

from simcord import ChannelHandle

from bot.store.people import note_dm_channel
from tests.support import internals
from tests.support.world import text, verbs

ROUND = re.compile(r"### .+: \w+ \d+\D{1,4}\d+\n")  # in any language


class Night:
    def __init__(self, world, people=4, *, have_dms=True):
        self.world, self.have_dms = world, have_dms
        while len(world.members) < people:
            world.add_player(f"Guest{len(world.members) + 1}")
        self.members, self.id = world.members[:people], 1

    def newest(self, verb):
        return next((m for m in reversed(self.world.public) if verb in verbs(m)), None)

    @property
    def card(self):
        return self.newest("begin")

    @property
    def standings(self):
        return next(m for m in reversed(self.world.public) if m.components and ROUND.match(text(m)))

    @property
    def podium(self):
        return self.newest("another")

    async def stored(self):
        return await internals.tournament_numbered(self.world.bot, self.id)

    async def create(self, **options):
        answer = await self.world.north.slash("tournament create", **options)
        await self.sign_up(*self.members)
        return answer

    async def sign_up(self, *members):
        """They have all had a DM from the bot before, unless `have_dms` is turned off."""
        for member in members:
            if self.have_dms:
                await note_dm_channel(self.world.db, member.id, member.actor.user.dm_channel.id)
            await member.tap(self.newest("signup"), "signup")

    async def begin(self, **options):
        await self.create(**options)
        await self.world.north.tap(self.card, "begin")
        return self

    async def tables(self):
        """Those of the latest round."""
        fixtures = (await self.stored()).this_round
        return [await internals.table_numbered(self.world.bot, each.game_id) for each in fixtures]

    def thread_of(self, table):
        env = self.world.env
        return ChannelHandle(env, self.world.guild, env.backend.get_channel(table.state.venue.channel_id))

    def at(self, table):
        return [member for member in self.world.members if member.id in table.state.user_ids]

    async def play_round(self):
        tables = await self.tables()
        for table in tables:
            await self.world.skip(table=table)
        return tables

    async def leave(self, member, table):
        await member.confirm(await member.slash("leave", self.thread_of(table)))

    async def end(self, member=None):
        member = member or self.world.north
        await member.confirm(await member.slash("tournament end"))


def ranking(shown):
    """Each line's name and points, from the top."""
    return [(name, int(points)) for name, points in re.findall(r"\*\*\d+\.\*\* (.+?): \*\*(\d+)\*\*", text(shown))]
