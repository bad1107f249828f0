"""Seats change hands only between deals, a hint belongs to its deal, and a shelved game is simply a paused one."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

PAUSE_LIFE = 14 * 24 * 60 * 60
OPEN_GAMES = "SELECT id FROM games WHERE status IN ('lobby', 'playing', 'paused')"
DROPPED = {
    "games": ("hinted", "keeps_computers", "expires_free", "played_out_from"),
    "seats": ("asked", "host", "abandoned", "took_in_deal", "took_after", "claim_due", "erased_in"),
    "fixtures": ("claimed_until",),
}


def upgrade() -> None:
    _merge_shelved_into_paused()
    _convert_seats()
    _keep_removed_players_out()

    op.add_column("games", sa.Column("hinted_deal", sa.Integer(), nullable=False, server_default="0"))
    deals_so_far = "SELECT count(*) FROM moves WHERE game_id = games.id AND move LIKE 'deal %'"
    op.execute(f"UPDATE games SET hinted_deal = ({deals_so_far}) WHERE hinted")

    op.add_column("games", sa.Column("played_out", sa.Boolean(), nullable=False, server_default=sa.text("false")))
    op.execute("UPDATE games SET played_out = true WHERE played_out_from IS NOT NULL")
    op.execute(
        f"UPDATE moves SET maker = 'timeout' WHERE maker = 'computer' AND game_id IN ({OPEN_GAMES} AND played_out)"
        " AND number > (SELECT played_out_from FROM games WHERE id = moves.game_id)"
        " AND seat IN (SELECT seat FROM seats WHERE game_id = moves.game_id AND role = 'person' AND NOT away)"
    )

    for table, columns in DROPPED.items():
        for column in columns:
            op.drop_column(table, column)


def _merge_shelved_into_paused() -> None:
    """Gives every paused game its full time to be resumed, from when the bot last ran."""
    active = sa.text("status IN ('lobby', 'playing')")
    op.drop_index("one_game_a_channel", "games")
    op.create_index(
        "one_game_a_channel", "games", ["channel_id"], unique=True, sqlite_where=active, postgresql_where=active
    )
    last_ran = "coalesce((SELECT alive_at FROM uptime WHERE alive_at > games.changed_at), changed_at)"
    op.execute(
        f"UPDATE games SET status = 'paused', deadline = {last_ran} + {PAUSE_LIFE}"
        " WHERE status IN ('paused', 'shelved')"
    )


def _convert_seats() -> None:
    # A seat always changed hands after the cards were dealt, so the newcomer's own first deal was the next.
    op.add_column("seats", sa.Column("first_deal", sa.Integer()))
    op.execute("UPDATE seats SET first_deal = took_in_deal + 1 WHERE took_after IS NOT NULL")
    # Nobody can wait for the next game, or for a seat that is a computer's, or at a game with one person.
    waiting = "seat >= 3 AND first_deal IS NULL AND role <> 'barred'"
    computers = "SELECT s.seat FROM seats s WHERE s.game_id = seats.game_id AND s.role = 'computer' AND NOT s.unseated"
    op.execute(
        f"DELETE FROM seats WHERE {waiting} AND (took_seat IS NULL OR took_seat IN ({computers})"
        f" OR (SELECT count(*) FROM ({computers}) AS c) = 2 OR game_id NOT IN ({OPEN_GAMES}))"
    )


def _keep_removed_players_out() -> None:
    """Bars each player whom a stand-in replaced, and forgets every bar from a game that is over."""
    op.execute(f"DELETE FROM seats WHERE role = 'barred' AND game_id NOT IN ({OPEN_GAMES})")
    connection = op.get_bind()
    with_stand_ins = f"SELECT game_id FROM seats WHERE role = 'stand-in' AND game_id IN ({OPEN_GAMES})"
    for game_id in set(connection.scalars(sa.text(with_stand_ins))):
        rows = connection.execute(
            sa.text("SELECT * FROM seats WHERE game_id = :id ORDER BY seat"), {"id": game_id}
        ).all()
        in_seat, number = {row.seat: row for row in rows[:3]}, rows[-1].seat
        for row in (each for each in rows if each.first_deal is not None):
            if row.role == "stand-in" and (user_id := in_seat[row.took_seat].user_id):
                number += 1
                bar = (
                    "INSERT INTO seats (game_id, seat, role, user_id, name, away, misses, unseated)"
                    " VALUES (:id, :number, 'barred', :user_id, '', false, 0, true)"
                )
                connection.execute(sa.text(bar), {"id": game_id, "number": number, "user_id": user_id})
            in_seat[row.took_seat] = row
