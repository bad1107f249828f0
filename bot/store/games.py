"""Reading and writing games. Every write is conditional, so an out-of-date copy cannot fork one."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, replace
from typing import Any

from sqlalchemy import ColumnElement, RowMapping, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.levels import Level
from bot.model.options import Pace, TableOptions
from bot.model.origin import Casual, Daily, InTournament, Origin
from bot.model.scores import Scores
from bot.model.table import (
    ACTIVE,
    OPEN,
    CarriedTotals,
    LobbyStage,
    MoveAuthor,
    MovedBy,
    Occupant,
    PauseReason,
    Status,
    TableState,
)
from bot.model.venue import Venue
from bot.store import daily, names, rerating, results, threads, tournaments
from bot.store import seats as seat_rows
from bot.store.database import Conflict, Database
from bot.store.schema import games, moves, seats
from bot.store.sqlite import PlainWriter

# These are stored exactly as the `TableState` fields of the same names.
_SAME_NAME_COLUMNS = (
    *("revision", "first_dealer", "opened_at", "changed_at", "deadline", "follows", "followed"),
    *("hinted_deal", "voided", "last_deal", "finish_by", "played_out", "language", "starts_at"),
)
_CHANGED_BY_EVERY_MOVE = {"revision", "changed_at", "deadline"}
_UPDATE_IF_UNCHANGED = games.update().where(
    games.c.id == bindparam("game"), games.c.revision == bindparam("expected_revision")
)
_INSERT_MOVE = moves.insert()

_Row = dict[str, Any]


@dataclass(frozen=True, slots=True)
class StoredMove:
    number: int
    text: str
    author: MoveAuthor


@dataclass(frozen=True, slots=True)
class GameInSeries:
    id: int
    deal_limit: int | None
    carried_deals: int


async def create(db: Database, state: TableState) -> TableState:
    """Stores a new game, and returns its state with its id.

    Raises `Conflict` if the channel is taken, or this rematch, daily attempt or tournament table already exists.
    """
    async with db.writing() as connection:
        created = await connection.execute(games.insert().returning(games.c.id), {**_columns(state), "settled": False})
        state = replace(state, id=created.scalar_one())
        await seat_rows.write(connection, state)
        if isinstance(state.origin, Daily):
            await daily.begin_attempt(connection, state)
        if isinstance(state.origin, InTournament):  # its players' names were stored when they signed up
            await tournaments.begin_game(connection, state, state.origin)
        else:
            await names.update_members(connection, state.venue.leaderboard_id, {}, seat_rows.names_at(state))
    return state


async def save(
    db: Database,
    before: TableState,
    after: TableState,
    made: Sequence[StoredMove] = (),
    scores: Scores | None = None,
) -> None:
    """Stores a change, its moves and the results that they complete, in one transaction.

    Raises `Conflict` if the game has been written to since `before`.
    """
    changes = _changed_columns(before, after)
    condition = {"game": before.id, "expected_revision": before.revision}
    move_rows = [_move_row(after, move) for move in made]
    seats_changed = seat_rows.differ(before, after)
    new_scores = scores if scores and scores.deals else None

    only_moves = move_rows and not new_scores and not seats_changed and changes.keys() <= _CHANGED_BY_EVERY_MOVE
    if db.file and only_moves:
        # SQLite has one writer, and a commit for each card would cap the bot near 200 tables.
        update = condition | {name: getattr(after, name) for name in _CHANGED_BY_EVERY_MOVE}
        with suppress(Conflict):  # nothing was written, and the conflict may be another table's
            await db.write_together(db.writing_plainly, _write_moves_together, (update, move_rows))
            return

    leaderboard_id = after.venue.leaderboard_id
    must_rerate = False
    async with db.writing() as connection:
        if not (await connection.execute(_UPDATE_IF_UNCHANGED, condition | changes)).rowcount:
            raise Conflict
        if move_rows:
            await connection.execute(_INSERT_MOVE, move_rows)
        if seats_changed:
            await connection.execute(seats.delete().where(seats.c.game_id == after.id))
            await seat_rows.write(connection, after)
        if len(after.seats_of(Occupant.ERASED)) > len(before.seats_of(Occupant.ERASED)):
            await threads.mark_outdated(connection, [after.id])
        if after.counts != before.counts:
            must_rerate = await results.recount(connection, after)
        if new_scores:
            await results.record(connection, after, new_scores)
        if seats_changed:
            await names.update_members(
                connection, leaderboard_id, seat_rows.names_at(before), seat_rows.names_at(after)
            )
    if must_rerate:
        await rerating.finish(db, leaderboard_id)


def _changed_columns(before: TableState, after: TableState) -> _Row:
    old = _columns(before)
    changes = {name: value for name, value in _columns(after).items() if value != old[name]}
    if before.status not in ACTIVE:  # a game at rest may have been marked as fully drawn
        changes["settled"] = False
    return changes


def _move_row(state: TableState, move: StoredMove) -> _Row:
    return {
        "game_id": state.id,
        "number": move.number,
        "move": move.text,
        "seat": move.author.seat,
        "maker": move.author.by,
        "made_at": state.changed_at,
    }


async def _write_moves_together(writer: PlainWriter, batch: list[tuple[_Row, list[_Row]]]) -> None:
    """Updates several games' rows and inserts their moves. Raises `Conflict` if any is not at its expected revision.

    This is the one write that every card needs, so it is in SQLite's own SQL.
    """

    def write(sqlite: sqlite3.Connection) -> None:
        updated = sqlite.executemany(
            "UPDATE games SET revision = :revision, changed_at = :changed_at, deadline = :deadline "
            "WHERE id = :game AND revision = :expected_revision",
            [update for update, _ in batch],
        )
        if updated.rowcount != len(batch):
            raise Conflict
        sqlite.executemany(
            "INSERT INTO moves (game_id, number, move, seat, maker, made_at) "
            "VALUES (:game_id, :number, :move, :seat, :maker, :made_at)",
            [row for _, move_rows in batch for row in move_rows],
        )

    await writer.run(write)


async def load(db: Database, game_id: int) -> tuple[TableState, list[StoredMove]] | None:
    """Returns a game's state and moves, or None if there is no such game. Raises `ValueError` for a damaged row."""
    async with db.snapshot() as connection:
        found = await read_states(connection, [game_id])
        rows = await connection.execute(
            select(moves.c.number, moves.c.move, moves.c.seat, moves.c.maker)
            .where(moves.c.game_id == game_id)
            .order_by(moves.c.number)
        )
    stored = [StoredMove(number, text, MoveAuthor(seat, MovedBy(maker))) for number, text, seat, maker in rows]
    return (found[0], stored) if found else None


