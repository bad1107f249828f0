"""The requests that send, edit and delete messages. Callers take a permit before any that has no token."""

import asyncio
import logging
from collections.abc import Hashable
from functools import partial
from hashlib import blake2b
from typing import Any

import discord
from discord.http import HTTPClient, MultipartParameters, Route
from discord.webhook.async_ import async_context

from bot.delivery.api.admission import Admission
from bot.delivery.api.backlog import Backlog
from bot.delivery.api.budget import Budget
from bot.delivery.api.direct_http import DirectHttp, TokenAdapter
from bot.delivery.api.dms import DmOpenings
from bot.delivery.api.emojis import SuitEmojis
from bot.delivery.api.failures import FAILURES, described
from bot.delivery.api.message import SentMessage
from bot.delivery.api.payload import Json, Payload, payload_for
from bot.delivery.api.rate_limiter import Priority, RateLimiter
from bot.delivery.api.renderer import PictureRenderer
from bot.delivery.api.tokens import Token, Tokens
from bot.delivery.api.transport import Send, Transport
from bot.delivery.throttles import Throttles
from bot.screens.screen import Screen

log = logging.getLogger(__name__)

ORIGINAL = "@original"
FOLLOW_UP_WINDOW = 62  # seconds: Discord's minute, and some slack for the journey
FOLLOW_UPS_KEPT_FOR_ANSWERS = 8  # of each window's, since an answer has no other way to reach its reader
FOLLOW_UPS_LEFT_TO_THE_LAST_RUN = 12  # of the first window's after a quick restart, since Discord still counts those


def _messages_in(channel_id: int) -> Hashable:
    """Returns the route of a channel's sends, edits and deletions, since Discord may count them together."""
    return "messages", channel_id


