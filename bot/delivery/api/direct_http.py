"""Sends the requests that discord.py builds straight through aiohttp, and hands each response to `Transport`.

discord.py's own sending sleeps inside a request: after a 429, and also after a success that empties a bucket.
A timeout would cancel that sleep, and so forget the wait or hide the success.
"""

import asyncio
from functools import cached_property
from typing import Any

import aiohttp
import orjson
from discord.http import HTTPClient, Route
from discord.webhook.async_ import AsyncWebhookAdapter
from urllib3 import encode_multipart_formdata
from yarl import URL

from bot.delivery.api.payload import Json
from bot.delivery.api.transport import Transport

# In seconds.
REQUEST_TIMEOUT = 8
WAITS_AFTER_SERVER_ERRORS = (1, 3)  # before each retry, which both fit within the timeout


class DirectHttp(HTTPClient):
    """Inherits discord.py's methods for building requests with the bot's own token, and replaces their sending."""

    def __init__(self, lender: HTTPClient, transport: Transport) -> None:
        """`lender` is the client's own. It lends its token and connections, so it must log in before any request."""
        super().__init__(lender.loop)
        self._lender = lender
        self._transport = transport

    @cached_property
    def _session(self) -> aiohttp.ClientSession:
        """It borrows the client's connections, and so closes with them."""
        return aiohttp.ClientSession(
            connector=self._lender.connector,
            connector_owner=False,
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"User-Agent": self.user_agent},
            timeout=aiohttp.ClientTimeout(),  # none, since `send` has one for all its tries together
        )

    async def request(self, route: Route, **parts: Any) -> Any:
        headers = {"Authorization": f"Bot {self._lender.token}"}
        return await self.send(route, parts.get("json"), parts.get("form"), parts.get("params"), headers)

    async def send(
        self, route: Route, json: Json | None, form: list[Json] | None, query: Json | None, headers: Json | None = None
    ) -> Any:
        """Makes a request and returns its JSON. It tries again after a server's error."""
        url, body, waits = URL(route.url, encoded=True), _body(json, form), iter(WAITS_AFTER_SERVER_ERRORS)
        async with asyncio.timeout(REQUEST_TIMEOUT):
            while True:
                self._transport.refuse_while_banned()
                async with self._session.request(route.method, url, data=body, params=query, headers=headers) as answer:
                    outcome = await self._transport.outcome_of(answer)
                if answer.status >= 500 and (wait := next(waits, None)):
                    await asyncio.sleep(wait)
                elif isinstance(outcome, Exception):
                    raise outcome
                else:
                    return outcome


class TokenAdapter(AsyncWebhookAdapter):
    """Does the same for requests with an interaction's token, once it is in discord.py's `async_context`."""

    def __init__(self, http: DirectHttp) -> None:
        self._http = http

    async def request(self, route: Route, session: aiohttp.ClientSession, **parts: Any) -> Any:
        return await self._http.send(route, parts.get("payload"), parts.get("multipart"), parts.get("params"))


def _body(json: Json | None, form: list[Json] | None) -> aiohttp.BytesPayload | None:
    """Returns a request's body in one piece. aiohttp would take twice as long to encode a form."""
    if form:
        data, content_type = encode_multipart_formdata({field["name"]: _value_of(field) for field in form})
        return aiohttp.BytesPayload(data, content_type=content_type)
    return None if json is None else aiohttp.BytesPayload(orjson.dumps(json), content_type="application/json")


def _value_of(field: Json) -> Any:
    return (field["filename"], field["value"], field["content_type"]) if "filename" in field else field["value"]
