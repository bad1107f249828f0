"""The daily deal: the same cards and the same replies for everyone in a server or a group."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import date, timedelta
from random import SystemRandom

from bot.engine.chance import shuffled
from bot.engine.rules import DAILY_RULES
from bot.model.daily import DailyResult, PresetDeal
from bot.model.levels import Level
from bot.model.options import TableOptions, TableRequest
from bot.model.origin import DAILY_SEAT, Daily, Sequel
from bot.model.refusals import Moment, Refusal, Why
from bot.model.table import TableState
from bot.model.venue import Caller, Venue
from bot.model.zones import day_of, end_of
from bot.store import daily, servers
from bot.tables.registry import Tables
from bot.tables.rules import lobby
from bot.tables.use_cases.finding import PanelToShow, leaderboard_of, seat_for

DAILY_TABLE = TableRequest(TableOptions(DAILY_RULES, deal_limit=1, level=Level.HARD), computers=2)


async def play(tables: Tables, caller: Caller) -> PanelToShow:
    """Begins the caller's attempt at today's deal, or finds it again, and returns its panel."""
    leaderboard_id = leaderboard_of(caller)
    today = await _todays_deal(tables, leaderboard_id)
    attempts = await daily.attempts_by(tables.db, leaderboard_id, caller.user_id)
    if attempts and attempts[0].day == today.day:
        table = await tables.get(attempts[0].game_id)
        if table.game.finished:
            await tables.daily_ranker.rank(table)
    elif await daily.is_blocked(tables.db, leaderboard_id, caller.user_id, tables.now()):
        raise Refusal(Why.DAILY_ERASED, when=Moment(today.face_down_until))
    else:
        venue = Venue(caller.venue.server_id, None, group_id=caller.venue.group_id)
        state = replace(lobby.open_lobby(caller, DAILY_TABLE), venue=venue, origin=today)
        table = await tables.open(state)
    return PanelToShow(table, DAILY_SEAT)


async def _todays_deal(tables: Tables, leaderboard_id: int) -> Daily:
    """Returns today's deal, which the first person of the day draws.

    Its closing time is fixed then, even if the server's time zone changes afterwards.
    """
    while True:
        last = await daily.latest(tables.db, leaderboard_id)
        if last and tables.now() < last.face_down_until:
            return last
        zone = (await servers.load(tables.db, leaderboard_id)).zone
        day = day_of(tables.now(), zone)
        if last:  # further west, it may still be the day that has just closed
            day = max(day, date.fromisoformat(last.day) + timedelta(days=1))
        rng = SystemRandom()
        deal = PresetDeal(str(shuffled(rng)), rng.getrandbits(63))
        # Someone else may store theirs first, so the loop reads back whichever was kept.
        await daily.offer_deal(tables.db, leaderboard_id, Daily(day.isoformat(), end_of(day, zone)), deal)


async def share(
    tables: Tables, caller: Caller, game_id: int, post: Callable[[TableState, DailyResult], Awaitable[object]]
) -> None:
    """Has `post` publish a finished attempt's result. Each attempt is shared once, unless `post` fails."""
    table, _ = await seat_for(tables, caller, game_id)
    if not (table.state.origin.sequel is Sequel.RANKING and table.game.finished):
        raise Refusal(Why.NOTHING_TO_SHARE)
    result = await tables.daily_ranker.rank(table)
    if not await daily.set_shared(tables.db, game_id, shared=True):
        raise Refusal(Why.ALREADY_SHARED)
    try:
        await post(table.state.renamed(caller.user_id, caller.name), result)
    except Exception:
        await daily.set_shared(tables.db, game_id, shared=False)
        raise
