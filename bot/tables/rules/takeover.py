"""Seats that change hands once a game has begun. Each change returns the new state, or refuses."""

from dataclasses import replace

from bot.engine.deal import SEATS, Seat
from bot.model.refusals import Refusal, Why
from bot.model.table import Claim, FormerPlayer, Occupant, Player, Status, TableState
from bot.model.venue import Caller
from bot.tables.rules import lobby, seating


def claim_seat(state: TableState, caller: Caller, deal: int) -> TableState:
    """Keeps a seat that has been left to the computer for the caller, who sits down when this deal is over."""
    seating.require_under_way(state)
    if caller.user_id in state.user_ids:
        raise Refusal(Why.ALREADY_SEATED)
    if not state.origin.allows_newcomers:
        raise Refusal(Why.NO_NEWCOMERS)
    lobby.require_not_barred(state, caller.user_id)
    if state.has_played(caller.user_id):
        raise Refusal(Why.SEAT_LOST)
    if state.claim_of(caller.user_id):
        return state
    offered = state.seats_on_offer(deal)
    if not offered:
        raise Refusal(Why.TABLE_FULL)
    claim = Claim(Player(Occupant.PERSON, caller.user_id, caller.name), offered[0])
    return replace(state, claims=(*state.claims, claim))


def seat_newcomers(state: TableState, finished_deal: int) -> TableState:
    """Gives each newcomer the seat that they asked for, between two deals."""
    for claim in state.claims:
        state = _replace_player(state, claim.seat, claim.player, finished_deal)
    return replace(state, claims=())


def unseat(state: TableState, user_id: int, deal: int) -> TableState:
    """Takes someone out of a lobby or a game for good. The computer plays their seat until a newcomer asks for it."""
    barred = replace(state, barred=(*state.barred, user_id))
    if state.claim_of(user_id):
        return barred.without_claim(user_id)
    seat = state.seat_of(user_id)
    if seat is None:
        raise Refusal(Why.THEY_HAVE_NO_SEAT)
    if state.status is Status.LOBBY:
        return lobby.leave(barred, user_id)
    seating.require_under_way(state)
    if not deal:
        raise Refusal(Why.DEALING)
    return seating.after_player_left(_replace_player(barred, seat, Player(Occupant.STAND_IN), deal))


def _replace_player(state: TableState, seat: Seat, newcomer: Player, last_deal: int) -> TableState:
    """Puts a newcomer in a seat, and records its holder as a former player whose last deal was `last_deal`."""
    former = FormerPlayer(replace(state.players[seat], vote=None, on_break=False), seat, last_deal)
    newcomer = replace(newcomer, newcomer=len(SEATS) + len(state.former))
    players = tuple(newcomer if each == seat else state.players[each] for each in SEATS)
    return replace(state, players=players, former=(*state.former, former))
