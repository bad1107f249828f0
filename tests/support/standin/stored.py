"""Reads games straight from a bot's database, to hold against what its players were told."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sqlalchemy import Row, Table, select

from bot.engine.game import Game
from bot.engine.records import Record, replay
from bot.store import schema
from bot.store.database import Database
from tests.support.standin.party import Acknowledged


@dataclass(frozen=True)
class StoredGame:
    row: Row[Any]
    seats: list[Row[Any]]
    moves: list[Row[Any]]

    @property
    def newcomers(self) -> list[Row[Any]]:
        """The rows of those who took over a seat, in order."""
        return [row for row in self.seats if row.first_deal is not None]

    @cached_property
    def deals(self) -> list[list[Row[Any]]]:
        """The moves of each deal."""
        deals = []
        for move in self.moves:
            if move.move.startswith("deal "):
                deals.append([])
            deals[-1].append(move)
        return deals

    def dealt_to(self, seat: int, deal: int) -> Row[Any]:
        """The row of whoever was dealt that deal in that seat."""
        since = [row for row in self.newcomers if row.took_seat == seat and row.first_deal <= deal]
        return since[-1] if since else self.seats[seat]

    def maker_of(self, move: Row[Any]) -> Row[Any]:
        """The row of whoever was dealt the hand from which that move was made."""
        return self.dealt_to(move.seat, sum(deal[0].number <= move.number for deal in self.deals))

    def replayed(self) -> Game:
        """Raises `ValueError` if a move is missing or illegal."""
        if [move.number for move in self.moves] != list(range(1, len(self.moves) + 1)):
            raise ValueError("Its moves are not numbered in a row.")
        row, moves = self.row, [move.move for move in self.moves]
        terms = {"rules": row.rules, "house": row.house or {}, "deal_limit": row.deal_limit}
        return replay(Record(format=2, **terms, first_dealer=row.first_dealer, moves=moves))


async def rows_of(url: str, table: Table) -> list[Row[Any]]:
    db = Database(url)
    try:
        async with db.reading() as connection:
            return list(await connection.execute(select(table).order_by(*table.primary_key)))
    finally:
        await db.close()


async def stored_games(url: str) -> dict[int, StoredGame]:
    seats, moves = defaultdict(list), defaultdict(list)
    for table, by_game in ((schema.seats, seats), (schema.moves, moves)):
        for row in await rows_of(url, table):
            by_game[row.game_id].append(row)
    return {row.id: StoredGame(row, seats[row.id], moves[row.id]) for row in await rows_of(url, schema.games)}


def lost(acknowledged: Iterable[Acknowledged], games: dict[int, StoredGame]) -> list[Acknowledged]:
    """The acknowledged moves that the database does not hold as made by a person."""
    kept = {(m.game_id, m.number, m.move) for game in games.values() for m in game.moves if m.maker == "person"}
    return [move for move in acknowledged if move not in kept]
