"""Coming, going, pausing and agreeing once a game has begun. Each change returns the new state, or refuses."""

from collections.abc import Collection
from dataclasses import replace

from bot.engine.deal import Seat
from bot.model.options import Pace
from bot.model.refusals import Refusal, Why
from bot.model.table import OPEN, TIMEOUTS_BEFORE_AWAY, UNDER_WAY, Occupant, PauseReason, Status, TableState, Vote
from bot.model.venue import Venue
from bot.tables.rules import lobby


def require_seat(state: TableState, user_id: int) -> Seat:
    """Returns a person's seat, or refuses if they have none."""
    seat = state.seat_of(user_id)
    if seat is None:
        raise Refusal(Why.SEAT_LOST if state.has_played(user_id) else Why.NOT_PLAYING)
    return seat


def require_under_way(state: TableState) -> None:
    """Refuses unless the game is being played or is paused."""
    if state.status not in UNDER_WAY:
        raise Refusal(Why.NOT_STARTED if state.status is Status.LOBBY else Why.GAME_OVER)


def require_may_stop(state: TableState) -> None:
    """Refuses a break or an early end in a game that must be finished, as a tournament's must."""
    if state.origin.must_finish:
        raise Refusal(Why.MUST_FINISH)


def come_back(state: TableState, user_id: int) -> TableState:
    """Takes the seat back from the computer and from anyone who has claimed it, and ends a pause or their own break."""
    seat = require_seat(state, user_id)
    require_under_way(state)
    if state.played_out:
        raise Refusal(Why.PLAYED_OUT)
    if state.pause is PauseReason.NO_CHANNEL:
        raise Refusal(Why.RESUME_ELSEWHERE)
    player = state.players[seat]
    was_absent = player.away or player.misses or player.covered_at is not None or player.on_break
    if state.status is Status.PLAYING and not was_absent and not state.pause:  # the usual case, at nearly every move
        return state
    state = state.with_player(seat, away=False, misses=0, covered_at=None, on_break=False)
    claims = tuple(claim for claim in state.claims if claim.seat != seat)
    return replace(state, status=Status.PLAYING, pause=None, claims=claims)


def resume_if_unreachable(state: TableState) -> TableState:
    """Resumes a group's game that was paused because the bot had no token left, provided that someone is present."""
    was_unreachable = state.status is Status.PAUSED and state.pause is PauseReason.UNREACHABLE
    if was_unreachable and _is_anyone_present(state):
        return replace(state, status=Status.PLAYING, pause=None)
    return state


def take_break(state: TableState, user_id: int, until: float) -> TableState:
    """Stops the turn clock until `until`. Nobody else can cut a break short, so each person has only one in a game."""
    seat = require_seat(state, user_id)
    back = come_back(state, user_id)
    require_may_stop(state)
    if state.options.pace is Pace.RELAXED:
        raise Refusal(Why.NO_BREAK_NEEDED)
    if state.players[seat].had_break:
        raise Refusal(Why.BREAK_USED)
    if state.on_break:
        raise Refusal(Why.BREAK_RUNNING)
    return replace(back.with_player(seat, on_break=True, had_break=True), deadline=until)


def end_break(state: TableState) -> TableState:
    return replace(state, players=tuple(replace(player, on_break=False) for player in state.players))


def resume_in(state: TableState, user_id: int, venue: Venue) -> TableState:
    """Carries a paused game on in `venue`, which need not be where it was paused."""
    if state.status is not Status.PAUSED:
        raise Refusal(Why.NOT_PAUSED)
    return come_back(replace(state, venue=venue, pause=None), user_id)


def leave(state: TableState, user_id: int) -> TableState:
    """Takes someone out of a lobby, or marks them as away from a game, so that the computer plays their seat."""
    if state.status is Status.LOBBY:
        return lobby.leave(state, user_id)
    seat = require_seat(state, user_id)
    require_under_way(state)
    return after_player_left(state.with_player(seat, away=True, misses=0, on_break=False))


def erase(state: TableState, user_id: int) -> TableState:
    """Removes a person's id and name from their seat, which the computer then plays."""
    if state.status is Status.LOBBY:
        return lobby.leave(state, user_id)
    seat = require_seat(state, user_id)
    erased = state.with_player(seat, occupant=Occupant.ERASED, user_id=None, name="", on_break=False)
    return after_player_left(erased)


