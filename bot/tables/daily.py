"""Ranking a finished daily deal."""

from datetime import date, timedelta
from typing import TYPE_CHECKING

from bot.computer.players import choose
from bot.engine.game import Game
from bot.engine.moves import read_move
from bot.engine.ruleset import RuleSet
from bot.engine.view import view_of
from bot.model.daily import DailyAttempt, DailyResult, PresetDeal
from bot.model.levels import Level
from bot.model.origin import DAILY_SEAT
from bot.store import daily
from bot.tables.table import Table

if TYPE_CHECKING:
    from bot.tables.registry import Tables


async def rank(tables: "Tables", table: Table) -> DailyResult:
    """Afresh each time, since others may have played since."""
    db, state, day = tables.db, table.state, table.state.origin.preset_deal
    preset, user_id = await daily.preset_for(db, state), state.players[DAILY_SEAT].user_id
    assert day is not None
    assert preset is not None
    if (par := preset.par) is None:
        par = await tables.computers.coach(user_id, lambda: _tricks_of_hard(table.game.rules, preset))
        await daily.set_par(db, state, par)
    own, now = await daily.attempts_by(db, state.venue.leaderboard_id, user_id), tables.now()
    everyone = await daily.attempts_on(db, state.venue.leaderboard_id, day)
    this = next(attempt for attempt in everyone if attempt.game_id == state.id)
    table.daily_result = DailyResult(
        day=day,
        tricks=table.game.results[0].tricks[DAILY_SEAT],
        par=par,
        ranking=_ranked(everyone),
        streak=_streak(own, day),
        to_review=next((each for each in (this, *own) if each.finished and each.closes_at <= now), None),
        in_time=this.tricks is not None,
        day_over=this.closes_at <= now,
        shared=this.shared,
    )
    table.announce()
    return table.daily_result


def _tricks_of_hard(rules: RuleSet, preset: PresetDeal) -> int:
    game = Game(rules, DAILY_SEAT, deal_limit=1).after(read_move(preset.deck))
    while game.turn:
        game = game.after(choose(view_of(game, game.turn.seat), Level.HARD, preset.rng_for(game.move_count)))
    return game.results[0].tricks[DAILY_SEAT]


def _ranked(attempts: list[DailyAttempt]) -> list[tuple[int, DailyAttempt]]:
    listed = (attempt for attempt in attempts if attempt.tricks is not None and not attempt.hidden)
    scored = sorted(listed, key=lambda a: (-(a.tricks or 0), a.game_id))
    ranks: dict[int | None, int] = {}
    return [(ranks.setdefault(attempt.tricks, place), attempt) for place, attempt in enumerate(scored, 1)]


def _streak(attempts: list[DailyAttempt], last_day: str) -> int:
    """A deal belongs to the day it began, however late it was finished."""
    played = {attempt.day for attempt in attempts if attempt.finished}
    days = 0
    while (date.fromisoformat(last_day) - timedelta(days=days)).isoformat() in played:
        days += 1
    return days
