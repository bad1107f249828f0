"""Paces the requests that count against Discord's global limit, which discord.py does not do."""

import asyncio
import heapq
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import IntEnum
from itertools import count

BURST = 0.15  # seconds' worth of requests that may leave together
MOST_OVER_RATE = 1 + BURST  # times the steady rate, in any one second
LONGEST_JOURNEY = 1  # seconds after which a request is taken to have arrived, so that hung ones hold up no others


class Priority(IntEnum):
    TURN = 0  # someone is waiting to move
    ALERT = 1
    BOARD = 2  # and anything else that nobody is waiting for


class RateLimiter:
    def __init__(self, per_second: float) -> None:
        self._rate = per_second
        self._burst = self._allowance = per_second * BURST
        self._topped_up = time.monotonic()
        self._queue: list[tuple[Priority, int, asyncio.Future[bool]]] = []
        self._counted_until: dict[object, float] = {}
        self._arrivals = count()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def seconds_queued(self) -> float:
        """How long it would take to grant every permit that is queued."""
        return len(self._queue) / self._rate

    def permit(self, priority: Priority) -> asyncio.Future[bool]:
        """Returns a future that becomes True when one request may go. Setting it to False leaves the queue."""
        permit = asyncio.get_running_loop().create_future()
        self.queue(permit, priority)
        return permit

    def queue(self, permit: asyncio.Future[bool], priority: Priority) -> None:
        """Queues a permit. One that is queued again at a higher priority is served sooner, and only once."""
        heapq.heappush(self._queue, (priority, next(self._arrivals), permit))
        if self._timer and priority < Priority.BOARD:  # which must not wait for a batch
            self._timer.cancel()
            self._timer = None
        if self._timer is None:
            self._serve()

    @asynccontextmanager
    async def counted(self) -> AsyncIterator[None]:
        """Holds a request back while the last second is full, and counts it until a second after its answer.

        It may have reached Discord at any moment until then.
        Permits alone would not do: a stall can hold up several requests, which then arrive together.
        """
        while wait := self._full_for():  # noqa: ASYNC110
            await asyncio.sleep(min(wait, 1))
        request, latest = object(), time.monotonic() + LONGEST_JOURNEY + 1
        self._counted_until[request] = latest
        try:
            yield
        finally:
            self._counted_until[request] = min(latest, time.monotonic() + 1)

    def _full_for(self) -> float:
        """Seconds until one more request may leave."""
        now = time.monotonic()
        self._counted_until = {request: until for request, until in self._counted_until.items() if until > now}
        full = len(self._counted_until) >= int(self._rate * MOST_OVER_RATE)
        return min(self._counted_until.values()) - now if full else 0

    def _serve(self) -> None:
        """Grants as many permits as the rate allows by now, most urgent first, and sets a timer for the next."""
        now = time.monotonic()
        self._allowance = min(self._burst, self._allowance + max(0, now - self._topped_up) * self._rate)
        self._topped_up, self._timer = now, None
        if self._full_for():  # Discord is slow to answer, and a permit would only wait, out of its order
            self._allowance = min(self._allowance, 0.5)
        while self._queue and self._allowance >= 1:
            *_, permit = heapq.heappop(self._queue)
            if not permit.done():
                permit.set_result(True)
                self._allowance -= 1
        if self._queue:
            wait = (self._next_batch() + 0.001 - self._allowance) / self._rate
            self._timer = asyncio.get_running_loop().call_later(wait, self._serve)

    def _next_batch(self) -> int:
        """Returns how many permits to grant together next.

        Requests that nobody is waiting for go a few at a time, since like work done together takes far less CPU.
        """
        most_urgent = self._queue[0][0]
        return max(min(len(self._queue), int(self._burst)), 1) if most_urgent is Priority.BOARD else 1
