"""Draws pictures, and leaves them out rather than let the bot fall behind.

It draws on the event loop. A picture is some hundred tiny copies, and a thread would wait for the GIL after each.
"""

import asyncio

from bot.delivery.api.backlog import Backlog, OptionalWork
from bot.pictures.drawing import draw
from bot.screens.screen import Picture


class PictureRenderer:
    def __init__(self, backlog: Backlog) -> None:
        self._backlog = backlog

    async def draw(self, picture: Picture) -> bytes | None:
        """Returns the picture as a PNG, or None if the bot is too busy to draw it."""
        if not self._backlog.allows(OptionalWork.PICTURES):
            return None
        job = object()
        self._backlog.jobs.add(job)
        try:
            await asyncio.sleep(0)  # so that all those asked for in one turn of the event loop are counted
            return draw(picture.scene)
        finally:
            self._backlog.jobs.remove(job)
