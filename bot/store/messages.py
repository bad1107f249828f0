"""Which messages show a game or a tournament, and what they last showed, so that a restart redraws only stale ones."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from sqlalchemy import bindparam, inspect, select

from bot.store.database import Conflict, Database, upsert
from bot.store.schema import games, screens, tournament_screens, tournaments

_Rows = list[dict[str, Any]]


async def load(db: Database, game_id: int) -> _Rows:
    """Returns what was last saved about each of a game's messages."""
    async with db.reading() as connection:
        return await connection.scalar(select(screens.c.posts).where(screens.c.game_id == game_id)) or []


async def save(db: Database, posts: Mapping[int, _Rows], settled: Mapping[int, int]) -> None:
    """Stores the messages of several games, and marks those games that a restart need not load.

    `settled` gives, for each game at rest, the revision that its screens show. A game that has changed since
    is not marked. One that has been erased with its server is left out.
    """
    still_stored = select(games.c.id).where(games.c.id.in_(posts)).order_by(games.c.id)
    async with db.writing() as connection:
        game_ids = await connection.scalars(still_stored.with_for_update(read=True, key_share=True))
        if rows := [{"game_id": game_id, "posts": posts[game_id]} for game_id in game_ids]:
            insert = upsert(connection, screens)
            changes = {"posts": insert.excluded.posts}
            await connection.execute(
                insert.on_conflict_do_update(index_elements=screens.primary_key, set_=changes), rows
            )
        if settled:
            unchanged = (games.c.id == bindparam("game"), games.c.revision == bindparam("shown"))
            await connection.execute(
                games.update().where(*unchanged).values(settled=True),
                [{"game": game_id, "shown": settled[game_id]} for game_id in sorted(settled)],
            )


async def of_tournament(db: Database, tournament_id: int) -> dict[str, tuple[int, str | None]]:
    """Returns, by kind, the id of each of a tournament's messages and the fingerprint of what it shows."""
    c = tournament_screens.c
    async with db.reading() as connection:
        rows = await connection.execute(select(c.kind, c.message_id, c.shown).where(c.tournament_id == tournament_id))
    return {kind: (message_id, shown) for kind, message_id, shown in rows}


async def save_for_tournament(db: Database, tournament_id: int, kind: str, message_id: int, shown: str | None) -> None:
    """Stores one of a tournament's messages. An older message never replaces a newer, whichever is saved first."""
    row = {"message_id": message_id, "shown": shown}
    with suppress(Conflict):  # it has been erased with its server
        async with db.writing() as connection:
            insert = upsert(connection, tournament_screens).values(tournament_id=tournament_id, kind=kind, **row)
            not_older = tournament_screens.c.message_id <= message_id
            await connection.execute(
                insert.on_conflict_do_update(index_elements=tournament_screens.primary_key, set_=row, where=not_older)
            )


async def settle_tournament(db: Database, tournament_id: int, revision: int) -> None:
    """Marks a tournament as one that a restart need not load, unless it has changed since `revision`."""
    unchanged = (tournaments.c.id == tournament_id, tournaments.c.revision == revision, ~tournaments.c.settled)
    async with db.writing() as connection:
        await connection.execute(tournaments.update().where(*unchanged).values(settled=True))


async def mark_stale(db: Database) -> None:
    """Forgets what the messages of open games and tournaments show, so that each is redrawn when it is loaded.

    After a restore they show later moves than the database has. It works on any release's schema.
    """
    of_open_games = select(screens).where(screens.c.game_id.in_(select(games.c.id).where(~games.c.settled)))
    c = tournament_screens.c
    of_open_tournaments = c.tournament_id.in_(select(tournaments.c.id).where(~tournaments.c.settled))
    async with db.writing() as connection:
        if await connection.run_sync(lambda sync: inspect(sync).has_table(tournament_screens.name)):
            # An empty one stands for a message that was deleted.
            not_deleted = tournament_screens.update().where(of_open_tournaments, c.shown != "")
            await connection.execute(not_deleted.values(shown=None))
        stale = [
            {"game": game_id, "posts": [post | {"shown": None} for post in posts]}
            for game_id, posts in await connection.execute(of_open_games)
        ]
        if stale:
            await connection.execute(screens.update().where(screens.c.game_id == bindparam("game")), stale)
