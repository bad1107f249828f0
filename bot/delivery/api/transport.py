"""Obeys every wait that Discord asks for: on one route, under the global limit, or in a ban of the bot's address."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Hashable
from contextlib import asynccontextmanager, nullcontext, suppress
from contextvars import ContextVar
from typing import Any
from weakref import WeakValueDictionary

import aiohttp
import discord
import orjson

from bot.delivery.api.rate_limiter import RateLimiter

log = logging.getLogger(__name__)

# In seconds.
LONGEST_INLINE_WAIT = 5.5  # a channel's usual limit lasts 5 s; any longer wait is handed back to the caller
LONGEST_QUEUE = 8  # behind other requests on the same route, which may be hanging
DEFAULT_BAN = 10 * 60  # for a ban that does not say how long it lasts

TRIES_AFTER_SHORT_WAITS = 3
GLOBAL_LIMIT = "global"  # in place of a route: it covers every request made with the bot's own token
OLD_MESSAGE_EDITS = 30046  # a 429 that concerns one message, and not its route

Send = Callable[[], Coroutine[Any, Any, Any]]

# Of the request that the current task is making, since discord.py's methods lie between `run` and `outcome_of`.
_current_route: ContextVar[Hashable] = ContextVar("current_route", default=None)


class Transport:
    """Makes requests, and remembers how long each route must wait.

    A `route` is any name for the requests that share one of Discord's limits, such as one channel's messages.
    """

    def __init__(self, client: discord.Client) -> None:
        """Must be made before the client logs in, which is when discord.py reads `http_trace`."""
        self.on_ban: list[Callable[[float], None]] = []  # each is told how many seconds the ban lasts
        self._banned_until = 0.0
        self._blocked_until: dict[Hashable, float] = {}  # by route
        self._queues: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()  # by route
        # discord.py itself sends the login, the list of commands and the emojis. A ban applies to those too.
        trace = client.http.http_trace = aiohttp.TraceConfig()
        trace.on_request_start.append(self._on_request)
        trace.on_request_end.append(self._on_response)

    @property
    def ban_left(self) -> float:
        """Seconds until Discord accepts requests from this IP address again, or 0."""
        return max(self._banned_until - time.monotonic(), 0)

    async def run(self, route: Hashable, send: Send, counted_by: RateLimiter | None = None) -> Any:
        """Makes a request and returns its JSON. Give `counted_by` unless it is made with an interaction's token.

        Counted requests on one route go one at a time, since each answer says whether the next must wait.
        A short wait is sat out here. A long one raises `discord.RateLimited` without asking Discord again.
        """
        counted = counted_by is not None
        _current_route.set(route)
        async with self._alone_on(route) if counted else nullcontext():
            for _ in range(TRIES_AFTER_SHORT_WAITS):
                wait = self._wait_for(route, counted=counted)
                if wait > LONGEST_INLINE_WAIT:
                    break
                if wait:
                    await asyncio.sleep(wait)
                with suppress(discord.RateLimited):
                    async with counted_by.counted() if counted_by else nullcontext():
                        return await send()
        raise discord.RateLimited(self._wait_for(route, counted=counted))

    def refuse_while_banned(self) -> None:
        if wait := self.ban_left:
            raise discord.RateLimited(wait)

    async def outcome_of(self, response: aiohttp.ClientResponse) -> Any:
        """Records any wait that a response asks for, and returns its JSON or its error. A 429's error is raised."""
        self._check_for_ban(response)
        route, headers = _current_route.get(), response.headers
        data = await response.read()
        body = orjson.loads(data) if data and response.content_type == "application/json" else None
        if response.status == 429:
            raise self._note_rate_limit(route, response, body or {})
        if headers.get("X-RateLimit-Remaining") == "0":
            self._block(route, float(headers.get("X-RateLimit-Reset-After", 0)))
        return body if response.ok else discord.HTTPException(response, body)

    @asynccontextmanager
    async def _alone_on(self, route: Hashable) -> AsyncIterator[None]:
        """Waits for the route's earlier requests, and holds later ones back. Raises `TimeoutError` if that is long."""
        queue = self._queues.setdefault(route, asyncio.Lock())
        async with asyncio.timeout(LONGEST_QUEUE):
            await queue.acquire()
        try:
            yield
        finally:
            queue.release()

    def _wait_for(self, route: Hashable, *, counted: bool) -> float:
        global_until = self._blocked_until.get(GLOBAL_LIMIT, 0) if counted else 0
        until = max(self._banned_until, global_until, self._blocked_until.get(route, 0))
        return max(until - time.monotonic(), 0)

    async def _on_request(self, _session: object, _context: object, request: Any) -> None:
        """Applies a ban to every request to the API, discord.py's own retries included, but not to the gateway."""
        if request.url.path.startswith("/api/"):
            self.refuse_while_banned()

    async def _on_response(self, _session: object, _context: object, request: Any) -> None:
        self._check_for_ban(request.response)

    def _check_for_ban(self, response: aiohttp.ClientResponse) -> None:
        """Raises `discord.RateLimited` for a 429 that came from Discord's firewall, and not from its API."""
        if response.status == 429 and "Via" not in response.headers:
            response.release()
            self._note_ban(response.headers.get("Retry-After", ""))
            raise discord.RateLimited(self.ban_left)

    def _note_rate_limit(self, route: Hashable, response: aiohttp.ClientResponse, body: dict[str, Any]) -> Exception:
        """Records a 429's wait, and returns its error."""
        if body.get("code") == OLD_MESSAGE_EDITS:
            return discord.HTTPException(response, body)
        wait = float(body.get("retry_after", 1))
        self._block(GLOBAL_LIMIT if body.get("global") else route, wait)
        log.warning("Discord asked the bot to wait %.0f s before a request like its last", wait)
        return discord.RateLimited(wait)

    def _block(self, route: Hashable, seconds: float) -> None:
        """Makes a route wait, and forgets the waits that are over."""
        now = time.monotonic()
        self._blocked_until = {each: until for each, until in self._blocked_until.items() if until > now}
        self._blocked_until[route] = max(self._blocked_until.get(route, 0), now + seconds)

    def _note_ban(self, retry_after: str) -> None:
        if self.ban_left:  # a request that was already on its way
            return
        seconds = int(retry_after) if retry_after.isdecimal() else DEFAULT_BAN
        self._banned_until = time.monotonic() + seconds
        log.warning(
            "Discord has banned this IP address for %d s. Until then the bot sends nothing, and every clock is "
            "stopped. If it happens again, another program on this address is probably the cause: move to a host "
            "with an address of its own.",
            seconds,
        )
        for listener in self.on_ban:
            listener(seconds)
