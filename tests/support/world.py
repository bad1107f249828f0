"""The real bot in a simulated server, with three members who play by what their screens show.

They find messages by looking, with `recognising`. A control is named by its id after `sm:`: a verb, and any last
arguments.
"""

import asyncio
import re
from contextlib import closing, contextmanager
from random import Random
from sqlite3 import connect

import discord
from simcord import ResponseMessage

from bot.computer.players import choose
from bot.delivery.api.emojis import emoji_name
from bot.demo.headless import tap_a_move
from bot.demo.reading import buttons_of, components, selects_of, text_of
from bot.engine.cards import Suit
from bot.engine.chance import random_move
from bot.engine.view import view_of
from bot.model.levels import Level
from bot.model.table import Occupant
from tests.support import internals, recognising
from tests.support.strict_simcord import GROUP

SYMBOLS = {emoji_name(suit): suit.symbol for suit in Suit}


def text(shown):
    """The text of a message, or of the answer to an interaction."""
    return text_of(message(shown))


def message(shown):
    if isinstance(shown, discord.Message):
        return shown
    return (
        shown.followups[-1] if shown.followups and (shown.deferred or not shown.response) else shown.response
    ).message


def label_of(control):
    """A card's suit emoji is read as part of its label."""
    return control.label + (SYMBOLS[control.emoji.name] if control.emoji and len(control.label) < 3 else "")


def labels(shown):
    return [label_of(button) for button in buttons_of(message(shown))]


def control_ids(shown):
    return recognising.control_ids(message(shown))


def verbs(shown):
    return {custom_id.split(":")[1] for custom_id in control_ids(shown)}


def asks_for_a_move(shown):
    return bool(verbs(shown) & {"move", "pick"})


def alt_text(shown):
    return "\n".join(item.description for part in components(message(shown)) for item in getattr(part, "items", ()))


def lasting_lines(text):
    """Without quoted notes, which answer one tap, the footer that they displace, and a DM's link to its channel."""
    lines = [re.sub(r" · <#\d+>|<#\d+>( · )?", "", line) for line in text.splitlines()]
    return [line for line in lines if not line.startswith(("> ", "-# Deal ", "-# Goal")) and line != "-# "]


def looks(shown):
    """All that can be read from a screen, to compare with another."""
    return lasting_lines(text(shown)), alt_text(shown), control_ids(shown)


def id_among(controls, verb, *last):
    ending = "".join(f":{argument}" for argument in last)
    ids = [control.custom_id for control in controls if control.custom_id]
    fitting = [custom_id for custom_id in ids if custom_id.split(":")[1] == verb and custom_id.endswith(ending)]
    assert fitting, f"No {verb}{ending} among {ids}"
    return fitting[0]


def refusal(result):
    assert result.ephemeral
    return text(result)


