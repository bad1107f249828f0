"""Reading and writing tournaments. A change is worked out under the tournament's lock, so none is lost or doubled."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product
from typing import Any

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.options import TableOptions
from bot.model.origin import InTournament
from bot.model.refusals import Refusal, Why
from bot.model.scores import PEOPLE
from bot.model.table import TableState
from bot.model.tournament import Ending, Entrant, Fixture, Score, Stage, Tournament
from bot.model.venue import Venue
from bot.model.zones import month_of
from bot.store import names, servers
from bot.store.database import Conflict, Database, upsert
from bot.store.schema import entrants, fixtures, games, standings, tournaments

_PLAIN = ("revision", "organiser_id", "name", "rounds", "starts_at", "weekly", "lean_weeks", "deadline", "language")


async def create(db: Database, tournament: Tournament, now: float, most_open: int) -> int:
    """Refuses if its organiser has `most_open` in that server already. Raises `Conflict` if its channel has one."""
    server_id, c = tournament.venue.server_id, tournaments.c
    assert server_id is not None
    theirs = (c.guild_id == server_id, c.organiser_id == tournament.organiser_id, c.stage != Stage.OVER)
    async with db.writing() as connection:
        await servers.lock(connection, server_id)
        tournament_id = await _insert(connection, tournament, now)
        if (await connection.scalar(select(func.count()).where(*theirs)) or 0) > most_open:
            raise Refusal(Why.ORGANISER_AT_LIMIT, count=most_open)
    return tournament_id


async def load(db: Database, tournament_id: int) -> Tournament | None:
    async with db.snapshot() as connection:
        return await _read(connection, tournament_id)


async def change(
    db: Database,
    guild_id: int,
    tournament_id: int,
    now: float,
    how: Callable[[Tournament], Tournament],
    sequel_of: Callable[[Tournament, str], Tournament | None],
) -> tuple[Tournament, int | None]:
    """One that this ends is credited, and followed by `sequel_of` it in the server's zone, whose id is given too."""
    async with db.writing() as connection:
        server = await servers.lock(connection, guild_id)  # first, as when a game is voided
        before = await _locked(connection, tournament_id)
        if (after := how(before)) == before:
            return before, None
        after = replace(after, revision=before.revision + 1)
        row = _columns(after, now)
        if ends := after.stage is Stage.OVER and before.stage is not Stage.OVER:
            row |= {"season": server.season, "month": month_of(now, server.zone)}
        await connection.execute(tournaments.update().where(tournaments.c.id == tournament_id).values(row))
        await _write_parts(connection, before, after)
        if not ends:
            return after, None
        await _credit(connection, after)
        sequel = sequel_of(after, server.zone)
        return after, await _insert(connection, sequel, now) if sequel else None


async def begin_game(connection: AsyncConnection, state: TableState, origin: InTournament) -> None:
    """Raises `Conflict` if that table has its game already, the tournament is over, or a player has been erased."""
    tournament = await _locked(connection, origin.tournament_id)
    unopened = (_fixture(tournament.id, origin.round, origin.table), fixtures.c.game_id.is_(None))
    opened = await connection.execute(fixtures.update().where(*unopened).values(game_id=state.id))
    if not (opened.rowcount and tournament.stage is Stage.PLAYING and all(map(tournament.number_of, state.user_ids))):
        raise Conflict


async def recount(connection: AsyncConnection, tournament_id: int) -> None:
    """One of its games has been voided or restored. The caller holds the server's lock."""
    await _revise(connection, tournaments.c.id == tournament_id)
    if (tournament := await _locked(connection, tournament_id)).stage is Stage.OVER:
        await _credit(connection, tournament)


async def erase(connection: AsyncConnection, user_id: int) -> None:
    """Their points stay, so that everyone else's place does."""
    theirs, organised = entrants.c.user_id == user_id, tournaments.c.organiser_id == user_id
    await _revise(connection, tournaments.c.id.in_(select(entrants.c.tournament_id).where(theirs)) | organised)
    await connection.execute(tournaments.update().where(organised).values(organiser_id=None))
    await connection.execute(entrants.update().where(theirs).values(user_id=None, signed_up=False))


async def latest(db: Database, channel_id: int | None, *, played: bool = False) -> int | None:
    """With `played`, the latest that is over and has a result."""
    query = select(tournaments.c.id).where(tournaments.c.channel_id == channel_id)
    if played:
        query = query.join(entrants).where(entrants.c.won.is_not(None))
    async with db.reading() as connection:
        found: int | None = await connection.scalar(query.order_by(tournaments.c.id.desc()).limit(1))
    return found


async def unsettled(db: Database) -> list[int]:
    async with db.reading() as connection:
        return list(await connection.scalars(select(tournaments.c.id).where(~tournaments.c.settled)))


def _fixture(tournament_id: int, round_number: int, number: int) -> ColumnElement[bool]:
    c = fixtures.c
    return (c.tournament_id == tournament_id) & (c.round == round_number) & (c.number == number)


async def _revise(connection: AsyncConnection, which: ColumnElement[bool]) -> None:
    await connection.execute(
        tournaments.update().where(which).values(revision=tournaments.c.revision + 1, settled=False)
    )


