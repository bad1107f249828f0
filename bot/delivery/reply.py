"""The answer to one interaction. If it is not ready in time, Discord is asked to wait."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace

import discord

from bot.delivery.api import DiscordApi
from bot.delivery.failures import FAILURES, Failure, described, failure_of
from bot.delivery.message import SentMessage
from bot.delivery.tokens import Token
from bot.model.names import cleaned
from bot.model.venue import Caller, Venue
from bot.screens.screen import Screen, plain
from bot.text.formatter import Formatter

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5  # seconds, of Discord's 3: the rest is for the network
PATIENCE = 4


def caller_of(interaction: discord.Interaction) -> Caller:
    """In a group DM the bot may not post, and others would see it if it did."""
    in_group, allowed = interaction.context.private_channel, interaction.permissions
    private = not (interaction.guild_id or in_group)
    venue = Venue(interaction.guild_id, None if in_group else interaction.channel_id, private)
    if isinstance(thread := interaction.channel, discord.Thread) and not thread.is_private():
        own = thread.owner_id == (interaction.client.user and interaction.client.user.id)
        venue = replace(venue, parent_id=thread.parent_id, own_thread=own)
    return Caller(interaction.user.id, name_for(interaction.user), venue, allowed.manage_messages, allowed.manage_guild)


def name_for(user: discord.User | discord.Member) -> str:
    return cleaned(user.display_name) or user.name


class Reply:
    """The first screen sent is the response, and any more are follow-ups."""

    def __init__(self, interaction: discord.Interaction, api: DiscordApi) -> None:
        assert interaction.channel_id is not None
        loop, tapped = asyncio.get_running_loop(), interaction.message
        self.interaction = interaction
        self.caller = caller_of(interaction)
        self.t = Formatter()
        self.tapped_id = tapped.id if tapped else None
        self.tapped_ephemeral = bool(tapped and tapped.flags.ephemeral)
        self.finished: asyncio.Future[None] = loop.create_future()
        self.on_finish: set[Callable[[], None]] = set()
        self._channel_id = interaction.channel_id
        self._api = api
        self._token = Token(interaction)
        self._thinking = False  # a private placeholder stands, for the next screen to replace
        self._deferral: asyncio.Task[None] | None = None
        self._timer = loop.call_later(DEFER_AFTER, self._defer, tapped is None)

    def think(self) -> None:
        """For work that is known to be slow: shows a private placeholder at once."""
        self._defer(True)

    async def say(self, text: str, *, private: bool = True) -> None:
        await self.send(plain(text), private=private)

    async def send(self, screen: Screen, *, private: bool = True) -> SentMessage:
        payload = await self._api.payload(screen)
        if await self._first():
            async with asyncio.timeout(PATIENCE):
                sent = await self.interaction.response.send_message(**payload.as_new, ephemeral=private)
            return self._answered(sent.message_id or 0, screen)
        if self._thinking and private:
            self._thinking = False
            async with asyncio.timeout(PATIENCE):
                return self._answered((await self.interaction.edit_original_response(**payload.as_edit)).id, screen)
        if self._thinking:  # a placeholder cannot become public
            await self.say(self.t("Here it is."))
        return await self._api.follow_up(self._token, screen, private=private)

    async def update(self, screen: Screen) -> SentMessage:
        """Redraws the message that was tapped, or sends a new one if that cannot be done."""
        payload, interaction = await self._api.payload(screen), self.interaction
        edit = interaction.response.edit_message if await self._first() else interaction.edit_original_response
        try:
            async with asyncio.timeout(PATIENCE):
                await edit(**payload.as_edit)
        except discord.HTTPException as error:
            if failure_of(error) not in (Failure.GONE, Failure.UNEDITABLE):
                raise
            return await self.send(screen, private=self.tapped_ephemeral)
        return self._answered(self.tapped_id or 0, screen)

    async def show(self, screen: Screen, *, in_place: bool) -> None:
        await (self.update(screen) if in_place else self.send(screen))

    def finish(self) -> None:
        self._timer.cancel()
        if self._deferral:
            self._deferral.cancel()
        self.finished.set_result(None)
        for listener in self.on_finish:
            listener()

    def _answered(self, message_id: int, screen: Screen) -> SentMessage:
        self.interaction.message = None  # the token is kept for minutes, and this is most of its weight
        self._api.tokens.keep(self.caller.user_id, None if self.caller.venue.private else self._channel_id, self._token)
        return SentMessage(self._channel_id, message_id, screen.fingerprint, self._token, original=True)

    async def _first(self) -> bool:
        """Whether the one first response is still to be made."""
        self._timer.cancel()
        if self._deferral:
            await self._deferral
        return not self.interaction.response.is_done()

    def _defer(self, thinking: bool) -> None:
        self._timer.cancel()
        self._deferral = self._deferral or asyncio.create_task(self._ask_to_wait(thinking))

    async def _ask_to_wait(self, thinking: bool) -> None:
        try:
            async with asyncio.timeout(PATIENCE):
                await self.interaction.response.defer(ephemeral=thinking, thinking=thinking)
        except FAILURES as error:
            log.warning("An interaction could not be deferred (%s)", described(error))
        else:
            self._thinking = thinking
