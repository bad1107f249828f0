"""A person's figures, and their past games."""

from dataclasses import replace

from bot.model.refusals import Refusal, Why
from bot.model.scores import PastGame, ScoreSheet
from bot.model.standings import HeadToHead, Stats
from bot.model.venue import Caller
from bot.store import servers
from bot.store.history import past_games
from bot.store.stats import head_to_head, stats_of
from bot.tables.registry import Tables
from bot.tables.use_cases.finding import leaderboard_of, table_for


async def stats(tables: Tables, caller: Caller, user_id: int) -> Stats:
    """Returns a person's figures for this season, on the caller's leaderboard."""
    leaderboard_id = leaderboard_of(caller)
    server = await servers.load(tables.db, leaderboard_id)
    return await stats_of(tables.db, leaderboard_id, server.season, user_id)


async def record_against(tables: Tables, caller: Caller, user_id: int) -> HeadToHead | None:
    """Returns how the caller has done against that person this season."""
    leaderboard_id = leaderboard_of(caller)
    server = await servers.load(tables.db, leaderboard_id)
    return await head_to_head(tables.db, leaderboard_id, server.season, caller.user_id, user_id)


async def history(tables: Tables, caller: Caller, user_id: int, page: int) -> tuple[list[PastGame], bool]:
    """Returns one page of a person's past games, and whether there are older ones."""
    if user_id != caller.user_id or not caller.venue.private:
        leaderboard_of(caller)  # refuses in a DM, since games played there are their player's alone
    found, more = await past_games(tables.db, caller.venue.leaderboard_id, user_id, page)
    return [replace(game, state=game.state.renamed(caller.user_id, caller.name)) for game in found], more


async def score_sheet(tables: Tables, caller: Caller, game_id: int) -> ScoreSheet:
    """Returns the score sheet of a game that is over. A daily deal's is refused until its day has closed."""
    table = await table_for(tables, caller, game_id)
    if not table.snapshot.score_sheet or tables.now() < table.state.origin.face_down_until:
        raise Refusal(Why.NO_SUCH_GAME)
    return table.snapshot.score_sheet
