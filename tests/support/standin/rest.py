"""One HTTP request's way through the stand-in: read, limited, delayed, perhaps struck by a fault, and then served."""

import asyncio
import json
import re
import time
from collections.abc import Callable
from math import ceil
from typing import Any

from aiohttp import web

from tests.support.standin.faults import Fault
from tests.support.standin.limits import Limits
from tests.support.standin.model import ApiError, Call
from tests.support.standin.routes import Handler, route_for
from tests.support.standin.world import World

API = "/api/v10"
TOKEN = "stand-in-token"

_FILENAME = re.compile(rb'filename="([^"]*)"')


class Rest:
    def __init__(self, world: World, latency: float, limits: Limits) -> None:
        self.latency = latency
        self.upload_seconds = 0.0  # that a request with a file takes to arrive
        self.limits = limits
        self.faults: list[Fault] = []
        self.observers: list[Callable[[Call], None]] = []  # told of each request once it is served
        self._world = world

    async def serve(self, request: web.BaseRequest) -> web.Response:
        handler, parts = route_for(request.method, request.path.removeprefix(API))
        try:
            body, files = _unpacked(await request.read(), request.headers.get("Content-Type", ""))
        except ConnectionError:  # the bot was killed part of the way through
            return web.Response(status=400)
        if files and self.upload_seconds:
            await asyncio.sleep(self.upload_seconds)
            if not request.transport:  # the bot gave up before the last byte
                return web.Response(status=400)
        call = Call(handler.__name__, "token" not in parts, time.monotonic(), body, files)
        call.query = request.query
        call.message_id, call.user_id = parts.get("message", ""), int(parts.get("user", 0))
        call.guild_id = int(parts.get("guild", 0))
        if interaction := self._world.interactions.get(parts.get("token", "")):
            call.interaction, call.channel = interaction, interaction.channel
            interaction.tried_at = interaction.tried_at or call.arrived_at
        else:
            call.channel = self._world.channels.get(int(parts.get("channel", 0)))
        if (ban_left := self.limits.banned_until - call.arrived_at) > 0:
            response = _banned(ban_left)
        elif call.counted and not request.headers.get("User-Agent", "").startswith("DiscordBot ("):
            response = as_json({"message": "internal network error", "code": 40333}, 403)
        elif call.counted and request.headers.get("Authorization") != f"Bot {TOKEN}":
            response = as_json({"message": "401: Unauthorized", "code": 0}, 401)
        else:
            response = await self._outcome(handler, call)
        call.status = response.status
        for observer in self.observers:
            observer(call)
        return response

    async def _outcome(self, handler: Handler, call: Call) -> web.Response:
        verdict = self.limits.judge(call)
        if self.latency:
            await asyncio.sleep(self.latency)
        if verdict.retry_after:
            return _too_many(verdict.retry_after, verdict.headers, call)
        if verdict.quarantined:
            return as_json({"message": "The bot has been flagged as spam", "code": 20026}, 403, verdict.headers)
        fault = next((fault for fault in self.faults if fault.strikes(call)), None)
        if fault:
            if call.interaction and fault.status:
                call.interaction.troubled = True
            await fault.hold()
        if not (fault and fault.status):
            return self._land(handler, call, verdict.headers)
        if fault.lands:
            self._land(handler, call, {})
        if fault.is_ban:
            return _banned(fault.retry_after)
        if fault.status == 429:
            call.over_global_limit = fault.is_global
            return _too_many(fault.retry_after, {"X-RateLimit-Scope": "shared"}, call, fault.code)
        return as_json({"message": "An injected fault", "code": fault.code}, fault.status)

    def _land(self, handler: Handler, call: Call, headers: dict[str, str]) -> web.Response:
        try:
            result = handler(self._world, call)
        except ApiError as error:
            return as_json({"message": str(error), "code": error.code}, error.status, headers)
        return web.Response(status=204, headers=headers) if result is None else as_json(result, 200, headers)


def as_json(data: object, status: int = 200, headers: dict[str, str] | None = None) -> web.Response:
    # Given as bytes, so that aiohttp adds no charset: discord.py would then leave the body unparsed.
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers, content_type="application/json")


def _banned(seconds: float) -> web.Response:
    """It comes from Cloudflare, and so has neither JSON nor a Via header."""
    return web.Response(status=429, text="error code: 1015", headers={"Retry-After": str(ceil(seconds))})


def _too_many(retry_after: float, headers: dict[str, str], call: Call, code: int = 0) -> web.Response:
    body = {
        "message": "You are being rate limited.",
        "code": code,
        "retry_after": retry_after,
        "global": call.over_global_limit,
    }
    # discord.py takes a 429 that has no Via header for a ban, and does not retry it.
    return as_json(body, 429, headers | {"Via": "1.1 stand-in", "Retry-After": f"{retry_after:.3f}"})


def _unpacked(raw: bytes, content_type: str) -> tuple[Any, dict[str, int]]:
    """The JSON, and each file's size. The form is split here because aiohttp's reader spools files to disk."""
    if not content_type.startswith("multipart/"):
        return json.loads(raw) if raw else None, {}
    boundary = content_type.partition("boundary=")[2].strip('"')
    body, files = None, {}
    for part in raw.split(f"--{boundary}".encode())[1:-1]:
        head, _, content = part.removesuffix(b"\r\n").partition(b"\r\n\r\n")
        if named := _FILENAME.search(head):
            files[named[1].decode()] = len(content)
        else:
            body = json.loads(content)
    return body, files
