"""Ranking a finished daily deal."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

from bot.computer.players import choose
from bot.engine.game import Game
from bot.engine.moves import read_move
from bot.engine.ruleset import RuleSet
from bot.engine.view import view_of
from bot.model.daily import DailyAttempt, DailyResult, PresetDeal
from bot.model.levels import Level
from bot.model.origin import DAILY_SEAT
from bot.store import daily
from bot.store.database import Database
from bot.tables.computers import ComputerPool
from bot.tables.table import Table


class DailyRanker:
    """Compares a finished daily deal with the hard computer's result, and with everyone else's."""

    def __init__(self, db: Database, computers: ComputerPool, now: Callable[[], float]) -> None:
        self._db = db
        self._computers = computers
        self._now = now

    async def rank(self, table: Table) -> DailyResult:
        """Works out a table's daily result and announces it. It does so afresh, since others may have played since."""
        state, day = table.state, table.state.origin.preset_deal
        assert day is not None
        leaderboard_id, user_id = state.venue.leaderboard_id, state.players[DAILY_SEAT].user_id
        par = await self._par(table, user_id)
        own_attempts = await daily.attempts_by(self._db, leaderboard_id, user_id)
        now = self._now()
        days_attempts = await daily.attempts_on(self._db, leaderboard_id, day)
        attempt = next(each for each in days_attempts if each.game_id == state.id)
        reviewable = (each for each in (attempt, *own_attempts) if each.finished and each.closes_at <= now)
        table.daily_result = DailyResult(
            day=day,
            tricks=table.game.results[0].tricks[DAILY_SEAT],
            par=par,
            ranking=_ranked(days_attempts),
            streak=_streak(own_attempts, day),
            to_review=next(reviewable, None),
            in_time=attempt.tricks is not None,
            day_over=attempt.closes_at <= now,
            shared=attempt.shared,
        )
        table.announce()
        return table.daily_result

    async def _par(self, table: Table, user_id: int | None) -> int:
        """Returns the tricks that the hard computer takes with the player's cards. The first to ask stores that."""
        preset = await daily.preset_for(self._db, table.state)
        assert preset is not None
        if preset.par is not None:
            return preset.par
        par = await self._computers.coach(user_id, partial(_tricks_taken_by_hard, table.game.rules, preset))
        await daily.set_par(self._db, table.state, par)
        return par


def _tricks_taken_by_hard(rules: RuleSet, preset: PresetDeal) -> int:
    game = Game(rules, DAILY_SEAT, deal_limit=1).after(read_move(preset.deck))
    while game.turn:
        game = game.after(choose(view_of(game, game.turn.seat), Level.HARD, preset.rng_for(game.move_count)))
    return game.results[0].tricks[DAILY_SEAT]


def _ranked(attempts: list[DailyAttempt]) -> list[tuple[int, DailyAttempt]]:
    """Returns the attempts that count, best first, each with its rank. Equal scores share a rank."""
    counted = [attempt for attempt in attempts if attempt.tricks is not None and not attempt.hidden]
    best_first = sorted(counted, key=lambda attempt: (-(attempt.tricks or 0), attempt.game_id))
    rank_of_score: dict[int | None, int] = {}
    for place, attempt in enumerate(best_first, 1):
        rank_of_score.setdefault(attempt.tricks, place)
    return [(rank_of_score[attempt.tricks], attempt) for attempt in best_first]


def _streak(attempts: list[DailyAttempt], last_day: str) -> int:
    """Counts the days in a row, up to `last_day`, with a finished deal. A deal belongs to the day on which it began."""
    played = {attempt.day for attempt in attempts if attempt.finished}
    days = 0
    while (date.fromisoformat(last_day) - timedelta(days=days)).isoformat() in played:
        days += 1
    return days
