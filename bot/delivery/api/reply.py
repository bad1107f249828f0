"""The answer to one interaction. If it is not ready in time, Discord is asked to wait."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf
from typing import NamedTuple

import discord
from discord import InteractionResponseType
from discord.http import MultipartParameters

from bot.delivery.api.discord_api import DiscordApi
from bot.delivery.api.failures import FAILURES, Failure, TooLateToAnswer, described, failure_of
from bot.delivery.api.message import SentMessage
from bot.delivery.api.payload import EPHEMERAL, Json, Payload
from bot.delivery.api.tokens import ANYONE, FOLLOW_UPS_IN_A_GROUP, Token
from bot.model.names import cleaned
from bot.model.venue import Caller, Venue
from bot.screens.screen import Picture, Screen, plain
from bot.tables.people.languages import Languages
from bot.text.formatter import Formatter, speaking
from bot.text.translations import language_for

log = logging.getLogger(__name__)

# In seconds since the interaction arrived, of Discord's 3. The rest is for the network.
DEFER_AFTER = 1.5
UPLOAD_DEADLINE = 2.0
RESPONSE_DEADLINE = 2.9

RESPONSE_TIMEOUT = 4  # seconds
UNKNOWN_INTERACTION, ALREADY_ANSWERED = 10062, 40060  # Discord's error codes


def caller_of(interaction: discord.Interaction) -> Caller:
    user, allowed = interaction.user, interaction.permissions
    venue, language = _venue_of(interaction), language_for(interaction.locale.value)
    return Caller(user.id, name_for(user), venue, allowed.manage_messages, allowed.manage_guild, language)


def _venue_of(interaction: discord.Interaction) -> Venue:
    """Returns where an interaction was made.

    Only a DM with the bot itself is private. One between two people looks the same, and counts as a group.
    """
    server_id, channel_id = interaction.guild_id, interaction.channel_id
    if not server_id:
        private = interaction.context.dm_channel
        return Venue(None, channel_id, private, group_id=None if private else channel_id)
    if interaction.is_user_integration() and not interaction.is_guild_integration():  # the server has not added the bot
        return Venue(server_id, None)
    if isinstance(thread := interaction.channel, discord.Thread) and not thread.is_private():
        own = thread.owner_id == (interaction.client.user and interaction.client.user.id)
        return Venue(server_id, channel_id, parent_id=thread.parent_id, own_thread=own)
    return Venue(server_id, channel_id)


def name_for(user: discord.User | discord.Member) -> str:
    """Returns the name to show for someone: their display name, or their username if that is all invisible."""
    return cleaned(user.display_name) or user.name


class _Placeholder(NamedTuple):
    """The "thinking" message that a deferral has left, for the next screen to replace."""

    private: bool


class Reply:
    """Answers one command or tap. The first screen sent is the response, and any more are follow-ups."""

    def __init__(
        self,
        interaction: discord.Interaction,
        api: DiscordApi,
        languages: Languages,
        renew: Callable[[SentMessage], None],
    ) -> None:
        """`renew` is told when a group's public message can be edited through this interaction's token."""
        assert interaction.channel_id is not None
        loop, tapped = asyncio.get_running_loop(), interaction.message
        self.interaction = interaction
        self.caller = caller_of(interaction)
        self.tapped_id = tapped.id if tapped else None
        self.tapped_ephemeral = bool(tapped and tapped.flags.ephemeral)
        self.finished: asyncio.Future[None] = loop.create_future()
        self.on_finish: set[Callable[[], None]] = set()
        self.responded = False  # Discord has had the one first response, which may be a deferral
        self._channel_id = interaction.channel_id
        self._api, self._languages = api, languages
        follow_ups = FOLLOW_UPS_IN_A_GROUP if self.caller.venue.in_group else inf
        place_id = self.caller.venue.server_id or self._channel_id
        self._token = Token(self.caller.user_id, place_id, interaction.token, follow_ups)
        tapped_a_groups_public_message = bool(tapped) and self.caller.venue.in_group and not self.tapped_ephemeral
        self._renew = renew if tapped_a_groups_public_message else None
        self._placeholder: _Placeholder | None = None
        self._deferral: asyncio.Task[None] | None = None
        self._follow_up_failed = False
        self._will_send = tapped is None  # the answer is a new message, so a deferral must leave a placeholder for it
        self._arrived_at = loop.time()
        self._admitted = False
        self._timer = loop.call_later(DEFER_AFTER, lambda: self._defer(self._will_send))
        api.backlog.jobs.add(self)

    @property
    def t(self) -> Formatter:
        """The formatter for what the caller alone sees, in their language."""
        return speaking(self._languages.of(self.caller))

    @property
    def public(self) -> Formatter:
        """The formatter for what the whole channel sees, in the server's language if it has chosen one."""
        return speaking(self._languages.in_public(self.caller.venue, self._languages.of(self.caller)))

    @property
    def can_apologise(self) -> bool:
        """Whether a failure can be reported. A follow-up that has failed is never followed by another."""
        return self._token.alive and not self._follow_up_failed

    @property
    def has_follow_ups_to_spare(self) -> bool:
        """Whether a follow-up that is merely nice to have fits the budget."""
        return not self._api.follow_up_wait(self._token, is_answer=False)

    @property
    def _age(self) -> float:
        """Seconds since the interaction arrived."""
        return asyncio.get_running_loop().time() - self._arrived_at

    async def wait_to_be_served(self) -> bool:
        """Queues behind other interactions. Returns False if it can no longer be answered, and so must do nothing."""
        if self._api.admission.overloaded:
            self._defer(self._will_send)  # at once, since an overloaded bot's timers run late
        await self._api.admission.enter()
        self._admitted = True
        return self._token.alive

    def will_send_privately(self) -> None:
        """Says that a tap's answer will be a new private message, so that even a late one needs no follow-up."""
        self._will_send = True

    def will_wait(self) -> None:
        """Lets other interactions be served. Call it before queueing for something that waits on Discord."""
        self._work_done()

    def think(self) -> None:
        """Shows a private "thinking" placeholder at once. Call it before work that is known to be slow."""
        self._work_done()
        self._defer(True)

    async def say(self, text: str, *, private: bool = True) -> None:
        await self.send(plain(text), private=private)

    async def send(self, screen: Screen, *, private: bool = True) -> SentMessage:
        return await self._with_text_fallback(partial(self._send, private=private), screen)

    async def update(self, screen: Screen) -> SentMessage:
        """Redraws the message that was tapped, or sends a new one if that cannot be done."""
        return await self._with_text_fallback(self._update, screen)

    async def show(self, screen: Screen, *, in_place: bool) -> None:
        await (self.update(screen) if in_place else self.send(screen))

    def finish(self) -> None:
        """Ends the reply, once its handler has returned, and tells whoever was waiting for that."""
        self._timer.cancel()
        self._work_done()
        if self._deferral:
            self._deferral.cancel()
        self.finished.set_result(None)
        self.interaction.extras.clear()  # a command's holds this reply, in a cycle that could outlast it by hours
        listeners, self.on_finish = self.on_finish, set()  # so that a finished reply keeps no table in memory
        for listener in listeners:
            listener()

    async def _with_text_fallback(
        self, deliver: Callable[[Screen], Awaitable[SentMessage]], screen: Screen
    ) -> SentMessage:
        """Delivers a screen, and again as text if Discord refuses its picture or the upload takes too long."""
        try:
            return await deliver(screen)
        except FAILURES as error:
            had_picture = not screen.text_only and any(isinstance(part, Picture) for part in screen.parts)
            too_slow = isinstance(error, TimeoutError) and not self._follow_up_failed  # which may yet arrive
            if not (had_picture and (too_slow or failure_of(error) is Failure.REJECTED)):
                raise
            log.warning("A picture could not be sent (%s), so its message goes as text", described(error))
        return await deliver(replace(screen, text_only=True))

    async def _send(self, screen: Screen, *, private: bool) -> SentMessage:
        if self._renew and not self.responded:
            self._defer(False)  # a token can edit the message that was tapped only if no other is its response
        payload = await self._payload(screen)
        if await self._claim_first_response():
            return self._answered(await self._respond(payload, new=True, private=private), screen)
        if self._placeholder and self._placeholder.private == private:
            return self._answered(await self._edit_response(payload), screen)
        if self._placeholder and self._placeholder.private:  # it cannot become public
            # Translators: a private note, just before an answer that everyone can see.
            await self.say(self.t("My answer is below."))
        self._token.follow_ups -= 1
        try:
            follow_up = await self._api.follow_up(self._token, screen, private=private, is_answer=True)
        except FAILURES:
            self._follow_up_failed = True
            raise
        self._keep_token()
        return follow_up

    async def _update(self, screen: Screen) -> SentMessage:
        payload = await self._payload(screen)
        try:
            if await self._claim_first_response():
                await self._respond(payload, new=False)
            else:
                await self._edit_response(payload)
        except discord.HTTPException as error:
            if failure_of(error) not in (Failure.GONE, Failure.UNEDITABLE):
                raise
            return await self._send(screen, private=self.tapped_ephemeral)
        return self._answered(self.tapped_id or 0, screen)

    def _work_done(self) -> None:
        """Gives up its place among the bot's work. All that is left is to wait, for Discord or for the coach."""
        self._api.backlog.jobs.discard(self)
        if self._admitted:
            self._admitted = False
            self._api.admission.leave()

    async def _payload(self, screen: Screen) -> Payload:
        self._work_done()
        return await self._api.payload(screen)

    async def _respond(self, payload: Payload, *, new: bool, private: bool = False) -> int:
        """Makes the first response: a `new` message, whose id it returns, or else an update of the tapped one."""
        kind = InteractionResponseType.channel_message if new else InteractionResponseType.message_update
        data = payload.as_new(private=private) if new else payload.as_edit()
        params = payload.with_files({"type": kind.value, "data": data})
        if not payload.files:
            return await self._post_response(params, new=new)
        with suppress(TimeoutError):
            return await self._post_response(params, new=new, seconds=UPLOAD_DEADLINE - self._age)
        # The upload would miss Discord's limit. A deferral is tiny, and an edit may then take its time.
        await self._post_deferral(new=new, private=private)
        return await self._edit_response(payload)

    async def _post_deferral(self, *, new: bool, private: bool) -> None:
        """Asks Discord to wait: with a placeholder for a `new` message, or else in silence."""
        body: Json = {"type": InteractionResponseType.deferred_message_update.value}
        if new:
            body = {"type": InteractionResponseType.deferred_channel_message.value}
            body |= {"data": {"flags": EPHEMERAL}} if private else {}
        try:
            await self._post_response(MultipartParameters(body, None, None), new=False)
        except discord.HTTPException as error:
            if error.code != ALREADY_ANSWERED:  # as when an upload that was given up on arrived after all
                raise
        self.responded, self._placeholder = True, _Placeholder(private) if new else None

    async def _post_response(self, params: MultipartParameters, *, new: bool, seconds: float = RESPONSE_TIMEOUT) -> int:
        """Posts the first response, or raises `TimeoutError` after so many `seconds`."""
        if self._age > RESPONSE_DEADLINE:
            self._token.retire()
        if not self._token.alive:
            raise TooLateToAnswer
        try:
            async with asyncio.timeout(seconds):
                message_id = await self._api.respond(self.interaction.id, self._token, params, new=new)
        except discord.HTTPException as error:
            if error.code == UNKNOWN_INTERACTION:
                self._token.retire()
            raise
        self.responded = True
        return message_id

    async def _edit_response(self, payload: Payload) -> int:
        async with asyncio.timeout(RESPONSE_TIMEOUT):
            message_id = await self._api.edit_by_token(self._token, payload)
        self._placeholder = None
        return message_id

    def _answered(self, message_id: int, screen: Screen) -> SentMessage:
        """Returns the record of the first response, and keeps its token for later messages."""
        self._keep_token()
        return SentMessage(self._channel_id, message_id, screen.fingerprint, self._token, original=True)

    def _keep_token(self) -> None:
        venue = self.caller.venue
        for user_id in (self.caller.user_id, ANYONE) if venue.in_group else (self.caller.user_id,):
            self._api.tokens.keep(user_id, None if venue.private else self._channel_id, self._token)

    async def _claim_first_response(self) -> bool:
        """Whether the one first response is still to be made. It stops the timer, and waits out any deferral."""
        self._timer.cancel()
        if self._deferral:
            await self._deferral
        return not self.responded

    def _defer(self, thinking: bool) -> None:
        """Starts asking Discord to wait: with a private "thinking" placeholder, or else in silence."""
        self._timer.cancel()
        self._deferral = self._deferral or asyncio.create_task(self._ask_to_wait(thinking))

    async def _ask_to_wait(self, thinking: bool) -> None:
        try:
            await self._post_deferral(new=thinking, private=True)
        except FAILURES as error:
            log.warning("An interaction could not be deferred (%s)", described(error))
        else:
            if self._renew and self.tapped_id and not thinking:
                self._renew(SentMessage(self._channel_id, self.tapped_id, token=self._token, original=True))
