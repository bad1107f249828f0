"""The requests that send, edit and delete messages. Callers take a permit before any that has no token."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from dataclasses import replace
from functools import partial
from hashlib import blake2b
from typing import Any, TypeVar

import discord

from bot.delivery.emojis import SuitEmojis
from bot.delivery.failures import FAILURES, described
from bot.delivery.message import SentMessage
from bot.delivery.payload import Payload, payload_for
from bot.delivery.rate_limiter import Priority, RateLimiter
from bot.delivery.renderer import PictureRenderer
from bot.delivery.tokens import Token, Tokens
from bot.screens.screen import Screen

log = logging.getLogger(__name__)

T = TypeVar("T")

# Seconds. discord.py sleeps through 429s and retries 5xx; past this we stop it, and later send the newest screen.
PATIENCE = 8


class DiscordApi:
    def __init__(self, client: discord.Client, requests_a_second: float) -> None:
        self.client = client
        self.limiter = RateLimiter(requests_a_second)
        self.emojis = SuitEmojis()
        self.renderer = PictureRenderer()
        self.tokens = Tokens()

    async def payload(self, screen: Screen) -> Payload:
        return await payload_for(screen, self.emojis, self.renderer)

    async def open_dm(self, user_id: int) -> int:
        return (await self.request(partial(self.client.create_dm, discord.Object(user_id)))).id

    async def send(self, channel_id: int, screen: Screen, identity: object, *, silent: bool) -> SentMessage:
        """Of two messages with one `identity`, as when one is sent again after a crash, Discord keeps the first."""
        nonce = blake2b(repr(identity).encode(), digest_size=12).hexdigest()
        channel, payload = self.client.get_partial_messageable(channel_id), await self.payload(screen)
        sent = await self.request(partial(channel.send, **payload.as_new, nonce=nonce, silent=silent))
        return SentMessage(channel_id, sent.id, screen.fingerprint)

    async def follow_up(self, token: Token, screen: Screen, *, private: bool, silent: bool = False) -> SentMessage:
        payload = await self.payload(screen)
        async with asyncio.timeout(PATIENCE):
            sent = await token.interaction.followup.send(**payload.as_new, ephemeral=private, silent=silent, wait=True)
        return SentMessage(sent.channel.id, sent.id, screen.fingerprint, token)

    async def edit(self, message: SentMessage, screen: Screen, token: Token | None) -> SentMessage:
        changes = (await self.payload(screen)).as_edit
        if not token:
            await self.request(partial(self._by_id(message).edit, **changes))
        else:
            async with asyncio.timeout(PATIENCE):
                if message.original:
                    await token.interaction.edit_original_response(**changes)
                else:
                    await token.interaction.followup.edit_message(message.id, **changes)
        return replace(message, shown=screen.fingerprint)

    async def clear_away(self, message: SentMessage) -> None:
        """Once only: a message left behind does no harm, since its buttons still give a true answer."""
        try:
            await self._delete(message, message.live_token)
        except FAILURES as error:
            log.info("An old message could not be deleted (%s)", described(error))

    async def _delete(self, message: SentMessage, token: Token | None) -> None:
        if not token:
            await self.limiter.permit(Priority.BOARD)
            await self.request(self._by_id(message).delete)
            return
        async with asyncio.timeout(PATIENCE):
            if message.original:
                await token.interaction.delete_original_response()
            else:
                await token.interaction.followup.delete_message(message.id)

    async def request(self, send: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Any request made with the bot's own token."""
        await self.limiter.space_out()
        task = asyncio.create_task(send())
        try:
            await asyncio.wait([task], timeout=PATIENCE)
            # On a global 429 discord.py holds back every request until the one that met it wakes up.
            # Cancelling that one would hold them back for ever.
            while not task.done() and not self.client.http._global_over.is_set():
                await asyncio.wait([task], timeout=1)
            if not task.done():
                raise TimeoutError
            return task.result()
        finally:
            task.cancel()

    def _by_id(self, message: SentMessage) -> discord.PartialMessage:
        return self.client.get_partial_messageable(message.channel_id).get_partial_message(message.id)