async def load_states(db: Database, game_ids: Sequence[int]) -> list[TableState]:
    async with db.snapshot() as connection:
        return await read_states(connection, game_ids)


async def read_states(connection: AsyncConnection, game_ids: Sequence[int]) -> list[TableState]:
    """Returns the states of those of these games that exist, newest first."""
    rows = await connection.execute(select(games).where(games.c.id.in_(game_ids)).order_by(games.c.id.desc()))
    by_game = await seat_rows.read_rows(connection, game_ids)
    return [_state(row, by_game[row["id"]]) for row in rows.mappings()]


def _columns(state: TableState) -> _Row:
    venue, options = state.venue, state.options
    return {name: getattr(state, name) for name in (*_SAME_NAME_COLUMNS, "status", "pause", "lobby_stage")} | {
        "guild_id": venue.leaderboard_id,
        "in_group": venue.in_group,
        "channel_id": venue.channel_id,
        "parent_id": venue.parent_id,
        "own_thread": venue.own_thread,
        "carried": [state.carried.deals, *state.carried.totals],
        "day": state.origin.preset_deal,
        "fixture": astuple(state.origin) if isinstance(state.origin, InTournament) else None,
        "closes_at": state.origin.face_down_until or None,
        "rules": options.rules,
        "deal_limit": options.deal_limit,
        "pace": options.pace,
        "level": options.level,
        "house": dict(options.house) or None,
    }


def _venue(row: RowMapping) -> Venue:
    if row["in_group"]:
        return Venue(None, row["channel_id"], group_id=row["guild_id"])
    thread = {name: row[name] for name in ("parent_id", "own_thread")}
    return Venue(row["guild_id"], row["channel_id"], private=row["guild_id"] is None, **thread)


def _origin(row: RowMapping) -> Origin:
    if row["fixture"]:
        return InTournament(*row["fixture"])
    return Daily(row["day"], row["closes_at"]) if row["day"] else Casual()


def _state(row: RowMapping, seated: list[RowMapping]) -> TableState:
    house = tuple(dict(row["house"] or {}).items())
    return TableState(
        id=row["id"],
        venue=_venue(row),
        origin=_origin(row),
        options=TableOptions(row["rules"], row["deal_limit"], Pace(row["pace"]), Level(row["level"]), house),
        status=Status(row["status"]),
        pause=row["pause"] and PauseReason(row["pause"]),
        lobby_stage=LobbyStage(row["lobby_stage"]),
        carried=CarriedTotals(row["carried"][0], tuple(row["carried"][1:])),
        **seat_rows.state_fields(seated),
        **{name: row[name] for name in _SAME_NAME_COLUMNS},
    )