class Member:
    def __init__(self, world, actor):
        self.world, self.actor, self.id, self.name = world, actor, actor.id, actor.name

    @property
    def dms(self):
        return self.actor.user.dm_channel.history()

    @property
    def ephemerals(self):
        return [m for m in self.world.channel.history(viewer=self.actor) if m.flags.ephemeral]

    @property
    def panel(self):
        """The newest message that shows a deal to this member alone."""
        dms = self.actor.user.dm_channel
        seen = self.world.newest_first([dms, self.world.channel], self.id)
        private = (each for each in seen if each.flags.ephemeral or each.channel.id == dms.id)
        return next(filter(recognising.is_panel, private), None)

    @property
    def alerts(self):
        """The DMs that tell them it is their turn."""
        return list(filter(recognising.is_alert, reversed(self.dms)))

    def _in(self, shown):
        return self.actor.user if shown.channel.id == self.actor.user.dm_channel.id else self.actor

    async def slash(self, name, /, channel=None, **options):
        name = name if name.split()[0] in ("leaderboard", "tournament") else f"sergeant {name}"
        return await self.actor.slash(channel or self.world.channel, name, **options)

    async def tap(self, shown, verb, *last):
        """The first button that fits, as in `tap(panel, "move", "pass")`."""
        shown = message(shown)
        return await self._in(shown).click(shown, custom_id=id_among(buttons_of(shown), verb, *last))

    async def select(self, shown, control, *values):
        """Chooses options by their values, as in `select(settings, "prefer:style", "words")`."""
        shown = message(shown)
        custom_id = id_among(selects_of(shown), *control.split(":"))
        return await self._in(shown).select(shown, list(values), custom_id=custom_id)

    async def confirm(self, question):
        (verb,) = verbs(question) - {"cancel"}
        return await self.tap(question, verb)

    async def do(self, command):
        """A command that asks first."""
        return await self.confirm(await self.slash(command))

    async def click(self, shown, label):
        """For a label that the manual names, or that is the point of the test."""
        shown = message(shown)
        return await self._in(shown).click(shown, custom_id=buttons_of(shown)[labels(shown).index(label)].custom_id)

    async def choose(self, shown, *wanted):
        """Chooses options by their labels, in whichever select has them."""
        shown = message(shown)
        select = next(s for s in selects_of(shown) if wanted[0] in map(label_of, s.options))
        values = [option.value for option in select.options if label_of(option) in wanted]
        return await self._in(shown).select(shown, values, custom_id=select.custom_id)

    async def tap_stale(self, old, label):
        return await self.click(self.world.stale(old), label)

    async def move(self):
        panel = self.panel
        return panel is not None and await tap_a_move(self._in(panel), panel, self.world.rng)

    def set_discord_to(self, locale):
        self.world.env.backend.get_user(self.id).locale = locale

    def close_dms(self):
        path = f"/channels/{self.actor.user.dm_channel.id}/messages*"
        self.world.env.inject_error("*", path, status=403, code=50007, times=None)

    async def prefer(self, *choices, **values):
        """By label, or by id as in `prefer(style="words")`."""
        settings = await self.slash("settings")
        for choice in choices:
            await self.choose(settings, choice)
        for setting, value in values.items():
            await self.select(settings, f"prefer:{setting}", value)

    async def sees_a_current_panel(self):
        """Holds it against a copy drawn afresh. That moves their play to the channel."""
        return looks(self.panel) == looks(await self.slash("hand"))


