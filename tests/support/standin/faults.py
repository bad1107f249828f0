"""Ways to make Discord misbehave."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from tests.support.standin.model import Call

HANG = 30  # seconds, which is longer than the bot waits


@dataclass(slots=True, eq=False)
class Fault:
    """Strikes the requests that `when` picks. They are held for `delay` seconds, and then fail if there is a `status`.

    So a delay alone is a late landing, and `delay=HANG, status=504` is a request that hangs and is lost.
    """

    when: Callable[[Call], bool]
    times: float = float("inf")
    delay: float = 0
    status: int = 0
    code: int = 0
    retry_after: float = 1  # for a 429
    is_global: bool = False  # likewise
    is_ban: bool = False  # likewise
    lands: bool = False  # the request takes effect although it is reported as failed
    struck: int = 0
    _lifted: asyncio.Event = field(default_factory=asyncio.Event)

    def strikes(self, call: Call) -> bool:
        hit = self.struck < self.times and not self._lifted.is_set() and self.when(call)
        self.struck += hit
        return hit

    async def hold(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(self.delay):
                await self._lifted.wait()

    def lift(self) -> None:
        """Strikes no more, and lets go of the requests that it holds."""
        self._lifted.set()