async def _ids_where(db: Database, *conditions: ColumnElement[bool]) -> list[int]:
    """Returns the ids of the games that meet every condition, the most recently changed first."""
    async with db.reading() as connection:
        return list(await connection.scalars(select(games.c.id).where(*conditions).order_by(games.c.changed_at.desc())))


async def revision_of(db: Database, game_id: int) -> int | None:
    async with db.reading() as connection:
        revision: int | None = await connection.scalar(select(games.c.revision).where(games.c.id == game_id))
    return revision


async def in_channel(db: Database, channel_id: int) -> int | None:
    """Returns the channel's lobby or running game, or else the game that was last paused there."""
    query = select(games.c.id).where(games.c.channel_id == channel_id, games.c.status.in_(OPEN))
    async with db.reading() as connection:
        game_id: int | None = await connection.scalar(
            query.order_by(games.c.status == Status.PAUSED, games.c.changed_at.desc()).limit(1)
        )
    return game_id


async def series_of(db: Database, game_id: int) -> list[GameInSeries]:
    """Returns a game with all those that `Rematch` and `One more deal` have linked to it, oldest first."""
    link = select(games.c.id, games.c.follows)
    earlier = link.where(games.c.id == game_id).cte("earlier", recursive=True)
    earlier = earlier.union_all(link.join(earlier, games.c.id == earlier.c.follows))
    later = link.where(games.c.follows == game_id).cte("later", recursive=True)
    later = later.union_all(link.join(later, games.c.follows == later.c.id))
    linked = games.c.id.in_(select(earlier.c.id).union_all(select(later.c.id)))
    async with db.reading() as connection:
        rows = await connection.execute(
            select(games.c.id, games.c.deal_limit, games.c.carried).where(linked).order_by(games.c.id)
        )
    return [GameInSeries(row.id, row.deal_limit, carried_deals=row.carried[0]) for row in rows]


async def in_guild(db: Database, guild_id: int, statuses: Sequence[Status] = ACTIVE) -> list[int]:
    """Returns a server's games with one of these statuses: by default, its lobbies and running games."""
    return await _ids_where(db, games.c.guild_id == guild_id, games.c.status.in_(statuses))


async def lobbies_in_threads(db: Database, guild_id: int | None, channel_id: int | None) -> list[int]:
    """Returns the lobbies in the threads of one channel."""
    under_channel = (games.c.guild_id == (guild_id or 0), games.c.parent_id == (channel_id or 0))
    return await _ids_where(db, games.c.status == Status.LOBBY, *under_channel)


async def of_user(db: Database, user_id: int, statuses: Sequence[Status]) -> list[int]:
    """Returns the games with one of these statuses in which a person has a seat, the most recently changed first."""
    theirs = select(seats.c.game_id).where(seats.c.user_id == user_id, ~seats.c.unseated)
    return await _ids_where(db, games.c.id.in_(theirs), games.c.status.in_(statuses))


async def unsettled(db: Database) -> list[int]:
    """Returns the games that a restart must load: those that are active, and those whose screens may be stale."""
    return await _ids_where(db, ~games.c.settled)


async def expired_pauses(db: Database, now: float) -> list[int]:
    """Returns the paused games whose time to be resumed has run out."""
    return await _ids_where(db, games.c.status == Status.PAUSED, games.c.deadline <= now)


async def count_active(db: Database, guild_id: int | None) -> tuple[int, int]:
    """Counts lobbies and running games: first those in one server's channels, and then all of them."""
    here = func.count().filter(games.c.guild_id == (guild_id or 0), games.c.day.is_(None))
    async with db.reading() as connection:
        found = await connection.execute(select(here, func.count()).where(games.c.status.in_(ACTIVE)))
    in_server, in_all = found.one()
    return in_server, in_all


async def count_seats(db: Database, user_id: int) -> int:
    """Counts a person's seats in lobbies and running games.

    A daily deal is left out because it takes no table, and an invitation because it is not the guest's doing.
    """
    theirs = (
        seats.c.user_id == user_id,
        seats.c.role == Occupant.PERSON,
        ~seats.c.unseated,
        games.c.status.in_(ACTIVE),
        games.c.day.is_(None),
    )
    async with db.reading() as connection:
        return await connection.scalar(select(func.count()).select_from(seats.join(games)).where(*theirs)) or 0


async def set_aside(db: Database, game_id: int, revision: int | None) -> None:
    """Frees the channel of a game that could not be read at `revision`, unless it has changed. Its rows stay."""
    async with db.writing() as connection:
        changes = {"status": Status.SET_ASIDE, "settled": True, "revision": games.c.revision + 1}
        await connection.execute(
            games.update().where(games.c.id == game_id, games.c.revision == revision).values(changes)
        )
