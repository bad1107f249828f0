"""A person's settings and erasure, and a server manager's powers."""

from typing import Any

import discord
from discord import app_commands

from bot.cogs.base import BaseCog, GameNumber, announce, command, tap
from bot.delivery.api.reply import Reply
from bot.model.refusals import Refusal, Why
from bot.model.zones import zones_like
from bot.screens.confirmations import before_forgetting, before_new_season
from bot.screens.controls import Verb
from bot.screens.screen import plain
from bot.screens.settings.house_rules import house_label
from bot.screens.settings.preferences import personal_choices, personal_settings, read_choice
from bot.screens.settings.server import every_server_choice, server_settings
from bot.tables.use_cases import settings
from bot.text.catalogue import N_
from bot.text.markup import escaped, mention

MOST_SUGGESTIONS = 25


class SettingsCog(BaseCog):
    @command(N_("Your language, where your hand shows, how cards look, speed, and notifications"))
    async def settings(self, reply: Reply) -> None:
        await reply.send(personal_settings(reply.t, await settings.preferences(self.tables, reply.caller)))

    @tap(Verb.PREFER)
    async def prefer(self, reply: Reply, setting: str, chosen: str) -> None:
        change = {setting: read_choice(personal_choices(reply.t), setting, chosen)}
        preferences = await settings.prefer(self.tables, reply.caller, **change)  # which may change `reply.t`
        await reply.update(personal_settings(reply.t, preferences))

    @command(N_("Erase your id and name from this bot, everywhere"))
    async def forget(self, reply: Reply) -> None:
        await reply.send(before_forgetting(reply.t))

    @tap(Verb.FORGET)
    async def confirm_forget(self, reply: Reply) -> None:
        t = reply.t  # while their setting is still known
        await settings.forget(self.tables, reply.caller)
        self.displays.thread_renamer.wake()
        await reply.update(plain(t("Your data has been erased.")))
        self.displays.api.tokens.forget(reply.caller.user_id)

    @command(N_("Defaults, language, seasons, the time zone, voiding games and hiding players (for moderators)"))
    @app_commands.describe(
        void=N_("A game to take off the standings, by the number on its score sheet"),
        restore=N_("A voided game to count again"),
        hide=N_("Someone to hide from the standings"),
        show=N_("Someone hidden to bring back"),
        timezone=N_("For the daily deal and for months, such as Asia/Tokyo or UTC+9"),
    )
    async def server(
        self,
        reply: Reply,
        void: GameNumber | None = None,
        restore: GameNumber | None = None,
        hide: discord.User | None = None,
        show: discord.User | None = None,
        timezone: app_commands.Range[str, 1, 100] | None = None,
    ) -> None:
        tables, caller = self.tables, reply.caller
        if sum(map(bool, (void, restore, hide, show, timezone))) > 1:
            raise Refusal(Why.ONE_AT_A_TIME)
        if game := void or restore:
            await settings.set_voided(tables, caller, game, voided=bool(void))
            voided = N_("{name} voided game {game}. The standings have been updated.")
            restored = N_("{name} restored game {game}. The standings have been updated.")
            await announce(reply, voided if void else restored, game=game)
        elif player := hide or show:
            await settings.set_hidden(tables, caller, player.id, hidden=bool(hide))
            hidden = N_("{name} hid a player from the standings: {player}.")
            shown = N_("{name} brought a player back to the standings: {player}.")
            await announce(reply, hidden if hide else shown, player=mention(player.id))
        elif timezone:
            zone = escaped(await settings.set_zone(tables, caller, timezone))
            news = N_("{name} set the time zone: **{zone}**. A daily deal that is open keeps its closing time.")
            await announce(reply, news, zone=zone)
        else:
            await reply.send(server_settings(reply.t, await settings.server_settings(tables, caller)))

    @server.autocomplete("timezone")
    async def suggest_zone(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return [app_commands.Choice(name=zone, value=zone) for zone in zones_like(typed)[:MOST_SUGGESTIONS]]

    @tap(Verb.SERVER)
    async def set_default(self, reply: Reply, setting: str, chosen: str) -> None:
        """Any setting that the choices lack is a house rule."""
        choices = every_server_choice(reply.t)
        value: Any = read_choice(choices, setting, chosen) if setting in choices else chosen or None
        server = await settings.server_settings(self.tables, reply.caller, **{setting: value})
        await reply.update(server_settings(reply.t, server))
        t = reply.public
        change = (
            every_server_choice(t)[setting][value] if setting in choices else house_label(t, server.defaults, setting)
        )
        news = {
            "organisers": N_("{name} changed who may create a tournament. {change}."),
            "language": N_("{name} changed the language of messages that everyone sees. {change}."),
        }
        await announce(reply, news.get(setting, N_("{name} changed a default for new games. {change}.")), change=change)

    @tap(Verb.SEASON)
    async def new_season(self, reply: Reply, ending: str = "") -> None:
        """The question takes the settings' place, so that none are left showing the old season."""
        if not ending:
            season = (await settings.server_settings(self.tables, reply.caller)).season
            await reply.update(before_new_season(reply.t, season))
            return
        await settings.end_season(self.tables, reply.caller, int(ending))
        await reply.update(server_settings(reply.t, await settings.server_settings(self.tables, reply.caller)))
        news = N_("{name} started season {new}. `/leaderboard season:{old}` shows the last.")
        await announce(reply, news, new=int(ending) + 1, old=ending)
