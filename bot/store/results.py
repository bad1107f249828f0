"""Stores what deals and games earned, reads it back, and keeps the standings equal to the sum of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, fields
from itertools import product
from typing import Any

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.origin import Daily, InTournament
from bot.model.preferences import ServerSettings
from bot.model.scores import NO_TAB, PEOPLE, DealScore, Forfeit, GameScore, Scores
from bot.model.table import Status, TableState
from bot.model.zones import month_of
from bot.store import daily, people, ratings, rerating, servers, tournaments
from bot.store.database import Database, upsert
from bot.store.schema import deal_results, game_results, standings
from bot.store.standings import TALLIES

_Row = Mapping[Any, Any]


async def record(connection: AsyncConnection, state: TableState, scores: Scores) -> None:
    """Stores one deal's scores, and the game's if it has finished, and adds them to the standings and ratings."""
    leaderboard_id = state.venue.leaderboard_id
    server = await servers.lock(connection, leaderboard_id) if leaderboard_id else ServerSettings()
    common = {"game_id": state.id, "season": server.season, "month": month_of(state.changed_at, server.zone)}
    deal_rows = [common | asdict(score) for score in scores.deals]
    for row in deal_rows:
        row["seat"] = row.pop("player")
    game_rows = [common | asdict(score) for score in scores.game]
    await connection.execute(deal_results.insert(), deal_rows)
    if game_rows:
        await connection.execute(game_results.insert(), game_rows)
    players = (state.everyone[score.player] for score in scores.deals if not score.abandoned)
    at_the_end = [player.user_id for player in players if player.present and player.user_id]
    await people.note_experience(connection, at_the_end, whole_game=state.status is Status.FINISHED)
    if isinstance(state.origin, Daily):
        await daily.finish_attempt(connection, state, scores.deals[0].tricks)
    if state.counts:
        await _add_to_standings(connection, state, deal_rows, game_rows, sign=1)
    three_people = not any(player.is_computer for player in state.starters)
    if game_rows and scores.tab == PEOPLE and three_people and state.options.is_full_game:
        await ratings.rate(connection, state, server.season)


async def load(db: Database, game_id: int) -> Scores:
    async with db.snapshot() as connection:
        return (await read(connection, [game_id]))[game_id]


async def read(connection: AsyncConnection, game_ids: Sequence[int]) -> dict[int, Scores]:
    """Returns the stored scores of each of these games."""
    deals: dict[int, list[Any]] = defaultdict(list)
    games: dict[int, list[Any]] = defaultdict(list)
    for table, kind, by_game in ((deal_results, DealScore, deals), (game_results, GameScore, games)):
        in_order = select(table).where(table.c.game_id.in_(game_ids)).order_by(*table.primary_key)
        for row in (await connection.execute(in_order)).mappings():
            values = {**row, "player": row["seat"], "forfeit": row["forfeit"] and Forfeit(row["forfeit"])}
            by_game[row["game_id"]].append(kind(**{each.name: values[each.name] for each in fields(kind)}))
    return {game_id: Scores(tuple(deals[game_id]), tuple(games[game_id])) for game_id in game_ids}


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
    await _add_to_standings(connection, state, deals.mappings(), games.mappings(), sign=sign)
    return rated


async def _add_to_standings(
    connection: AsyncConnection,
    state: TableState,
    deals: Iterable[_Row],
    games: Iterable[_Row],
    *,
    sign: int,
) -> None:
    lines = [(row, {"deals": 1, "pluses": int(row["plus"])}) for row in deals]
    lines += [(row, {"games": 1, "wins": int(row["won"])}) for row in games]
    sums: dict[tuple[Any, ...], Counter[str]] = defaultdict(Counter)
    for row, tally in lines:
        for month, rules in product(("", row["month"]), ("", state.options.rules)):
            sums[row["seat"], row["season"], month, rules, row["tab"]].update(tally)
    rows = [
        {"guild_id": state.venue.leaderboard_id, "season": season, "month": month, "rules": rules, "tab": tab}
        | {"user_id": player.user_id}
        | {name: sign * tally[name] for name in TALLIES}
        for (seat, season, month, rules, tab), tally in sums.items()
        if tab != NO_TAB and (player := state.everyone[seat]).user_id
    ]
    if rows:
        insert = upsert(connection, standings)
        changes = {name: standings.c[name] + insert.excluded[name] for name in TALLIES}
        await connection.execute(insert.on_conflict_do_update(index_elements=standings.primary_key, set_=changes), rows)
