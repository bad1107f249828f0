"""Tasks and timers that nobody awaits."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

from bot.errors import StoreDown

log = logging.getLogger(__name__)

RETRY = 10  # seconds, after the database or the search has failed

Job = Callable[[], Coroutine[Any, Any, object]]


async def finish_or_cancel(tasks: set[asyncio.Task[object]], grace: float) -> None:
    """Gives tasks `grace` seconds to finish, and then cancels those that have not."""
    if not tasks:
        return
    _, unfinished = await asyncio.wait(tasks, timeout=grace)
    for task in unfinished:
        task.cancel()
    if unfinished:
        await asyncio.wait(unfinished, timeout=0.5)


class BackgroundTasks:
    """Keeps its tasks alive, logs their failures, and stops them together."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[object]] = set()
        self._closed = False

    def start(self, job: Job) -> asyncio.Task[object] | None:
        """Runs a job in a task of its own, and returns the task. After `close` it does nothing, and returns None."""
        if self._closed:
            return None
        task = asyncio.create_task(job())
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def later(self, seconds: float, job: Job) -> asyncio.Handle:
        """Starts a job after so many seconds, unless the handle is cancelled first."""
        loop = asyncio.get_running_loop()
        return loop.call_later(seconds, self.start, job) if seconds > 0 else loop.call_soon(self.start, job)

    async def close(self, grace: float) -> None:
        """Takes no more jobs, and cancels those that are still running after `grace` seconds."""
        self._closed = True
        await finish_or_cancel(self._tasks, grace)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, StoreDown):
            log.warning("The database failed: %s", error)
        elif error:
            log.error("A background task failed", exc_info=error)
