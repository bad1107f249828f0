"""Adds a column that 0014 drops, tells misère's limits from targets, and remembers a shared daily deal."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column(
        "deal_results", sa.Column("wants_tricks", sa.Boolean(), nullable=False, server_default=sa.text("true"))
    )
    op.add_column("daily_attempts", sa.Column("shared", sa.Boolean(), nullable=False, server_default=sa.text("false")))
    op.add_column("standings", sa.Column("likeness", sa.Text(), nullable=False, server_default=""))
    op.create_index("standings_by_likeness", "standings", ["likeness"])
