"""Finds the leaderboard that someone asked for."""

from dataclasses import replace

from bot.model.refusals import Refusal, Why
from bot.model.scores import PEOPLE
from bot.model.standings import TABS, Leaderboard, LeaderboardQuery, Period, SortOrder
from bot.model.venue import Caller
from bot.model.zones import month_of
from bot.store import servers, standings
from bot.tables.registry import Tables
from bot.tables.use_cases.finding import leaderboard_of


async def find_leaderboard(
    tables: Tables, caller: Caller, query: LeaderboardQuery, *, this_month: bool = False
) -> tuple[Leaderboard, Period]:
    server = await servers.load(tables.db, leaderboard_id := leaderboard_of(caller))
    season, month = now = Period(server.season, month_of(tables.now(), server.zone))
    if query.season > season:
        raise Refusal(Why.NO_SUCH_SEASON, season=season)
    query = replace(query, season=query.season or season, month=month if this_month else query.month)
    if query.sort is SortOrder.RATING:  # which is one season's, and among people alone
        rated = query.tab in ("", PEOPLE)
        query = replace(query, tab=PEOPLE, every_season=False) if rated else replace(query, sort=SortOrder.PLUSES)
    if query.sort is SortOrder.NIGHTS:  # which only people can win
        query = replace(query, tab=PEOPLE) if query.tab in ("", PEOPLE) else replace(query, sort=SortOrder.PLUSES)
    if not query.tab:
        tabs = await standings.tabs_with_results(tables.db, leaderboard_id, query, TABS)
        query = replace(query, tab=tabs[0] if tabs else PEOPLE)
    return await standings.leaderboard(tables.db, leaderboard_id, query, caller.user_id), now
