"""Stores every finished game's outcome, as the screens of releases 1.0.0 and 1.1.0 worked it out. Nothing is recounted.

Those releases stored a result for full games alone. A shorter game now gets one that counts on no leaderboard.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

SEATS = range(3)
GAMES_A_BATCH = 1000
POINTS_BY_PLACE = (4, 2, 0)

Row = sa.Row[Any]

games = sa.table(
    "games",
    *map(sa.column, ("id", "status", "rules", "deal_limit", "hinted", "old_scoring", "guild_id")),
    sa.column("house", sa.JSON()),
    sa.column("fixture", sa.JSON()),
)
game_results = sa.table(
    "game_results",
    *map(sa.column, ("game_id", "seat", "season", "month", "tab", "place", "forfeit", "points", "margin")),
    sa.column("won", sa.Boolean()),
    sa.column("dropped", sa.Boolean()),
)

BETWEEN = "game_id BETWEEN :first AND :last"
# A player who was present when the computers took over a tournament's game answers only for the moves before that.
MOVES_BY_SEAT = """
    SELECT m.game_id, m.seat, count(*) AS choices, sum(CASE WHEN m.maker = 'person' THEN 1 ELSE 0 END) AS own
    FROM moves m JOIN games g ON g.id = m.game_id JOIN seats s ON s.game_id = m.game_id AND s.seat = m.seat
    WHERE m.game_id BETWEEN :first AND :last AND m.maker <> 'automatic'
        AND (g.played_out_from IS NULL OR m.number <= g.played_out_from OR s.away OR s.role <> 'person')
    GROUP BY m.game_id, m.seat
"""


def upgrade() -> None:
    op.add_column("deal_results", sa.Column("forfeit", sa.Text()))
    op.add_column("game_results", sa.Column("forfeit", sa.Text()))
    op.add_column("game_results", sa.Column("points", sa.Integer()))
    op.add_column("game_results", sa.Column("margin", sa.Integer()))
    op.add_column("game_results", sa.Column("dropped", sa.Boolean(), nullable=False, server_default=sa.text("false")))

    uncounted = "SELECT id FROM games WHERE guild_id IS NULL OR day IS NOT NULL OR (hinted AND old_scoring)"
    for table in ("deal_results", "game_results"):
        op.execute(f"UPDATE {table} SET tab = '' WHERE game_id IN ({uncounted})")
    op.execute(
        "UPDATE deal_results"
        " SET forfeit = CASE WHEN game_id IN (SELECT id FROM games WHERE hinted) THEN 'hint' ELSE 'away' END"
        " WHERE NOT plus AND NOT abandoned AND CASE WHEN wants_tricks THEN tricks >= target ELSE tricks <= target END"
    )

    connection, last_id = op.get_bind(), 0
    finished = sa.select(games).where(games.c.status == "finished").order_by(games.c.id).limit(GAMES_A_BATCH)
    while batch := connection.execute(finished.where(games.c.id > last_id)).all():
        _store_outcomes(connection, batch)
        last_id = batch[-1].id
    op.drop_column("games", "old_scoring")


def _store_outcomes(connection: sa.Connection, batch: Sequence[Row]) -> None:
    def by_game(query: str) -> dict[int, list[Row]]:
        found = defaultdict(list)
        for row in connection.execute(sa.text(query), {"first": batch[0].id, "last": batch[-1].id}):
            found[row.game_id].append(row)
        return found

    seats = by_game(f"SELECT * FROM seats WHERE {BETWEEN} ORDER BY game_id, seat")
    deals = by_game(f"SELECT * FROM deal_results WHERE {BETWEEN} ORDER BY game_id, deal")
    stored = by_game(f"SELECT * FROM game_results WHERE {BETWEEN} ORDER BY game_id, seat")
    moves = by_game(MOVES_BY_SEAT)
    rows = []
    for game in batch:
        if len(seats[game.id]) >= len(SEATS) and deals[game.id]:  # a damaged game is left as it is
            outcome = list(_outcome(game, seats[game.id], deals[game.id], moves[game.id]))
            for row in stored[game.id]:
                outcome[row.seat] |= _as_counted(game, row, outcome[row.seat])
            rows += outcome
    if rows:
        connection.execute(game_results.delete().where(game_results.c.game_id.in_({row["game_id"] for row in rows})))
        connection.execute(game_results.insert(), rows)


def _as_counted(game: Row, stored: Row, shown: dict[str, Any]) -> dict[str, Any]:
    """Returns what a full game's stored result says. A hint took the win away there, though the screens showed it."""
    counted = {name: getattr(stored, name) for name in ("season", "month", "tab", "place")}
    if not stored.tab:
        return counted
    lost_to_a_hint = game.hinted and shown["won"] and not stored.won
    return counted | {"won": bool(stored.won)} | ({"forfeit": "hint"} if lost_to_a_hint else {})


def _outcome(game: Row, seats: list[Row], deals: list[Row], moves: list[Row]) -> Iterator[dict[str, Any]]:
    seat_of = {row.seat: row.seat if row.seat in SEATS else row.took_seat for row in seats}
    one_a_seat = {(row.deal, seat_of[row.seat]): row for row in deals}  # a deal could count for two in one seat
    totals, margins = [0, 0, 0], [0, 0, 0]
    for (_, seat), row in one_a_seat.items():
        margin = row.tricks - row.target if row.wants_tricks else row.target - row.tricks
        margins[seat] += margin
        totals[seat] += int(margin >= 0) if game.rules == "auction" else margin

    on_top = [seat for seat in SEATS if totals[seat] == max(totals)]
    if game.rules == "classic" and "goal" not in (game.house or {}):
        on_top = [seat for (_, seat), row in one_a_seat.items() if row.tricks >= 12] or on_top
    if game.deal_limit == 1:
        on_top = []

    forfeits = {row.seat: "away" for row in moves if 3 * (row.choices - row.own) > row.choices}
    forfeits |= {row.took_seat: "seat lost" for row in seats if row.took_after is not None}
    forfeits = {seat: why for seat, why in forfeits.items() if seats[seat].role != "computer"}
    stayed = [seat for seat in SEATS if seat not in forfeits]
    winners = [seat for seat in on_top if seat in stayed]
    if on_top and not winners and not game.old_scoring:  # the win passed on
        winners = [seat for seat in stayed if totals[seat] == max(totals[each] for each in stayed)]

    merit = [(True, seat in winners, totals[seat]) if seat in stayed else (False, False, 0) for seat in SEATS]
    table_merit = {seat: (on_top == [seat], totals[seat], margins[seat]) for seat in stayed}
    came = {row.seat for row in moves if row.own}
    for seat in SEATS:
        result = {"game_id": game.id, "seat": seat, "season": deals[-1].season, "month": deals[-1].month, "tab": ""}
        result |= {"place": 1 + sum(other > merit[seat] for other in merit), "won": seat in winners}
        result |= {"forfeit": forfeits.get(seat), "points": None, "margin": None, "dropped": False}
        if game.fixture:
            result["points"] = _points(table_merit, seat)
            result["margin"] = margins[seat] if seat in stayed else min(margins[seat], 0)
            result["dropped"] = forfeits.get(seat) == "seat lost" or (seat in forfeits and seat not in came)
        yield result


def _points(merit: dict[int, tuple[bool, int, int]], seat: int) -> int:
    """Returns a seat's points at a tournament's table. A tie splits those of the places that it covers."""
    best_first = sorted(merit.values(), reverse=True)
    covered = [points for points, each in zip(POINTS_BY_PLACE, best_first, strict=False) if each == merit.get(seat)]
    return sum(covered) // len(covered) if covered else 0
