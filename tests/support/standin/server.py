"""The stand-in as a whole: it listens on 127.0.0.1, and lets people tap and type."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Self

from aiohttp import web

from tests.support.standin import payloads
from tests.support.standin.faults import Fault
from tests.support.standin.gateway import Gateway
from tests.support.standin.limits import Limits
from tests.support.standin.model import Call, Channel, Interaction, Json, Message, User
from tests.support.standin.rest import API, Rest, as_json
from tests.support.standin.world import FIRST_RESPONSE_WITHIN, World

LATENCY = 0.1  # seconds, for runs that imitate the real network
LONGEST_OUTAGE = 60  # seconds that a person waits for the bot to come online
LONGEST_DEFERRAL = 15


class StandIn:
    """Use it with `async with`. A request takes effect, and is answered, `latency` seconds after it arrives."""

    def __init__(self, *, latency: float = 0, limits: bool = False) -> None:
        self.world = World()
        self.gateway = Gateway(self.world.bot)
        self.rest = Rest(self.world, latency, Limits(enforced=limits))
        self.port = 0
        self.awaited: set[Interaction] = set()  # by their makers
        self.on_interaction: list[Callable[[Interaction], None]] = []

    async def __aenter__(self) -> Self:
        self._runner = web.ServerRunner(web.Server(self._serve, access_log=None), shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self.port = self._runner.addresses[0][1]
        self.gateway.url = f"ws://127.0.0.1:{self.port}/"
        return self

    async def __aexit__(self, *_: object) -> None:
        for fault in self.rest.faults:
            fault.lift()
        await self._runner.cleanup()

    def inject(self, fault: Fault) -> Fault:
        self.rest.faults.append(fault)
        return fault

    def ban(self, seconds: float) -> None:
        """Refuses every request for that long, as Discord does to an IP address."""
        self.rest.limits.banned_until = time.monotonic() + seconds

    def record(self) -> list[Call]:
        """A list that gains every request from now on."""
        calls: list[Call] = []
        self.rest.observers.append(calls.append)
        return calls

    def stop_waiting(self) -> None:
        """For when the bot has been killed, to spare everyone the three seconds."""
        for interaction in self.awaited:
            interaction.replied.set()

    async def tap(self, user: User, message: Message, custom_id: str, *values: str) -> Interaction:
        """A button, or with `values` a select. Returns once the bot has replied, or has failed to."""
        data: Json = {"custom_id": custom_id, "component_type": 3 if values else 2}
        data |= {"values": values} if values else {}
        return await self._interact(user, message.channel, message, custom_id, data)

    async def command(self, user: User, channel: Channel, words: str, **options: str | int | User) -> Interaction:
        if channel.without_bot and not (user.has_app and self.offers(words.split()[0], channel)):
            raise LookupError(f"{user.name} has no /{words} there.")
        return await self._interact(user, channel, None, words, payloads.command(words, options))

    def offers(self, name: str, channel: Channel) -> bool:
        """Whether Discord lists that synced command there."""
        install = payloads.USER_INSTALL if channel.without_bot else payloads.SERVER_INSTALL
        named = (each for each in self.world.commands if each["name"] == name)
        return any(channel.context in each["contexts"] and install in each["integration_types"] for each in named)

    async def _interact(
        self, user: User, channel: Channel, tapped: Message | None, asked: str, data: Json
    ) -> Interaction:
        async with asyncio.timeout(LONGEST_OUTAGE):
            while not self.gateway.online.is_set():
                await self.gateway.online.wait()
        interaction = self.world.new_interaction(user, channel, tapped, asked)
        self.awaited.add(interaction)
        for listener in self.on_interaction:
            listener(interaction)
        logins = self.gateway.logins
        await self.gateway.broadcast("INTERACTION_CREATE", payloads.interaction(interaction, data, self.world.bot))
        await _reply_to(interaction, FIRST_RESPONSE_WITHIN + self.rest.latency)
        if interaction.answered_at is not None and self.gateway.connections and self.gateway.logins == logins:
            await _reply_to(interaction, LONGEST_DEFERRAL)
        self.awaited.discard(interaction)
        return interaction

    async def _serve(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.path == "/":
            return await self.gateway.serve(request)
        if request.path == f"{API}/gateway/bot":
            return as_json(self.gateway.address)
        return await self.rest.serve(request)


async def _reply_to(interaction: Interaction, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await interaction.replied.wait()
