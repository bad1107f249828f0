"""One live game. Every change is checked under the table's lock, committed, and only then announced."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import cache
from random import SystemRandom
from typing import TYPE_CHECKING

from bot.engine.chance import shuffled
from bot.engine.deal import Seat
from bot.engine.errors import IllegalMove
from bot.engine.game import Game
from bot.engine.moves import Move, read_move
from bot.errors import StoreDown
from bot.model.daily import DailyResult, PresetDeal
from bot.model.preferences import Preferences
from bot.model.refusals import PlayerAt, Refusal, Why, taken
from bot.model.scores import Scores, ScoreSheet
from bot.model.snapshot import Snapshot
from bot.model.table import OVER, UNDER_WAY, MoveAuthor, MovedBy, Status, TableState
from bot.store import daily, games, people, results
from bot.store.database import Conflict
from bot.store.games import StoredMove
from bot.tables.rules import lobby, scoring, seating, takeover
from bot.tables.rules.clock import Countdown, Outage, time_allowed

if TYPE_CHECKING:
    from bot.tables.registry import Tables

log = logging.getLogger(__name__)

LATE_COMMAND = 30  # seconds after a timeout in which a typed move is taken to be meant for that turn

_author = cache(MoveAuthor)  # a few values serve every move of every table


class Table:
    state: TableState
    game: Game
    authors: tuple[MoveAuthor, ...]
    preferences: dict[int, Preferences]
    countdown: Countdown
    preset: PresetDeal | None
    scores: Scores  # empty until the game is over
    snapshot: Snapshot  # as last announced

    def __init__(self, tables: "Tables", game_id: int) -> None:
        """Of no use until `catch_up` has loaded it."""
        self.id = game_id
        self.needs_reload = True  # the store may hold something that memory does not
        self.daily_result: DailyResult | None = None
        self._tables = tables
        self._lock = asyncio.Lock()
        self._changed = False
        self._before: Snapshot | None = None

    @property
    def deal_number(self) -> int:
        """The deal in play or else the last, and 0 before the first."""
        return len(self.game.deals) + (self.game.deal is not None)

    async def move(self, user_id: int, move: Move, move_count: int | None = None) -> None:
        """A person's move. A button says how many moves it was drawn after; a command cannot."""
        async with self._locked():
            seat = seating.require_seat(self.state, user_id)
            back = seating.come_back(self.state, user_id)
            try:
                self._require_turn(seat, move_count)
                await self._commit(back, [move], MovedBy.PERSON)
            except (_NotNow, IllegalMove) as refusal:
                player, paused = self.state.players[seat], self.state.status is Status.PAUSED
                if player.away or player.covered_at is not None:  # even a late move shows that they are here
                    await self._commit(back)
                    if player.away or paused:
                        raise Refusal(Why.BACK_ANYWAY, refusal=refusal) from None
                raise

    async def move_unattended(self, moves: Sequence[Move], by: MovedBy, revision: int) -> None:
        """Moves that no person made. They lapse if anything has happened since `revision`."""
        async with self._locked():
            if self.state.revision == revision:
                state, turn = self.state, self.game.turn
                if by is not MovedBy.AUTOMATIC and turn and not state.played_out:
                    state = seating.covered(state, turn.seat, self._tables.now(), missed=by is MovedBy.TIMEOUT)
                await self._commit(state, moves, by)

    async def change(self, how: Callable[[TableState], TableState], *, revision: int | None = None) -> None:
        """Anything but a move. With `revision`, nothing happens unless the table is still at it."""
        async with self._locked():
            if revision in (None, self.state.revision) and (state := how(self.state)) != self.state:
                await self._commit(state)

    async def deal_first(self) -> None:
        """A game that opens with every seat taken is stored a moment before its first deal."""
        async with self._locked():
            if self.state.status is Status.PLAYING and not self.game.move_count:
                await self._commit(self.state)

    async def catch_up(self) -> None:
        """Loads the table from the store if it is in doubt: it is new, or a write to it has failed."""
        async with self._locked():
            pass

    async def reload(self) -> None:
        """Loads the table again, after its rows have been changed by something other than this object."""
        async with self._lock:
            self.needs_reload = True
        await self.catch_up()

    async def reload_preferences(self) -> None:
        async with self._locked():
            self.preferences, self._changed = await people.load(self._tables.db, self.state.user_ids), True

    async def rename(self, user_id: int, name: str) -> None:
        """In memory alone: the store changes a name in all of a person's games together."""
        async with self._locked():
            if (state := self.state.renamed(user_id, name)) != self.state:
                self.state, self._changed = state, True

    def extend_timer(self, outage: Outage) -> None:
        """Moves the deadline on in memory, as `Uptime` has just done in the store."""
        owed = Outage(max(outage.began, self.state.changed_at), outage.ended)
        if self.state.deadline is not None and owed.seconds > 0:
            self.state = replace(self.state, deadline=self.state.deadline + owed.seconds)
            self.countdown.extend(owed)
        self.announce()

    def announce(self) -> None:
        state, game, clock = self.state, self.game, self.countdown
        sheet = ScoreSheet(state, game.results, game.totals, self.scores) if state.status in OVER else None
        languages = self._tables.languages
        self.preferences = languages.as_heard(state, self.preferences)
        languages.remember(claim.player.user_id for claim in state.claims)
        self.snapshot = Snapshot(
            state,
            game,
            self.authors,
            self.preferences,
            clock.due,
            clock.nudged,
            sheet,
            self.daily_result,
            self._before,
            languages.of_table(state, self.preferences),
            languages.of_former_players(state),
        )
        self._tables.tell_listeners(self)

    def _require_turn(self, seat: Seat, move_count: int | None) -> None:
        turn, covered_at = self.game.turn, self.state.players[seat].covered_at
        if turn is None:
            raise _NotNow(Why.DEALING)
        late = covered_at is not None and self._tables.now() - covered_at < LATE_COMMAND
        if late and move_count != self.game.move_count:
            raise _NotNow(Why.TOO_LATE_FOR_LAST_TURN if turn.seat == seat else Why.TOO_LATE)
        if turn.seat != seat:
            raise _NotNow(Why[f"OTHER_TO_{turn.kind.name}"], name=PlayerAt(self.state.players, turn.seat))
        if move_count not in (None, self.game.move_count):
            raise _NotNow(Why.STALE_BUTTON)

    @asynccontextmanager
    async def _locked(self) -> AsyncIterator[None]:
        """Takes the table's lock, reloads the table if it is in doubt, and announces any change afterwards."""
        try:
            async with self._lock:
                if self.needs_reload:
                    await self._load()
                yield
        finally:
            if self._changed:
                self._changed = False
                self.announce()

    async def _load(self) -> None:
        db = self._tables.db
        try:
            found = await games.load(db, self.id)
            if found is None:
                raise Refusal(Why.NO_SUCH_GAME)
            state, stored = found
            game = replayed(state, stored)
        except (ValueError, LookupError) as error:
            # The error's text could name a hidden card.
            log.warning("Game %d cannot be read (%s)", self.id, type(error).__name__)
            raise Refusal(Why.DAMAGED_GAME, game=self.id) from None
        self.preset, self.preferences = await daily.preset_for(db, state), await people.load(db, state.user_ids)
        self.scores = await results.load(db, self.id) if state.status in OVER else Scores()
        self.state, self.game, self.authors = state, game, tuple(_author(*move.author) for move in stored)
        self.countdown = _countdown(state, max(self._tables.uptime.up_since, state.changed_at))
        self.needs_reload, self._changed, self._before = False, True, None

    async def _commit(self, state: TableState, moves: Sequence[Move] = (), by: MovedBy = MovedBy.AUTOMATIC) -> None:
        """Raises `IllegalMove` before anything is written."""
        before, game, now = self.state, self.game, self._tables.now()
        if state.options != before.options:  # only a lobby's can change
            game = replayed(state, [])
        stored = []
        for move in moves:
            stored.append(StoredMove(game.move_count + 1, str(move), _author_of_next(state, game, by)))
            game = game.after(move)
        earned = Scores()
        if len(game.deals) > len(self.game.deals):
            earned = scoring.after_a_deal(state, game, (*self.authors, *(move.author for move in stored)))
            state = seating.after_a_deal(state, game_finished=game.finished)
            if state.status in UNDER_WAY:
                state = takeover.seat_newcomers(state, len(game.deals))
        elif state.status is Status.ENDED and before.status in UNDER_WAY:
            earned, state = scoring.after_an_early_end(state, game), state.without_votes()
        scores = self.scores
        if state.status in OVER and before.status not in OVER:
            scores = await results.load(self._tables.db, self.id) + earned
        state = seating.without_lapsed(state)
        if not game.move_count and state.status in UNDER_WAY:
            state = lobby.with_seats_drawn(state)
        if game.turn is None and state.status in UNDER_WAY:
            deck = read_move(self.preset.deck) if self.preset else shuffled(SystemRandom())
            stored.append(StoredMove(game.move_count + 1, str(deck), _author(None, MovedBy.AUTOMATIC)))
            game = game.after(deck)
        preferences = self.preferences
        if list(preferences) != state.user_ids or state.status is not before.status:
            preferences = await people.load(self._tables.db, state.user_ids)
        allowed = time_allowed(state, game, preferences) if self._tables.timings.clocks else None
        new_clock = bool(stored) or state.status is not before.status or (allowed is None) != (before.deadline is None)
        new_clock |= before.on_break or state.on_break or state.status in OVER
        deadline = (allowed and now + allowed) if new_clock and not state.on_break else state.deadline
        state = replace(state, revision=before.revision + 1, changed_at=now, deadline=deadline)

        await self._save(state, stored, earned)
        at_rest = state.status in (Status.CANCELLED, *OVER)
        self._before = Snapshot(before, self.game, self.authors, self.preferences) if at_rest else None
        self.state, self.game, self.preferences, self._changed = state, game, preferences, True
        self.scores = scores
        self.authors += tuple(move.author for move in stored)
        if new_clock:
            self.countdown = _countdown(state, now)
            self.countdown.nudged = before.on_break and not (state.on_break or stored)  # they may not be looking

    async def _save(self, state: TableState, stored: list[StoredMove], earned: Scores) -> None:
        """After a failure the store is the judge of what happened. The change is never tried again."""
        try:
            await games.save(self._tables.db, self.state, state, stored, earned)
        except Conflict:
            before, self.needs_reload = self.state, True
            await self._load()
            if self.state.revision != before.revision:
                raise Refusal(Why.TABLE_CHANGED) from None
            # The game was being resumed, and another has the channel.
            raise Refusal(Why.RESUME_ELSEWHERE if state.venue == before.venue else taken(state.venue)) from None
        except StoreDown:
            self.needs_reload = self._changed = True
            raise


class _NotNow(Refusal):
    """Apart from a refusal by the store, after which nothing more may be written."""


def _author_of_next(state: TableState, game: Game, by: MovedBy) -> MoveAuthor:
    """Returns the author of the next move. One that the computer makes for a player who is present is a timeout."""
    seat = game.turn.seat if game.turn else None
    ran_out_of_time = by is MovedBy.COMPUTER and state.played_out and seat is not None and state.players[seat].present
    return _author(seat, MovedBy.TIMEOUT if ran_out_of_time else by)


def _countdown(state: TableState, since: float) -> Countdown:
    """A break runs whether or not anyone has been shown it."""
    return Countdown(state.deadline, held_since=None if state.on_break else since)


def replayed(state: TableState, stored: list[StoredMove]) -> Game:
    game = Game(state.options.rule_set, state.first_dealer, state.options.deal_limit)
    for move in stored:
        game = game.after(read_move(move.text))
        if game.move_count != move.number:
            raise ValueError("a move is missing")
    if state.status in UNDER_WAY and (len(state.players) != 3 or game.finished):
        raise ValueError("the seats or the status do not fit the moves")
    return game