class World:
    def __init__(self, env, database_url, timings):
        self.env, self.rng, self.database_url = env, Random(0), database_url
        self._new_bot = lambda: internals.new_bot(database_url, timings)
        self._bots = [env.bot]
        self.move_to_new_server()

    def move_to_new_server(self, users=None, **ids):
        self.guild = self.env.create_guild(**ids)
        self.channel = self.guild.create_text_channel("cards")
        users = users or [self.env.create_user(name) for name in ("North", "East", "West")]
        self.north, self.east, self.west = self.members = [Member(self, self.guild.add_member(user)) for user in users]

    def move_to_new_group(self):
        self.channel = self.guild.create_text_channel(GROUP)

    def add_member(self, name, **permissions):
        roles = [self.guild.create_role(name, permissions=discord.Permissions(**permissions))] if permissions else []
        return Member(self, self.guild.add_member(self.env.create_user(name), roles=roles))

    def add_player(self, name):
        """A member whose turns `play` takes too."""
        self.members.append(self.add_member(name))
        return self.members[-1]

    @property
    def bot(self):
        return self._bots[-1]

    @property
    def db(self):
        return internals.database_of(self.bot)

    @property
    def table(self):
        """The newest game in memory, for a test to check against."""
        self._table = internals.newest_table(self.bot) or self._table
        return self._table

    @property
    def to_act(self):
        user_id = self.table.state.players[self.table.game.turn.seat].user_id
        return next(member for member in self.members if member.id == user_id)

    @property
    def waiting(self):
        return [member for member in self.members if member is not self.to_act]

    @property
    def public(self):
        return [m for m in self.channel.history() if not m.flags.ephemeral]

    @property
    def board(self):
        return next(filter(recognising.is_board, self.newest_first([self.channel])))

    @property
    def notices(self):
        """Of a pause."""
        return list(filter(recognising.is_pause_notice, self.newest_first([self.channel])))

    @property
    def game_over(self):
        return next((m for m in reversed(self.public) if "again" in verbs(m)), None)

    def newest_first(self, channels, viewer_id=None):
        """Yields the messages that the viewer sees, or that everyone does. It is lazy, which `history` is not."""
        stored = [m for channel in channels for m in self.env.backend.messages.get(channel.id, {}).values()]
        for each in sorted(stored, key=lambda m: m.id, reverse=True):
            if each.visible_to(viewer_id):
                yield ResponseMessage(self.env, each).message

    def stale(self, old):
        """Puts a screen back as it was, like an app that has yet to redraw it."""
        stored = self.env.backend.get_message(old.channel.id, old.id)
        stored.components = [component.to_dict() for component in old.components]
        return old

    async def shows_a_current_board(self):
        """Holds it against a copy drawn afresh, which takes its place."""
        return looks(self.board) == looks(await self.north.slash("table"))

    async def start(self, **options):
        lobby = await self.north.slash("start", **options)
        for member in self.members[1 : 3 - options.get("computers", 0)]:
            await member.tap(lobby, "join")
        return lobby

    async def play(self, until=lambda game: game.finished):
        """By buttons. `skip` is far quicker, where the way there is not the point."""
        table = self.table
        while not until(table.game):
            assert await self.to_act.move(), text(self.to_act.panel)

    async def play_to(self, kind):
        await self.play(lambda game: game.turn.kind == kind)

    async def play_deals(self, count):
        await self.play(lambda game: len(game.deals) == count)

    async def skip(self, until=lambda game: game.finished, table=None):
        """Makes each deal's moves in one commit, and stops like `play` at a person's turn.

        The bot still plays the last trick, deals, and moves for anyone who is away.
        """
        table = table or self.table
        while not until(table.game):
            moves = list(self._moves(table.game, table.state.players, until))
            assert moves, "The game cannot go on"
            with self.env._bot_scope():  # so that simcord waits for all that follows from it
                committed = asyncio.create_task(internals.commit(table, moves))
            await committed
            await self.env.settle()

    def _moves(self, game, players, until):
        while game.turn and not game.automatic_move:
            player, view = players[game.turn.seat], view_of(game, game.turn.seat)
            if player.occupant is Occupant.COMPUTER:
                move = choose(view, Level.NORMAL, self.rng)
            elif player.present and not until(game):
                move = random_move(view, self.rng)
            else:
                return
            game = game.after(move)
            yield move

    async def skip_to(self, kind):
        await self.skip(lambda game: game.turn.kind == kind)

    async def skip_deals(self, count):
        await self.skip(lambda game: len(game.deals) == count)

    @contextmanager
    def clock_stopped(self):
        """Leaves short timers, such as a retry's, for `wait`. Otherwise simcord sits them out in real time."""
        self.env._advancing = True
        try:
            yield
        finally:
            self.env._advancing = False

    async def wait(self, seconds):
        while seconds > 0:  # in steps, since simcord limits the real time that each may take
            await self.env.advance_time(min(seconds, 3600))
            seconds -= 3600

    async def restart(self, down_for=0):
        """Like a crash: simcord drops the old bot without closing it."""
        if down_for:
            await self.env.restart_bot(discord.AutoShardedClient(intents=discord.Intents.none()))
            await self.wait(down_for)
        await self.db.close()
        self._bots.append(self._new_bot())
        await self.env.restart_bot(self.bot)

    def requests_since(self, mark, method=None):
        return [r for r in self.env.http_requests[mark:] if method in (None, r.method)]

    @property
    def mark(self):
        return len(self.env.http_requests)

    def pinged_since(self, mark):
        """Who could be notified, by what was sent rather than by what the simulator made of it."""
        bodies = [r.json.get("data") or r.json for r in self.requests_since(mark) if isinstance(r.json, dict)]
        allowed = [body["allowed_mentions"] for body in bodies if "components" in body or "content" in body]
        assert all(not each["parse"] for each in allowed)
        return [int(user_id) for each in allowed for user_id in each.get("users", [])]

    def sql(self, statement, *values):
        with closing(connect(self.db.file)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    async def close(self):
        for bot in self._bots:
            await internals.close(bot)
