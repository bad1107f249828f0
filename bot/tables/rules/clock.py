"""How long a table waits."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.engine.game import Game
from bot.engine.moves import Kind
from bot.model.options import Pace
from bot.model.preferences import Preferences
from bot.model.table import Status, TableState

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60

LIVE_MOVE = 90
STEADY_MOVE = 10 * MINUTE
RELAXED_MOVE = DAY
IDLE = 15 * MINUTE
GROUP_LOBBY = 13 * MINUTE  # so that it closes while the bot can still say so; a break too
PAUSE_LIFE = 14 * DAY
LEAST_LEFT = 30  # on a clock that starts again after an outage
UNNOTICED_WAIT = 2  # too short to be worth redrawing a deadline for
LONGEST_BREAK = 15 * MINUTE


def lobby_life(state: TableState) -> float:
    if state.venue.in_group:
        return GROUP_LOBBY
    return {Pace.LIVE: IDLE, Pace.STEADY: HOUR, Pace.RELAXED: DAY}[state.options.pace]


def nudge_after(allowed: float) -> float:
    return min(allowed / 3, MINUTE)


def time_allowed(state: TableState, game: Game, preferences: Mapping[int, Preferences]) -> float | None:
    """Seconds until the lobby, the turn or the pause runs out. None if nothing does."""
    if state.status is Status.LOBBY:
        return lobby_life(state)
    if state.status is Status.PAUSED:
        return PAUSE_LIFE
    if state.status is not Status.PLAYING or game.turn is None or game.automatic_move:
        return None
    player = state.players[game.turn.seat]
    if not (player.present and player.user_id):
        return None
    if state.solo:
        return IDLE
    if state.options.pace is not Pace.LIVE:
        return RELAXED_MOVE if state.options.pace is Pace.RELAXED else STEADY_MOVE
    first_ever = not game.deals and not preferences[player.user_id].played_a_deal
    return LIVE_MOVE * (2 if first_ever or game.turn.kind in (Kind.DISCARD, Kind.GIVE) else 1)


@dataclass(slots=True)
class Countdown:
    """A turn's clock. It stands still until the player has been shown that it is their turn."""

    due: float | None
    held_since: float | None
    nudged: bool = False
    topped_up: bool = False

    def give_back(self, since: float, now: float) -> None:
        """After an outage. There is time to move again, but only once, or a failing database could stop the clock."""
        if self.held_since is not None and self.due is not None:
            self.due, self.held_since = self.due + now - since, self.held_since + now - since
        elif self.due is not None:
            self.due += now - since
            if self.due < now + LEAST_LEFT and not self.topped_up:
                self.due, self.topped_up = now + LEAST_LEFT, True

    def release(self, now: float) -> None:
        if self.due is not None and self.held_since is not None:
            waited = now - self.held_since
            self.due = max(self.due + (waited if waited > UNNOTICED_WAIT else 0), now + LEAST_LEFT)
        self.held_since = None
