"""Remembers how often a person has made each kind of decision, so that tips stop."""

from functools import partial
from typing import TYPE_CHECKING

from bot.engine.moves import Kind
from bot.model.table import OVER, Occupant
from bot.store import people
from bot.tables.table import Table

if TYPE_CHECKING:
    from bot.tables.registry import Tables


def note_decisions(tables: "Tables", table: Table) -> None:
    """Once, as a game ends. Until then a snapshot counts that game's own moves."""
    snapshot = table.snapshot
    if snapshot.state.status not in OVER or not snapshot.before or snapshot.before.state.status in OVER:
        return
    # A second announcement of the same ending writes the same figures again.
    for seat in snapshot.state.seats_of(Occupant.PERSON):
        counts = {kind.value: count for kind in Kind if (count := snapshot.decisions_by(seat, kind))}
        if counts != snapshot.preferences_of(seat).decisions:
            tables.tasks.start(partial(people.note_decisions, tables.db, snapshot.state.players[seat].user_id, counts))
