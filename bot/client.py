"""The bot: builds each layer, joins them, and starts and stops them in order."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.cogs.attendance import AttendanceCog
from bot.cogs.calling import CallingCog
from bot.cogs.coaching import CoachingCog
from bot.cogs.daily import DailyCog
from bot.cogs.home import HomeCog
from bot.cogs.joining import JoiningCog
from bot.cogs.leagues import LeagueCog
from bot.cogs.my_data import MyDataCog
from bot.cogs.organising import OrganisingCog
from bot.cogs.permissions import invite_link
from bot.cogs.playing import PlayingCog
from bot.cogs.practice import PracticeCog
from bot.cogs.rankings import RankingsCog
from bot.cogs.router import CommandTranslator, Router
from bot.cogs.server_data import ServerDataCog
from bot.cogs.settings import SettingsCog
from bot.cogs.starting import StartingCog
from bot.cogs.tournaments import TournamentCog
from bot.delivery.api.discord_api import DiscordApi
from bot.delivery.api.failures import FAILURES, Failure, described, failure_of
from bot.delivery.messages.displays import Displays
from bot.delivery.presence import ServerPresence
from bot.delivery.throttles import Throttles
from bot.delivery.welcome import Welcomer
from bot.errors import StoreDown
from bot.gateway import ReconnectingClient
from bot.pictures import drawing
from bot.store.database import Database
from bot.store.migrate import migrate
from bot.tables.background import BackgroundTasks
from bot.tables.config import Timings
from bot.tables.registry import Tables
from bot.tables.use_cases import reports

log = logging.getLogger(__name__)

COGS = (
    HomeCog,
    StartingCog,
    JoiningCog,
    CallingCog,
    PlayingCog,
    AttendanceCog,
    RankingsCog,
    SettingsCog,
    MyDataCog,
    ServerDataCog,
    CoachingCog,
    PracticeCog,
    DailyCog,
    TournamentCog,
    OrganisingCog,
    LeagueCog,
)
STATUS = "/sergeant help"  # shown under the bot's name. It is the same for everyone, so it has no other words
SYNC_AGAIN = 5 * 60  # seconds

# There is no voice here, so the missing voice libraries deserve no warning.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def _now() -> float:
    """Returns the time by discord.py's clock, which a simulated Discord can move."""
    return discord.utils.utcnow().timestamp()


class SergeantMajor(ReconnectingClient):
    def __init__(self, db: Database, timings: Timings | None = None, throttles: Throttles | None = None) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            activity=discord.CustomActivity(STATUS),
        )
        throttles = throttles or Throttles()
        self.db = db
        self.api = api = DiscordApi(self, throttles)
        self.tables = Tables(
            db,
            _now,
            timings or Timings(),
            self._can_hear_players,
            is_overloaded=lambda: api.admission.overloaded,
            has_taps_waiting=lambda: bool(api.backlog.jobs),
        )
        self.displays = Displays(self.tables, self.api, throttles)
        self.tree = Router(self, self.displays, [cog(self.tables, self.displays) for cog in COGS])
        self._tasks = BackgroundTasks()
        self._welcomer = Welcomer(api, self.tables.languages, self._tasks)
        self._presence = ServerPresence(self.tables)
        self._set_up = False

    async def start(self, token: str, *, reconnect: bool = True) -> None:
        """Logs in and connects. It waits out a ban at login, since a host would restart it at once if it exited."""
        self.api.send_directly()
        while True:
            try:
                await self.login(token)
                break
            except discord.RateLimited as ban:
                await self.http.close()  # each login opens a session of its own
                self.http.connector = discord.utils.MISSING
                await asyncio.sleep(ban.retry_after)
        await self.connect(reconnect=reconnect)

    async def setup_hook(self) -> None:
        await migrate(self.db)
        log.info("Invite the bot with %s", invite_link(self.application_id or 0))
        await self.tables.start()
        # The last run may have gone on until its next mark was due.
        self.api.note_last_run(max(self.tables.uptime.seconds_between_runs - self.tables.timings.mark_alive_every, 0))
        self.tables.uptime.connection_lost(0)  # clocks wait for the gateway
        self.displays.start()
        self.tree.configure_installs(self.application)
        await self.tree.set_translator(CommandTranslator())
        self._tasks.start(self._sync_commands)
        self.tables.computers.warm_up(drawing.warm_up)
        self._set_up = True

    async def close(self) -> None:
        if self._set_up:
            self._set_up = False
            await asyncio.gather(self.tree.close(grace=2), self._tasks.close(grace=0))
            for layer in (self.tables, self.displays):
                with suppress(StoreDown):  # every move is saved already
                    await layer.close()
        await super().close()
        self.tables.computers.close()
        await self.db.close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.tree.on_tap(interaction)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.tables.uptime.connection_lost(shard_id)

    async def on_shard_silent(self, shard_id: int, seconds: float) -> None:
        self.tables.uptime.connection_lost(shard_id, seconds)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.tables.uptime.connection_made(shard_id)

    on_shard_resumed = on_shard_connect

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await reports.channel_deleted(self.tables, channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await reports.channel_deleted(self.tables, event.thread_id)

    async def on_ready(self) -> None:
        self._presence.logged_in(guild.id for guild in self.guilds)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._presence.joined(guild.id)
        self._welcomer.greet(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._presence.left(guild.id)

    async def _can_hear_players(self) -> bool:
        """Whether a move made lately would have been received and dealt with by now."""
        return await self.gateway_answers() and not self.api.admission.lately_overloaded

    async def _sync_commands(self) -> None:
        """Sends Discord the list of commands. It runs in the background, since the old list works meanwhile."""
        try:
            await self.tree.sync()
        except (*FAILURES, discord.app_commands.AppCommandError) as error:
            log.warning("The commands could not be synced (%s)", described(error))
            if failure_of(error) is Failure.PASSING:
                self._tasks.later(SYNC_AGAIN, self._sync_commands)
