"""Keeps one name for each person on each leaderboard, in place of a copy in every seat, standing and entry."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

# A rename reached seats first, and a standing only ever copied its name from one of the others. So the newest name is
# that of the latest seat, or failing that of the latest entry, or failing that of the latest standing.
FILL = """
INSERT INTO display_names (user_id, guild_id, name)
SELECT user_id, guild_id, name FROM (
    SELECT user_id, guild_id, name,
        row_number() OVER (PARTITION BY user_id, guild_id ORDER BY source, latest DESC, month DESC) AS place
    FROM (
        SELECT s.user_id, coalesce(g.guild_id, 0) AS guild_id, s.name, 1 AS source, g.id AS latest, '' AS month
        FROM seats s JOIN games g ON g.id = s.game_id WHERE s.role = 'person'
        UNION ALL
        SELECT e.user_id, t.guild_id, e.name, 2, t.id, '' FROM entrants e JOIN tournaments t ON t.id = e.tournament_id
        UNION ALL
        SELECT user_id, guild_id, name, 3, season, month FROM standings
    ) AS copies
    WHERE user_id IS NOT NULL
) AS ranked
WHERE place = 1
"""


def upgrade() -> None:
    op.create_table(
        "display_names",
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("guild_id", sa.BigInteger(), primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.execute(FILL)
    for table in ("seats", "entrants", "standings"):
        op.drop_column(table, "name")
