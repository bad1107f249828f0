"""Coming, going, pausing and agreeing once a game has begun. Each function gives the new sitting, or refuses."""

from dataclasses import replace

from bot.engine.deal import Seat, left_of
from bot.store.sitting import OVER, UNDER_WAY, Pause, Role, Sitting, Status, Vote
from bot.tables import lobby
from bot.tables.clock import lobby_life
from bot.tables.refusal import Refusal

MISSES_TO_LOSE_SEAT = 2
FORMER_PLAYER = "Former player"


def name_of(sitting: Sitting, seat: Seat) -> str:
    """Unescaped. Two seats with one name are told apart, but never by a bare number: a count often follows."""
    player = sitting.players[seat]
    twins = [s for s, other in enumerate(sitting.players) if (other.role, other.name) == (player.role, player.name)]
    name = {Role.COMPUTER: "Computer", Role.ERASED: FORMER_PLAYER}.get(player.role, player.name)
    if len(twins) == 1:
        return name
    if player.role is Role.COMPUTER:  # as the one person at the table sees them
        return "Left Computer" if left_of(seat) in twins else "Right Computer"
    return f"{name} ({twins.index(seat) + 1})"


def seat_of(sitting: Sitting, user_id: int) -> Seat:
    seat = sitting.seat_of(user_id)
    if seat is None:
        raise Refusal("You are not playing in this game.")
    return seat


def require_under_way(sitting: Sitting) -> None:
    if sitting.status is Status.LOBBY:
        raise Refusal("The game has not started: it is waiting for three players.")
    if sitting.status not in UNDER_WAY:
        raise Refusal("This game is over.")


def come_back(sitting: Sitting, user_id: int) -> Sitting:
    """Takes the seat back from the computer, and lifts a pause."""
    seat = seat_of(sitting, user_id)
    require_under_way(sitting)
    if sitting.status is Status.SHELVED:
        raise Refusal("This game is shelved. `/sergeant resume` carries it on in any free channel of its server.")
    return replace(sitting.with_player(seat, away=False, misses=0, covered_at=None), status=Status.PLAYING, pause=None)


def resume_in(sitting: Sitting, user_id: int, channel_id: int) -> Sitting:
    if sitting.status not in (Status.PAUSED, Status.SHELVED):
        raise Refusal("That game is no longer paused.")
    return come_back(replace(sitting, status=Status.PAUSED, channel_id=channel_id), user_id)


def leave(sitting: Sitting, user_id: int) -> Sitting:
    if sitting.status is Status.LOBBY:
        return lobby.leave(sitting, user_id)
    seat = seat_of(sitting, user_id)
    require_under_way(sitting)
    return _one_fewer(sitting.with_player(seat, away=True))


def erase(sitting: Sitting, user_id: int) -> Sitting:
    if sitting.status is Status.LOBBY:
        return lobby.leave(sitting, user_id)
    sitting = sitting.with_player(seat_of(sitting, user_id), role=Role.ERASED, user_id=None, name="")
    if sitting.status in UNDER_WAY and not sitting.user_ids:
        return end_now(sitting)
    return _one_fewer(sitting)


def covered(sitting: Sitting, seat: Seat, now: float, *, missed: bool) -> Sitting:
    """The computer has just moved for this seat."""
    player = sitting.players[seat]
    if player.role is not Role.PERSON:
        return sitting
    sitting = sitting.with_player(seat, covered_at=now, misses=player.misses + missed)
    if player.present and player.misses + missed >= MISSES_TO_LOSE_SEAT:
        return _one_fewer(sitting.with_player(seat, away=True))
    return sitting


def pause(sitting: Sitting, why: Pause) -> Sitting:
    """A lobby has nothing to keep, and a game whose channel has gone has nothing to hold."""
    if sitting.status is Status.LOBBY:
        return lobby.cancel(sitting)
    if sitting.status not in (Status.PLAYING, Status.PAUSED):
        return sitting
    return replace(sitting, status=Status.SHELVED if why is Pause.NO_CHANNEL else Status.PAUSED, pause=why)


def shelve(sitting: Sitting) -> Sitting:
    return replace(sitting, status=Status.SHELVED) if sitting.status is Status.PAUSED else sitting


def end_now(sitting: Sitting) -> Sitting:
    if sitting.status is Status.LOBBY:
        return lobby.cancel(sitting)
    require_under_way(sitting)
    return replace(sitting.without_votes(), status=Status.ENDED, pause=None)


def ask_to_end(sitting: Sitting, user_id: int) -> Sitting:
    """Everyone present must agree, so that a loser cannot cancel a win."""
    seat = seat_of(sitting, user_id)
    if sitting.status is not Status.LOBBY:
        require_under_way(sitting)
    sitting = sitting.with_player(seat, vote=Vote.END)
    return sitting if yet_to_agree(sitting, Vote.END) else end_now(sitting)


def ask_to_play_again(sitting: Sitting, user_id: int, name: str, vote: Vote, now: float) -> Sitting:
    seat = seat_of(sitting, user_id)
    if sitting.status not in OVER or sitting.followed:
        raise Refusal("The next game has already started.")
    if any(player.role is Role.ERASED for player in sitting.players):
        raise Refusal("One of this table's players has gone. `/sergeant start` opens a new table.")
    if now - sitting.changed_at > lobby_life(sitting):  # whoever agreed has probably gone
        sitting = sitting.without_votes()
    return sitting.with_player(seat, vote=vote, name=name)


def yet_to_agree(sitting: Sitting, vote: Vote) -> list[Seat]:
    """Someone who is away cannot block an ending, but is never seated in a rematch unasked."""
    return [
        seat
        for seat, player in enumerate(sitting.players)
        if player.vote is not vote and (player.present if vote is Vote.END else player.role is Role.PERSON)
    ]


def _one_fewer(sitting: Sitting) -> Sitting:
    """Votes to end start again, so that a leader's two timeouts cannot cancel their win."""
    sitting = sitting.without_votes()
    deserted = sitting.status is Status.PLAYING and not any(player.present for player in sitting.players)
    return pause(sitting, Pause.DESERTED) if deserted else sitting
