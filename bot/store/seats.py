"""The people of a game as rows: those who began it, took over a seat, are waiting for one, or are barred from one."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Any

from sqlalchemy import RowMapping, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.engine.deal import SEATS
from bot.model.table import Claim, FormerPlayer, Occupant, Player, TableState, Vote
from bot.store import names
from bot.store.schema import games, seats

HAS_PLAYED = (seats.c.seat < len(SEATS)) | seats.c.first_deal.is_not(None)

# These are stored exactly as the `Player` fields of the same names.
_SAME_NAME_COLUMNS = ("user_id", "away", "misses", "covered_at", "on_break", "had_break")


def differ(before: TableState, after: TableState) -> bool:
    """Whether anything about a game's people has changed, so that its rows must be written again."""
    return any(getattr(before, name) != getattr(after, name) for name in ("players", "former", "claims", "barred"))


def names_at(state: TableState) -> dict[int, str]:
    """Returns, by user id, the name of each person who has a seat, has had one, or is waiting for one."""
    players = (*state.everyone.values(), *(claim.player for claim in state.claims))
    return {player.user_id: player.name for player in players if player.is_person and player.user_id}


async def write(connection: AsyncConnection, state: TableState) -> None:
    """Inserts a row for each of a game's players, former players, claims and bars. It must have no rows yet."""
    rows = []
    for seat, present_player in enumerate(state.players):
        first_deal = 1
        for former in (each for each in state.former if each.seat == seat):
            rows.append(_seated_row(former.player, seat, first_deal) | {"unseated": True})
            first_deal = former.last_deal + 1
        rows.append(_seated_row(present_player, seat, first_deal) | {"unseated": False})
    later_numbers = count(len(SEATS) + len(state.former))  # never 0 to 2, even in a lobby, since those are seats
    rows += [_row(claim.player, next(later_numbers)) | {"took_seat": claim.seat} for claim in state.claims]
    rows += [_row(Player(Occupant.BARRED, user_id), next(later_numbers)) for user_id in state.barred]
    if rows:
        await connection.execute(seats.insert(), [row | {"game_id": state.id} for row in rows])


async def read_rows(connection: AsyncConnection, game_ids: Sequence[int]) -> defaultdict[int, list[RowMapping]]:
    """Returns each game's rows in order, with each person's name."""
    name = names.name_column(games.c.guild_id, seats.c.user_id).label("name")
    query = select(seats, name).join_from(seats, games).where(seats.c.game_id.in_(game_ids)).order_by(seats.c.seat)
    by_game = defaultdict(list)
    for row in (await connection.execute(query)).mappings():
        by_game[row["game_id"]].append(row)
    return by_game


def state_fields(rows: Sequence[RowMapping]) -> dict[str, Any]:
    """Returns the fields of a `TableState` that are about people, from one game's rows in order."""
    players, former, claims, barred = [], [], [], []
    for row in rows:
        seat = row["took_seat"]
        if row["seat"] < len(SEATS):
            players.append(_player(row))
        elif row["first_deal"] is not None:
            former.append(FormerPlayer(players[seat], seat, row["first_deal"] - 1))
            players[seat] = _player(row, newcomer=row["seat"])
        elif row["role"] == Occupant.BARRED:
            barred.append(row["user_id"])
        elif row["user_id"]:  # unless they have been erased
            claims.append(Claim(_player(row), seat))
    return {"players": tuple(players), "former": tuple(former), "claims": tuple(claims), "barred": tuple(barred)}


def _seated_row(player: Player, seat: int, first_deal: int) -> dict[str, Any]:
    """Returns the row of someone who has had a seat, under their player number."""
    if player.newcomer:
        return _row(player, player.newcomer) | {"took_seat": seat, "first_deal": first_deal}
    return _row(player, seat)


def _row(player: Player, number: int) -> dict[str, Any]:
    row = {name: getattr(player, name) for name in (*_SAME_NAME_COLUMNS, "vote")}
    return row | {"seat": number, "role": player.occupant, "unseated": True, "took_seat": None, "first_deal": None}


def _player(row: RowMapping, newcomer: int = 0) -> Player:
    occupant = Occupant(row["role"])
    return Player(
        occupant,
        name=row["name"] if occupant is Occupant.PERSON else "",  # a guest is not named until they join
        vote=row["vote"] and Vote(row["vote"]),
        newcomer=newcomer,
        **{column: row[column] for column in _SAME_NAME_COLUMNS},
    )