async def _locked(connection: AsyncConnection, tournament_id: int) -> Tournament:
    await connection.execute(select(tournaments.c.id).where(tournaments.c.id == tournament_id).with_for_update())
    tournament = await _read(connection, tournament_id)
    assert tournament is not None
    return tournament


async def _read(connection: AsyncConnection, tournament_id: int) -> Tournament | None:
    found = await connection.execute(select(tournaments).where(tournaments.c.id == tournament_id))
    if not (row := found.mappings().first()):
        return None
    entrant_name = names.name_column(row["guild_id"], entrants.c.user_id).label("name")
    people = await connection.execute(
        select(entrants, entrant_name).where(entrants.c.tournament_id == tournament_id).order_by(entrants.c.number)
    )
    tables = await connection.execute(
        select(fixtures, games.c.voided)
        .outerjoin(games, games.c.id == fixtures.c.game_id)
        .where(fixtures.c.tournament_id == tournament_id)
        .order_by(fixtures.c.round, fixtures.c.number)
    )
    return Tournament(
        id=tournament_id,
        venue=Venue(row["guild_id"], row["channel_id"]),
        options=TableOptions(row["rules"], row["deal_limit"], house=tuple((row["house"] or {}).items())),
        stage=Stage(row["stage"]),
        ending=row["ending"] and Ending(row["ending"]),
        entrants={each.number: Entrant(each.user_id, each.name, each.signed_up) for each in people},
        fixtures=tuple(map(_fixture_from, tables)),
        **{name: row[name] for name in _PLAIN},
    )


def _fixture_from(row: Any) -> Fixture:
    scores = None if row.scores is None else tuple(Score(*each) for each in row.scores)
    return Fixture(row.round, row.number, tuple(row.entrants), scores, row.game_id, bool(row.voided))


def _columns(tournament: Tournament, now: float) -> dict[str, Any]:
    venue, options = tournament.venue, tournament.options
    return {name: getattr(tournament, name) for name in (*_PLAIN, "stage", "ending")} | {
        "guild_id": venue.server_id,
        "channel_id": venue.channel_id,
        "rules": options.rules,
        "deal_limit": options.deal_limit,
        "house": dict(options.house) or None,
        "changed_at": now,
        "settled": False,
    }


async def _insert(connection: AsyncConnection, tournament: Tournament, now: float) -> int:
    created = await connection.execute(tournaments.insert().returning(tournaments.c.id), _columns(tournament, now))
    tournament = replace(tournament, id=created.scalar_one())
    await _write_parts(connection, replace(tournament, entrants={}), tournament)
    return tournament.id


async def _write_parts(connection: AsyncConnection, before: Tournament, after: Tournament) -> None:
    own = {"tournament_id": after.id}
    if gone := before.entrants.keys() - after.entrants.keys():
        await connection.execute(entrants.delete().filter_by(**own).where(entrants.c.number.in_(gone)))
    people = [
        own | {"number": number, "user_id": entrant.user_id, "signed_up": entrant.signed_up}
        for number, entrant in after.entrants.items()
        if entrant != before.entrants.get(number)
    ]
    tables = [
        own | {name: getattr(fixture, name) for name in ("round", "number", "entrants", "scores")}
        for fixture in after.fixtures
        if fixture not in before.fixtures
    ]
    for table, rows, changing in ((entrants, people, ("user_id", "signed_up")), (fixtures, tables, ("scores",))):
        if rows:
            insert = upsert(connection, table)
            changes = {name: insert.excluded[name] for name in changing}
            await connection.execute(insert.on_conflict_do_update(index_elements=table.primary_key, set_=changes), rows)
    await names.update_members(connection, after.venue.server_id, _names_in(before), _names_in(after))


def _names_in(tournament: Tournament) -> dict[int, str]:
    return {entrant.user_id: entrant.name for entrant in tournament.entrants.values() if entrant.user_id}


async def _credit(connection: AsyncConnection, tournament: Tournament) -> None:
    """Notes who played and who won, and adds to the leaderboard whatever differs from what was noted before."""
    c, winners = entrants.c, tournament.winners
    own = c.tournament_id == tournament.id
    credited = set(await connection.scalars(select(c.number).where(own, c.won)))
    played = c.number.in_([each.entrant for each in tournament.standings])
    await connection.execute(entrants.update().where(own, played).values(won=c.number.in_(winners)))
    ended = select(tournaments.c.season, tournaments.c.month).where(tournaments.c.id == tournament.id)
    season, its_month = (await connection.execute(ended)).one()
    rows = [
        {"guild_id": tournament.venue.server_id, "season": season, "month": month, "rules": rules, "tab": PEOPLE}
        | {"user_id": entrant.user_id}
        | {"deals": 0, "pluses": 0, "games": 0, "wins": 0, "nights": 1 if number in winners else -1}
        for number in sorted(credited.symmetric_difference(winners))
        if (entrant := tournament.entrants[number]).user_id
        for month, rules in product(("", its_month), ("", tournament.options.rules))
    ]
    if rows:
        insert = upsert(connection, standings)
        changes = {"nights": standings.c.nights + insert.excluded.nights}
        await connection.execute(insert.on_conflict_do_update(index_elements=standings.primary_key, set_=changes), rows)
