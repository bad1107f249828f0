"""Tournaments."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

OPEN = sa.text("stage <> 'over'")


def _tournament_id() -> sa.Column[int]:
    return sa.Column("tournament_id", sa.Integer(), sa.ForeignKey("tournaments.id"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("organiser_id", sa.BigInteger()),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("deal_limit", sa.Integer()),
        sa.Column("house", sa.JSON(none_as_null=True)),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.Column("starts_at", sa.Double()),
        sa.Column("weekly", sa.Boolean(), nullable=False),
        sa.Column("lean_weeks", sa.Integer(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("ending", sa.Text()),
        sa.Column("deadline", sa.Double()),
        sa.Column("changed_at", sa.Double(), nullable=False),
        sa.Column("season", sa.Integer()),
        sa.Column("month", sa.Text()),
        sa.Column("settled", sa.Boolean(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "one_tournament_a_channel", "tournaments", ["channel_id"], unique=True, sqlite_where=OPEN, postgresql_where=OPEN
    )
    op.create_index("tournaments_by_channel", "tournaments", ["channel_id", "id"])
    op.create_index("tournaments_unsettled", "tournaments", ["settled"])
    op.create_table(
        "entrants",
        _tournament_id(),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("user_id", sa.BigInteger()),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("signed_up", sa.Boolean(), nullable=False),
        sa.Column("won", sa.Boolean()),
    )
    op.create_index("entrants_by_user", "entrants", ["user_id"])
    op.create_table(
        "fixtures",
        _tournament_id(),
        sa.Column("round", sa.Integer(), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("entrants", sa.JSON(), nullable=False),
        sa.Column("scores", sa.JSON(none_as_null=True)),
        sa.Column("game_id", sa.Integer(), sa.ForeignKey("games.id")),
        sa.Column("claimed_until", sa.Double(), nullable=False, server_default="0"),
    )
    op.create_table(
        "tournament_screens",
        _tournament_id(),
        sa.Column("kind", sa.Text(), primary_key=True),
        sa.Column("message_id", sa.BigInteger(), nullable=False),
        sa.Column("shown", sa.Text()),
    )
    op.add_column("games", sa.Column("fixture", sa.JSON(none_as_null=True)))
    op.add_column("games", sa.Column("finish_by", sa.Double()))
    op.add_column("games", sa.Column("played_out_from", sa.Integer()))
    op.add_column("servers", sa.Column("organisers", sa.Text()))
    op.add_column("standings", sa.Column("nights", sa.Integer(), nullable=False, server_default="0"))