def after_cover(state: TableState, seat: Seat, now: float, *, timed_out: bool) -> TableState:
    """Notes that the computer has just moved for a seat. A person who times out too often in a row is marked away."""
    player = state.players[seat]
    if not player.is_person:
        return state
    misses = player.misses + 1 if timed_out else player.misses
    state = state.with_player(seat, covered_at=now, misses=misses)
    if player.present and misses >= TIMEOUTS_BEFORE_AWAY:
        return after_player_left(state.with_player(seat, away=True))
    return state


def pause(state: TableState, why: PauseReason) -> TableState:
    """Pauses a game. A lobby has nothing to keep, and so closes."""
    if state.status is Status.LOBBY:
        return lobby.cancel(state)
    if state.status not in UNDER_WAY:
        return state
    return replace(state, status=Status.PAUSED, pause=why)


def play_out(state: TableState) -> TableState:
    """Has the computers finish the game, paused or not."""
    return replace(state, played_out=True) if state.status in UNDER_WAY else state


def end_now(state: TableState, quitters: Collection[Seat] = ()) -> TableState:
    """Ends the game with no winner. Only `quitters` are left with a vote to end, which is how scoring knows them."""
    if state.status is Status.LOBBY:
        return lobby.cancel(state)
    require_under_way(state)
    state = state.without_votes()
    for seat in quitters:
        state = state.with_player(seat, vote=Vote.END)
    return replace(state, status=Status.ENDED, pause=None)


def end_unresumed(state: TableState) -> TableState:
    """Ends a game that nobody has resumed. If its channel shut the bot out, its players did not pause it."""
    return end_now(state, () if state.shut_out else state.seats_of(Occupant.PERSON))


def end_as_moderator(state: TableState, user_id: int) -> TableState:
    """Ends the game at once. It counts against a moderator who is playing, and anyone else who had asked for it."""
    seat = state.seat_of(user_id)
    if seat is not None:
        state = state.with_player(seat, vote=Vote.END)
    return end_now(state, _asking_to_end(state))


def _asking_to_end(state: TableState) -> list[Seat]:
    return [seat for seat, player in enumerate(state.players) if player.vote is Vote.END]


def vote_to_end(state: TableState, user_id: int, vote: Vote) -> TableState:
    """Records a vote to end the game now or after this deal, and acts on it once everyone present has agreed.

    Everyone must agree, so that a loser cannot cancel a win.
    """
    seat = require_seat(state, user_id)
    if state.status is not Status.LOBBY:
        require_under_way(state)
    state = state.with_player(seat, vote=vote)
    if vote is Vote.END and not state.yet_to_agree(Vote.END):
        return end_now(state, _asking_to_end(state))
    if state.status is Status.LOBBY or state.yet_to_agree(Vote.LAST_DEAL):
        return state
    return replace(state, last_deal=True, claims=())


def after_a_deal(state: TableState, *, game_finished: bool) -> TableState:
    """Clears the votes at the end of a deal, and ends the game if it is finished or this was agreed to be the last."""
    if game_finished:
        return replace(state.without_votes(), status=Status.FINISHED, pause=None)
    return end_now(state) if state.last_deal else state.without_votes()


def without_lapsed(state: TableState) -> TableState:
    """Drops what no longer applies: a break once play stops, and claims and bars once the game is over."""
    if state.status is Status.PLAYING:
        return state
    state = end_break(state)
    return state if state.status in OPEN else replace(state, claims=(), barred=())


def after_player_left(state: TableState) -> TableState:
    """Decides whether a game goes on, pauses, ends or is played out by the computers, now that someone has gone.

    Votes to end start again, so that a leader's two timeouts cannot cancel their win.
    """
    state = state.without_votes()
    if state.origin.must_finish:
        return state if _is_anyone_present(state) else play_out(state)
    if state.status in UNDER_WAY and not state.user_ids:
        return end_now(state)
    deserted = state.status is Status.PLAYING and not _is_anyone_present(state)
    return pause(state, PauseReason.DESERTED) if deserted else state


def _is_anyone_present(state: TableState) -> bool:
    return any(player.present for player in state.players)
