"""Skill ratings, by openskill's Plackett-Luce model, for each season of each server."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from openskill.models import PlackettLuce
from sqlalchemy import Row, Select, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.scores import PEOPLE
from bot.model.table import TableState
from bot.store.database import upsert
from bot.store.schema import game_results, games, rated_seats, seats, skills

_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0


def rating_of(mu: Any, sigma: Any) -> Any:
    """A cautious estimate, scaled so that a newcomer has 1000. Takes numbers or SQL columns."""
    return 1000 + 40 * (mu - 3 * sigma)


def rated_in(guild_id: int | None, season: int) -> Select[*tuple[Any, ...]]:
    def same_seat(table: Any) -> Any:
        return (table.c.game_id == rated_seats.c.game_id) & (table.c.seat == rated_seats.c.seat)

    return (
        select(rated_seats, seats.c.user_id, game_results.c.place, game_results.c.tab, games.c.voided)
        .select_from(rated_seats)
        .join(seats, same_seat(seats))
        .join(game_results, same_seat(game_results))
        .join(games, games.c.id == rated_seats.c.game_id)
        .where(games.c.guild_id == guild_id, game_results.c.season == season)
        .order_by(rated_seats.c.id)
    )


async def rate(connection: AsyncConnection, state: TableState, season: int) -> None:
    """Rates those who began a game that has just finished."""
    began = [player.user_id for player in state.starters]
    found = await connection.execute(
        select(skills.c.user_id, skills.c.mu, skills.c.sigma, skills.c.games).where(
            skills.c.guild_id == state.venue.leaderboard_id, skills.c.season == season, skills.c.user_id.in_(began)
        )
    )
    known = {user_id: Skill(*skill) for user_id, *skill in found}
    rows = [
        {"game_id": state.id, "seat": seat, **known.get(user_id, Skill())._asdict()}
        for seat, user_id in enumerate(began)
    ]
    await connection.execute(rated_seats.insert(), rows)
    current: dict[int, Skill] = {}
    seated = await connection.execute(rated_in(state.venue.leaderboard_id, season).where(games.c.id == state.id))
    play_through(seated.all(), current)
    if current:
        insert = upsert(connection, skills)
        changes = {name: insert.excluded[name] for name in Skill._fields}
        await connection.execute(
            insert.on_conflict_do_update(index_elements=skills.primary_key, set_=changes),
            [
                {"guild_id": state.venue.leaderboard_id, "season": season, "user_id": user_id, **skill._asdict()}
                for user_id, skill in current.items()
            ],
        )


def play_through(rows: Sequence[Row[*tuple[Any, ...]]], current: dict[int, Skill]) -> list[dict[str, Any]]:
    """Brings `current` on to the end of these games, and gives the rows whose skill going in has changed."""
    changed: list[dict[str, Any]] = []
    for _, group in groupby(rows, key=lambda row: row.game_id):
        table = list(group)
        stored = [Skill(row.mu, row.sigma, row.games) for row in table]
        # An erased person has no id to follow from game to game, so each of their seats keeps what it had.
        before = [current.get(row.user_id, skill) for row, skill in zip(table, stored, strict=True)]
        teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in before]
        rated = _MODEL.rate(teams, ranks=[row.place for row in table])
        for row, was, skill, (new,) in zip(table, stored, before, rated, strict=True):
            if skill != was:
                changed.append({"row": row.id, **skill._asdict()})
            if row.user_id:
                counts = row.tab == PEOPLE and not row.voided
                current[row.user_id] = Skill(new.mu, new.sigma, skill.games + 1) if counts else skill
    return changed
