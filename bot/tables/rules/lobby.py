"""Filling the three seats. Each function gives the new state, or refuses."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import SystemRandom

from bot.engine.deal import SEATS, Seat
from bot.model.options import TableRequest
from bot.model.refusals import PlayerAt, Refusal, Why
from bot.model.table import Occupant, Player, Status, TableState
from bot.model.venue import Caller

COMPUTER = Player(Occupant.COMPUTER)


def open_lobby(caller: Caller, request: TableRequest) -> TableState:
    guests = [Player(Occupant.INVITED, guest) for guest in dict.fromkeys(request.invited) if guest != caller.user_id]
    players = (Player(Occupant.PERSON, caller.user_id, caller.name), *guests, *[COMPUTER] * request.computers)
    if len(players) > 3:
        raise Refusal(Why.TOO_MANY_SEATS)
    return start_if_full(TableState(venue=caller.venue, options=request.options, players=players))


def join(state: TableState, user_id: int, name: str) -> TableState:
    seat = state.seat_of(user_id)
    if seat is not None and state.players[seat].is_person:
        raise Refusal(Why.ALREADY_SEATED)
    _require_open(state)
    require_welcome(state, user_id)
    if seat is None:
        return _seat(state, Player(Occupant.PERSON, user_id, name))
    return start_if_full(state.with_player(seat, occupant=Occupant.PERSON, name=name))


def add_computer(state: TableState, user_id: int) -> TableState:
    _require_open(state)
    require_host(state, user_id, Why.NOT_THE_HOST)
    return _seat(state, COMPUTER)


def withdraw_invitations(state: TableState, user_id: int) -> TableState:
    """Withdraws the invitations that have not been answered."""
    _require_open(state)
    require_host(state, user_id, Why.HOST_OPENS_SEATS)
    return replace(state, players=tuple(player for player in state.players if player.occupant is not Occupant.INVITED))


def set_house_rule(state: TableState, user_id: int, name: str, value: str | None) -> TableState:
    require_rules_open(state, user_id)
    return replace(state, options=state.options.with_house_rule(name, value))


def require_rules_open(state: TableState, user_id: int) -> None:
    if state.status is not Status.LOBBY:
        raise Refusal(Why.LOBBY_CLOSED if state.status is Status.CANCELLED else Why.RULES_FIXED)
    require_host(state, user_id, Why.HOST_SETS_RULES)


def require_host(state: TableState, user_id: int, otherwise: Why) -> None:
    if state.seat_of(user_id) != state.host:
        raise Refusal(otherwise, name=PlayerAt(state.players, state.host))


def require_welcome(state: TableState, user_id: int) -> None:
    """Someone who was taken out stays out, for the whole game."""
    if user_id in state.barred:
        raise Refusal(Why.UNSEATED)


def leave(state: TableState, user_id: int) -> TableState:
    """An invited person's leaving declines the invitation."""
    _require_open(state)
    if user_id not in state.user_ids:
        raise Refusal(Why.NOT_SEATED)
    players = tuple(player for player in state.players if player.user_id != user_id)
    return replace(state, players=players) if any(player.is_person for player in players) else cancel(state)


def cancel(state: TableState) -> TableState:
    return replace(state, status=Status.CANCELLED, players=(), barred=())


def with_seats_drawn(state: TableState, seat_order: Callable[[], Sequence[Seat]]) -> TableState:
    """Shuffles the seats, unless there are only computers to sit beside, or the game carries on from the last."""
    if state.solo or state.carried.deals:
        return state
    return replace(state, players=tuple(state.players[seat] for seat in seat_order()))


def draw_seats() -> Sequence[Seat]:
    return SystemRandom().sample(SEATS, len(SEATS))


def _require_open(state: TableState) -> None:
    if state.status is not Status.LOBBY:
        raise Refusal(Why.LOBBY_CLOSED if state.status is Status.CANCELLED else Why.TABLE_FULL)


def _seat(state: TableState, player: Player) -> TableState:
    if len(state.players) == 3:
        raise Refusal(Why.SEATS_KEPT)
    return start_if_full(replace(state, players=(*state.players, player)))


def start_if_full(state: TableState) -> TableState:
    full = len(state.players) == 3 and not state.seats_of(Occupant.INVITED)
    return replace(state.without_votes(), status=Status.PLAYING) if full else state
