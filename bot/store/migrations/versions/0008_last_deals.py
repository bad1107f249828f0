"""A game's agreed last deal, the deal in which a player was erased, and games put aside while that cost nothing."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    for name in ("last_deal", "expires_free"):
        op.add_column("games", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.text("false")))
    op.add_column("seats", sa.Column("erased_in", sa.Integer()))
    op.execute("UPDATE games SET expires_free = true WHERE status IN ('paused', 'shelved')")
    op.execute("UPDATE seats SET erased_in = 0 WHERE role = 'erased'")
