"""Adds what an erasure leaves to do, drops the likeness of names, and fills in what release 1.0.0 left blank."""

from typing import Any

import regex
import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

# A name made only of these shows as nothing: invisible characters, accents, and the bot's own symbols.
BLANK = regex.compile(
    r"[\s\p{M}\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}\p{Co}\p{Cs}\p{Noncharacter_Code_Point}"
    r"\u2800\ufffc\U00013441\U00013442\U00016fe4\U0001d159🤖♠-♧🔴-🔹🟠-🟫🛑]*"
)

screens = sa.table("screens", sa.column("game_id"), sa.column("posts", sa.JSON()))


def upgrade() -> None:
    op.create_table(
        "daily_blocks",
        sa.Column("guild_id", sa.BigInteger(), primary_key=True),
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("closes_at", sa.Double(), primary_key=True),
    )
    op.create_table("threads_to_rename", sa.Column("thread_id", sa.BigInteger(), primary_key=True, autoincrement=False))
    op.execute(
        "INSERT INTO threads_to_rename SELECT DISTINCT channel_id FROM games"
        " WHERE (own_thread OR fixture IS NOT NULL) AND parent_id IS NOT NULL"
        " AND (status = 'cancelled' OR id IN (SELECT game_id FROM seats WHERE role = 'erased'))"
    )
    op.drop_index("standings_by_likeness", "standings")
    op.drop_column("standings", "likeness")
    op.execute("UPDATE games SET carried = '[0, 0, 0, 0]' WHERE carried IS NULL")
    _name_the_unnamed()
    _update_stored_messages()


def _name_the_unnamed() -> None:
    """Their next command or tap replaces this with their username."""
    connection = op.get_bind()
    for table, people in (("seats", "role = 'person'"), ("standings", "true")):
        names = connection.scalars(sa.text(f"SELECT DISTINCT name FROM {table} WHERE {people}")).all()
        if blank := [{"name": name} for name in names if BLANK.fullmatch(name)]:
            fill = f"UPDATE {table} SET name = 'Unnamed player' WHERE {people} AND name = :name"
            connection.execute(sa.text(fill), blank)


def _update_stored_messages() -> None:
    connection = op.get_bind()
    for game_id, posts in connection.execute(sa.select(screens)).all():
        kept = [{"newcomer": 0} | post for post in posts if _is_still_used(post)]
        if kept != posts:
            connection.execute(screens.update().where(screens.c.game_id == game_id).values(posts=kept))


def _is_still_used(post: dict[str, Any]) -> bool:
    """A claim has no message of its own now, and one of 1.0.0's alerts cannot be edited into plain text."""
    is_old_alert = post["spot"] == "alert" and "newcomer" not in post
    return post["spot"] != "claim" and not is_old_alert
