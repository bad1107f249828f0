"""Every tournament's display, and what cogs ask of them."""

from functools import partial
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from bot.delivery.messages.tournament_display import TournamentDisplay
from bot.delivery.threads import open_for_tournament
from bot.model.tournament import Stage
from bot.tables.tournaments.live import LiveTournament

if TYPE_CHECKING:
    from bot.delivery.messages.displays import Displays


class TournamentDisplays:
    def __init__(self, displays: "Displays") -> None:
        self.uses_threads = True  # the demo's page cannot show one
        self._displays = displays
        self._loaded: WeakValueDictionary[int, TournamentDisplay] = WeakValueDictionary()
        self._open: dict[int, TournamentDisplay] = {}
        displays.tables.tournaments.listeners.append(lambda live: self.of(live).wake())
        displays.tables.tournaments.new_thread = partial(open_for_tournament, displays.api, displays.tables.languages)

    def of(self, live: LiveTournament) -> TournamentDisplay:
        display = self._loaded.get(live.id) or self._loaded.setdefault(live.id, TournamentDisplay(self._displays, live))
        if live.state.stage is Stage.OVER:
            self._open.pop(live.id, None)
        else:
            self._open[live.id] = display
        return display

    def above(self, display: TournamentDisplay) -> list[TournamentDisplay]:
        """Those of earlier tournaments in its channel, such as last week's, whose podium should come first."""
        live = display.live
        return [d for d in self._loaded.values() if d.live.id < live.id and d.live.state.venue == live.state.venue]