class DiscordApi:
    def __init__(self, client: discord.Client, throttles: Throttles) -> None:
        self.client = client
        self.transport = Transport(client)
        self.limiter = RateLimiter(throttles.requests_a_second)
        self.admission = Admission()
        self.emojis = SuitEmojis()
        self.backlog = Backlog(self.limiter)
        self.renderer = PictureRenderer(self.backlog)
        self.tokens = Tokens()
        self._dms = DmOpenings(throttles.dms_opened_a_minute)
        self._follow_ups = Budget(throttles.follow_ups_a_minute, FOLLOW_UP_WINDOW)
        self._follow_ups_left_to_last_run = 0
        self._direct: DirectHttp | None = None

    def send_directly(self) -> None:
        """Takes the sending of requests over from discord.py, for this task and all that it goes on to start.

        A simulated Discord replaces discord.py's sending itself, so there this is not called.
        """
        self._direct = DirectHttp(self.client.http, self.transport)
        async_context.set(TokenAdapter(self._direct))

    @property
    def http(self) -> HTTPClient:
        """Has a method for each request with the bot's own token. Call it through `request`."""
        return self._direct or self.client.http

    async def payload(self, screen: Screen) -> Payload:
        return await payload_for(screen, self.emojis, self.renderer)

    def for_storage(self, shown: str | None) -> str | None:
        """Marks a fingerprint with the application that drew it. Another application then finds the message stale."""
        return shown and f"{self.client.application_id}:{shown}"

    def from_storage(self, stored: str | None) -> str | None:
        """Undoes `for_storage`, if this application made the mark."""
        return stored and stored.removeprefix(f"{self.client.application_id}:")

    async def open_dm(self, user_id: int) -> int:
        """Returns the channel's id, or raises `DmNotOpened` at once if the bot should open no more for now."""
        self._dms.spend()
        return int((await self.request("open dm", partial(self.http.start_private_message, user_id)))["id"])

    async def send(self, channel_id: int, screen: Screen, identity: object, *, silent: bool) -> SentMessage:
        """Posts a message to a channel.

        Of two with the same `identity`, as when one is sent again after a crash, Discord keeps only the first.
        """
        nonce = blake2b(repr(identity).encode(), digest_size=12).hexdigest()
        payload = await self.payload(screen)
        params = payload.with_files(payload.as_new(silent=silent) | {"nonce": nonce, "enforce_nonce": True})
        send = partial(self.http.send_message, channel_id, params=params)
        sent = await self.request(_messages_in(channel_id), send)
        return SentMessage(channel_id, int(sent["id"]), screen.fingerprint)

    async def respond(self, interaction_id: int, token: Token, params: MultipartParameters, *, new: bool) -> int:
        """Makes an interaction's first response. Returns the message's id if it is a `new` one, and otherwise 0."""
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        route = Route("POST", path, webhook_id=interaction_id, webhook_token=token.secret)
        query = {"with_response": 1} if new else None
        answer = await self._by_token(("respond", interaction_id), route, token, params, query)
        return int(answer["interaction"].get("response_message_id") or 0) if new else 0

    def follow_up_wait(self, token: Token, *, is_answer: bool) -> float:
        """Seconds until the bot's own budget allows another follow-up in that token's server, group or DM."""
        keep_back = self._follow_ups_left_to_last_run + (0 if is_answer else FOLLOW_UPS_KEPT_FOR_ANSWERS)
        return self._follow_ups.wait(token.place_id, keep_back=keep_back)

    def note_last_run(self, seconds_ago: float) -> None:
        """Makes fewer follow-ups until Discord has forgotten those of a run that ended so long ago."""

        def forget() -> None:
            self._follow_ups_left_to_last_run = 0

        if seconds_ago < FOLLOW_UP_WINDOW:
            self._follow_ups_left_to_last_run = FOLLOW_UPS_LEFT_TO_THE_LAST_RUN
            asyncio.get_running_loop().call_later(FOLLOW_UP_WINDOW - seconds_ago, forget)

    async def follow_up(
        self, token: Token, screen: Screen, *, private: bool, silent: bool = False, is_answer: bool = False
    ) -> SentMessage:
        """Sends a new message by token. Over the budget, it raises `discord.RateLimited` without asking Discord."""
        if wait := self.follow_up_wait(token, is_answer=is_answer):
            raise discord.RateLimited(wait)
        self._follow_ups.spend(token.place_id)
        payload = await self.payload(screen)
        params = payload.with_files(payload.as_new(private=private, silent=silent))
        # One route for them all, since the limit may be the whole bot's.
        query = {"wait": 1, "with_components": 1}
        sent = await self._by_token("follow up", self._webhook("POST", token), token, params, query)
        return SentMessage(int(sent["channel_id"]), int(sent["id"]), screen.fingerprint, token)

    async def edit(self, message: SentMessage, screen: Screen, token: Token | None) -> SentMessage:
        """Edits a message through that token, or by its id if there is none."""
        payload = await self.payload(screen)
        if token:
            await self.edit_by_token(token, payload, None if message.original else message.id)
        else:
            params = payload.with_files(payload.as_edit())
            edit = partial(self.http.edit_message, message.channel_id, message.id, params=params)
            await self.request(_messages_in(message.channel_id), edit)
        return message._replace(shown=screen.fingerprint)

    async def edit_by_token(self, token: Token, payload: Payload, follow_up_id: int | None = None) -> int:
        """Edits a token's first response, or the follow-up that is named, and returns that message's id."""
        route, params = self._webhook("PATCH", token, follow_up_id or ORIGINAL), payload.with_files(payload.as_edit())
        query = {"with_components": 1} if follow_up_id else None
        return int((await self._by_token(("edit", token), route, token, params, query))["id"])

    async def delete_if_possible(self, message: SentMessage) -> None:
        """Tries once to delete a message. One left behind does no harm, since its buttons still give a true answer."""
        try:
            await self._delete(message, message.live_token)
        except FAILURES as error:
            log.info("An old message could not be deleted (%s)", described(error))

    async def _delete(self, message: SentMessage, token: Token | None) -> None:
        if token:
            route = self._webhook("DELETE", token, ORIGINAL if message.original else message.id)
            await self._by_token(("delete", token), route, token, MultipartParameters(None, None, None), None)
        else:
            await self.limiter.permit(Priority.BOARD)
            delete = partial(self.http.delete_message, message.channel_id, message.id)
            await self.request(_messages_in(message.channel_id), delete)

    async def request(self, route: Hashable, send: Send) -> Any:
        """Makes any request with the bot's own token, and returns its JSON. `Transport` says what a `route` is."""
        try:
            return await self.transport.run(route, send, counted_by=self.limiter)
        except discord.HTTPException as error:
            self._dms.note_error(error.code)
            raise

    def _webhook(self, method: str, token: Token, message: int | str | None = None) -> Route:
        path = "/webhooks/{webhook_id}/{webhook_token}" + (f"/messages/{message}" if message else "")
        return Route(method, path, webhook_id=self.client.application_id, webhook_token=token.secret)

    async def _by_token(
        self, limit: Hashable, route: Route, token: Token, params: MultipartParameters, query: Json | None
    ) -> Any:
        """Makes a request with an interaction's token, through the `TokenAdapter`, and returns its JSON."""
        body: Json = {"payload": params.payload, "multipart": params.multipart, "files": params.files}

        async def send() -> Any:
            async with token.in_use:  # one request at a time, so that its messages keep their order
                return await async_context.get().request(route, session=discord.utils.MISSING, **body, params=query)

        return await self.transport.run(limit, send)
