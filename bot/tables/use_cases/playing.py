"""Making a move, and seeing what there is to choose from."""

from bot.engine.cards import Cards
from bot.engine.deal import Seat
from bot.engine.errors import IllegalMove
from bot.engine.moves import Move
from bot.engine.view import View, view_of
from bot.model.origin import Sequel
from bot.model.panel import PanelExtras
from bot.model.preferences import Preferences
from bot.model.refusals import Refusal, Why
from bot.model.table import PauseReason
from bot.model.venue import Caller
from bot.tables.registry import Tables
from bot.tables.rules import events, seating
from bot.tables.table import Table
from bot.tables.use_cases.finding import PanelToShow, seat_for


async def move(tables: Tables, caller: Caller, chosen: Move) -> PanelToShow:
    table, seat = await seat_for(tables, caller, None)
    await table.move(caller.user_id, chosen)
    return PanelToShow(table, seat)


async def move_from_panel(tables: Tables, caller: Caller, game_id: int, move_count: int, chosen: Move) -> PanelToShow:
    """A move that is refused is explained on the panel."""
    table, seat = await _at_the_table(tables, caller, game_id)
    try:
        await table.move(caller.user_id, chosen, move_count)
    except (Refusal, IllegalMove) as refusal:
        return PanelToShow(table, seat, move_count, PanelExtras(refusal.with_traceback(None)))
    return PanelToShow(table, seat, move_count)


async def pick(tables: Tables, caller: Caller, game_id: int, move_count: int, cards: Cards) -> PanelToShow:
    """Nothing is played until the choice is confirmed."""
    table, seat = await _at_the_table(tables, caller, game_id)
    stale = move_count != table.game.move_count
    extras = PanelExtras(Refusal(Why.STALE_CHOICE)) if stale else PanelExtras(picked=cards)
    return PanelToShow(table, seat, move_count, extras)


async def hand(tables: Tables, caller: Caller, game_id: int | None) -> PanelToShow:
    table, seat = await _at_the_table(tables, caller, game_id)
    if table.state.origin.sequel is not Sequel.RANKING:  # which a finished game's panel shows
        seating.require_under_way(table.state)
    return PanelToShow(table, seat)


async def own_view(tables: Tables, caller: Caller) -> tuple[View, Preferences]:
    table, seat = await seat_for(tables, caller, None)
    seating.require_under_way(table.state)
    if not table.game.move_count:
        raise Refusal(Why.DEALING)
    return view_of(table.game, seat), table.snapshot.preferences_of(seat)


async def _at_the_table(tables: Tables, caller: Caller, game_id: int | None) -> tuple[Table, Seat]:
    """A player's tap is all that a group's game was waiting for."""
    table, seat = await seat_for(tables, caller, game_id)
    if table.state.pause is PauseReason.UNREACHABLE and caller.venue == table.state.venue:
        await table.change(events.GroupReached())
    return table, seat
