"""Games in group DMs."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("games", sa.Column("in_group", sa.Boolean(), nullable=False, server_default=sa.text("false")))
