"""Every reach past the bot's public surface, so that renaming its parts changes this file and no test."""

import asyncio
from dataclasses import replace
from functools import cache
from random import Random

from bot.client import SergeantMajor
from bot.computer import players
from bot.delivery.api import emojis
from bot.delivery.api.budget import Budget
from bot.delivery.api.discord_api import DiscordApi
from bot.delivery.api.tokens import Token
from bot.delivery.threads import open_thread
from bot.delivery.throttles import UNTHROTTLED, Throttles
from bot.model.table import MovedBy
from bot.pictures import drawing
from bot.store import sqlite, tournaments
from bot.store.database import Database
from bot.tables.config import TableLimits
from bot.tables.rules.events import BotMoved


def new_bot(database_url, timings):
    return SergeantMajor(Database(database_url), timings, UNTHROTTLED)


async def close(bot):
    bot.tables.computers.close()
    await bot.db.close()


def database_of(bot):
    return bot.db


def newest_table(bot):
    loaded = bot.tables._loaded
    return loaded[max(loaded)] if loaded else None


async def table_numbered(bot, game_id):
    return await bot.tables.get(game_id)


async def tournament_numbered(bot, tournament_id):
    return await tournaments.load(bot.db, tournament_id)


def verbs_handled(bot):
    return set(bot.tree._handlers)


async def commit(table, moves):
    """One transaction, stored as if people had made the moves."""
    await table.change(BotMoved(moves, MovedBy.PERSON))


def limit_tables(bot, *, a_server=100, in_all=100):
    bot.tables.limits = TableLimits(a_server=a_server, in_all=in_all)


def put_off_saving_messages(bot, seconds=3600):
    bot.displays.throttles = replace(bot.displays.throttles, save_messages_after=seconds)


def change_timings(bot, **changes):
    """Changes the pauses before the bot's own moves."""
    bot.tables.scheduler.timings = replace(bot.tables.scheduler.timings, **changes)


async def split_deals(world):
    """Has the bot split deals into luck and skill from now on, and waits until it has caught up."""
    splitter = world.bot.tables.splitter
    splitter.timings = replace(splitter.timings, splits_deals=True)
    with world.env._bot_scope():  # so that simcord waits for all that follows from it
        splitter.wake()
    await world.env.settle()


def switch_clocks(bot, *, on):
    """Gives the tables that are opened from now on time limits, or none."""
    bot.tables.timings = replace(bot.tables.timings, clocks=on)


def limit_taps(bot, taps):
    bot.displays.throttles = replace(UNTHROTTLED, taps_in_ten_seconds=taps)


def follow_ups_allowed(bot, *, is_answer):
    """Returns how many follow-ups in one server's minute the bot would make now, under its real limits."""
    bot.api._follow_ups = Budget(Throttles().follow_ups_a_minute, 60)
    token, made = Token(user_id=1, place_id=1, secret=""), 0
    while not bot.api.follow_up_wait(token, is_answer=is_answer):
        bot.api._follow_ups.spend(token.place_id)
        made += 1
    return made


def seed(monkeypatch, number=358):
    rng = Random(number)
    for module in ("table", "registry", "use_cases.daily", "tournaments.rounds"):
        monkeypatch.setattr(f"bot.tables.{module}.SystemRandom", lambda: rng)
    monkeypatch.setattr("bot.tables.computers.Random", lambda: Random(1))
    draw_seats_as(monkeypatch, 0, 1, 2)


def draw_seats_as(monkeypatch, *order):
    """For each seat, the place in the lobby of whoever gets it."""
    monkeypatch.setattr("bot.tables.rules.lobby.draw_seats", lambda: order)


def always_deal(monkeypatch, deck):
    monkeypatch.setattr("bot.tables.table.shuffled", lambda rng: deck)


def make_busy(monkeypatch, bot, seconds_queued, jobs):
    monkeypatch.setattr("bot.delivery.api.rate_limiter.RateLimiter.seconds_queued", seconds_queued)
    bot.api.backlog.jobs.update(range(jobs))


def jobs_whenever_a_list_is_locked(monkeypatch, bot):
    """Gives a list that gains the number of interactions at work, each time a server's list of players is locked."""
    lock, jobs = bot.tables.calls.lock, []

    def noted(server_id):
        jobs.append(len(bot.api.backlog.jobs))
        return lock(server_id)

    monkeypatch.setattr(bot.tables.calls, "lock", noted)
    return jobs


def during_an_edit(monkeypatch, control, act):
    """Of a message that is to have a control whose id begins so."""
    edit = DiscordApi.edit

    async def slow(api, message, screen, token):
        if control in repr(screen):
            await act()
        return await edit(api, message, screen, token)

    monkeypatch.setattr(DiscordApi, "edit", slow)


def slow_down_new_threads(monkeypatch, seconds):
    async def slow(*arguments):
        await asyncio.sleep(seconds)
        return await open_thread(*arguments)

    monkeypatch.setattr("bot.cogs.table_threads.open_thread", slow)


def break_the_rules_command(monkeypatch):
    monkeypatch.setattr("bot.cogs.attendance.rulebook", None)


def skip_syncing(monkeypatch):
    monkeypatch.setattr(sqlite, "_PRAGMAS", (*sqlite._PRAGMAS, "synchronous=OFF"))


def warm_up():
    players.warm_up()
    drawing.warm_up()


_suit_emoji = cache(emojis.suit_emoji)


def start_warm(monkeypatch):
    """Spares each new bot what `warm_up` has done for the whole process."""
    monkeypatch.setattr(players, "warm_up", lambda: None)
    monkeypatch.setattr(drawing, "warm_up", lambda: None)
    monkeypatch.setattr(emojis, "suit_emoji", _suit_emoji)


def draw_every_picture_as(monkeypatch, png):
    monkeypatch.setattr("bot.delivery.api.renderer.draw", lambda scene: png)
