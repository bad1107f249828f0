"""The one rule for the pings that one person can cause for another, such as an invitation or an offer of a rematch.

"Never notify me" is obeyed, and a second ping on the same topic within ten minutes is left out.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.delivery.api.budget import Budget
from bot.screens.screen import Screen
from bot.tables.registry import Tables
from bot.tables.use_cases import reports

SILENT_FOR = 10 * 60  # seconds


class PingLimit:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._budget = Budget(1, SILENT_FOR)

    @asynccontextmanager
    async def applied_to(self, screen: Screen) -> AsyncIterator[Screen]:
        """Yields the screen with only the pings that are allowed.

        Send it inside the block, so that a send which fails does not use them up.
        """
        if screen.topic is None:
            yield screen
            return
        willing = await reports.to_be_notified(self._tables, screen.pings)
        allowed = tuple(user_id for user_id in willing if not self._budget.wait((user_id, screen.topic)))
        for user_id in allowed:
            self._budget.spend((user_id, screen.topic))
        try:
            yield replace(screen, pings=allowed)
        except Exception:
            for user_id in allowed:
                self._budget.refund((user_id, screen.topic))
            raise
