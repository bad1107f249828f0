"""Records what deals and games earned, and keeps the standings equal to the sum of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from itertools import product
from typing import Any

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.names import likeness
from bot.model.origin import Daily, InTournament
from bot.model.preferences import ServerSettings
from bot.model.scores import NewScores
from bot.model.table import Status, TableState
from bot.model.zones import month_of
from bot.store import daily, people, ratings, rerating, servers, tournaments
from bot.store.database import upsert
from bot.store.schema import deal_results, game_results, standings
from bot.store.standings import TALLIES

_Row = Mapping[Any, Any]


async def record(connection: AsyncConnection, state: TableState, scores: NewScores) -> None:
    server = (
        await servers.lock(connection, state.venue.leaderboard_id) if state.venue.leaderboard_id else ServerSettings()
    )
    common = {"game_id": state.id, "season": server.season, "month": month_of(state.changed_at, server.zone)}
    deal_rows = [common | asdict(line) for line in scores.deal]
    game_rows = [common | asdict(line) for line in scores.game]
    await connection.execute(deal_results.insert(), deal_rows)
    if game_rows:
        await connection.execute(game_results.insert(), game_rows)
    await people.note_experience(connection, scores.played_it, whole_game=state.status is Status.FINISHED)
    if isinstance(state.origin, Daily):
        await daily.finish_attempt(connection, state, scores.deal[0].tricks)
    if state.counts:
        await _add_to_standings(connection, state, deal_rows, game_rows, sign=1, rename=True)
    if game_rows and state.venue.leaderboard_id and not state.began_with_computers:
        await ratings.rate(connection, state, server.season)


async def forfeit(connection: AsyncConnection, state: TableState) -> None:
    """Takes back the pluses that a game has earned so far. Their deals stay, as misses."""
    if state.venue.leaderboard_id:
        await servers.lock(connection, state.venue.leaderboard_id)
    lost = deal_results.update().where(deal_results.c.game_id == state.id, deal_results.c.plus).values(plus=False)
    misses = (await connection.execute(lost.returning(deal_results))).mappings().all()
    if state.counts:
        await _add_to_standings(connection, state, [{**row, "plus": True} for row in misses], [], sign=-1, rename=False)
        await _add_to_standings(connection, state, misses, [], sign=1, rename=False)


async def recount(connection: AsyncConnection, state: TableState) -> bool:
    """Adds or withdraws what a game has earned, now that `state.counts` has changed. True if a rerating is due."""
    assert state.venue.leaderboard_id is not None
    await servers.lock(connection, state.venue.leaderboard_id)
    if isinstance(state.origin, InTournament):
        await tournaments.recount(connection, state.origin.tournament_id)
    rated = await rerating.note(connection, state)
    deals = await connection.execute(select(deal_results).where(deal_results.c.game_id == state.id))
    games = await connection.execute(select(game_results).where(game_results.c.game_id == state.id))
    sign = 1 if state.counts else -1
    await _add_to_standings(connection, state, deals.mappings(), games.mappings(), sign=sign, rename=False)
    return rated


async def _add_to_standings(
    connection: AsyncConnection,
    state: TableState,
    deals: Iterable[_Row],
    games: Iterable[_Row],
    *,
    sign: int,
    rename: bool,
) -> None:
    lines = [(row, {"deals": 1, "pluses": int(row["plus"])}) for row in deals]
    lines += [(row, {"games": 1, "wins": int(row["won"])}) for row in games]
    sums: dict[tuple[Any, ...], Counter[str]] = defaultdict(Counter)
    for row, tally in lines:
        for month, rules in product(("", row["month"]), ("", state.options.rules)):
            sums[row["seat"], row["season"], month, rules, row["tab"]].update(tally)
    rows = [
        {"guild_id": state.venue.leaderboard_id, "season": season, "month": month, "rules": rules, "tab": tab}
        | {"user_id": player.user_id, "name": player.name, "likeness": likeness(player.name)}
        | {name: sign * tally[name] for name in TALLIES}
        for (seat, season, month, rules, tab), tally in sums.items()
        if (player := state.holders[seat]).user_id
    ]
    if rows:
        insert = upsert(connection, standings)
        changes = {name: standings.c[name] + insert.excluded[name] for name in TALLIES}
        changes |= {name: insert.excluded[name] for name in ("name", "likeness") if rename}
        await connection.execute(insert.on_conflict_do_update(index_elements=standings.primary_key, set_=changes), rows)
