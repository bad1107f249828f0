"""Seats that change hands, breaks, threads, abandoned deals, hidden players and time zones."""

from datetime import UTC, datetime, timedelta

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

FLAGS = {
    "games": ("own_thread", "keeps_computers", "old_scoring"),
    "seats": ("host", "on_break", "had_break", "abandoned", "unseated"),
    "deal_results": ("abandoned",),
}


def upgrade() -> None:
    for table, names in FLAGS.items():
        for name in names:
            op.add_column(table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.text("false")))
    op.add_column("games", sa.Column("parent_id", sa.BigInteger()))
    op.add_column("seats", sa.Column("asked", sa.Integer(), nullable=False, server_default="0"))
    for name in ("took_seat", "took_in_deal", "took_after"):
        op.add_column("seats", sa.Column(name, sa.Integer()))
    op.add_column("seats", sa.Column("claim_due", sa.Double()))
    op.add_column("servers", sa.Column("zone", sa.Text()))
    op.create_table(
        "hidden_players",
        sa.Column("guild_id", sa.BigInteger(), primary_key=True),
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
    )
    op.execute("UPDATE games SET old_scoring = true WHERE hinted OR status IN ('finished', 'ended')")

    connection = op.get_bind()
    for table in ("games", "daily_deals"):
        op.add_column(table, sa.Column("closes_at", sa.Double()))
    if days := list(connection.scalars(sa.text("SELECT DISTINCT day FROM daily_deals"))):
        midnights = {day: datetime.fromisoformat(day).replace(tzinfo=UTC) + timedelta(days=1) for day in days}
        rows = [{"day": day, "time": midnight.timestamp()} for day, midnight in midnights.items()]
        connection.execute(sa.text("UPDATE daily_deals SET closes_at = :time WHERE day = :day"), rows)
        own = "SELECT closes_at FROM daily_deals d WHERE d.guild_id = games.guild_id AND d.day = games.day"
        op.execute(f"UPDATE games SET closes_at = ({own}) WHERE day IS NOT NULL")
