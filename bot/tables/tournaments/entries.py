"""Signing up and withdrawing. Each change returns the new tournament, or refuses."""

from collections.abc import Collection
from dataclasses import replace

from bot.model.refusals import Refusal, Why
from bot.model.tournament import MOST_PEOPLE, Entrant, Stage, Tournament


def require_open(tournament: Tournament) -> None:
    """Refuses if the tournament is over."""
    if tournament.stage is Stage.OVER:
        raise Refusal(Why.TOURNAMENT_OVER)


def sign_up(tournament: Tournament, user_id: int, name: str) -> Tournament:
    """Enters someone for the next round. One who comes back keeps their points, and their place on the list."""
    require_open(tournament)
    if tournament.round == tournament.rounds:
        raise Refusal(Why.LAST_ROUND_BEGUN)
    number = tournament.number_of(user_id)
    listed = tournament.ever_seated.union(tournament.signed_up)
    if number is None and len(listed) >= MOST_PEOPLE:
        raise Refusal(Why.TOURNAMENT_FULL, count=MOST_PEOPLE)
    number = number or max(tournament.entrants, default=0) + 1
    return replace(tournament, entrants={**tournament.entrants, number: Entrant(user_id, name)})


def withdraw(tournament: Tournament, user_id: int) -> Tournament:
    require_open(tournament)
    number = tournament.number_of(user_id)
    if number not in tournament.signed_up:
        raise Refusal(Why.NOT_SIGNED_UP)
    return without(tournament, [number])


def without(tournament: Tournament, numbers: Collection[int | None]) -> Tournament:
    """Takes those entrants out of the next round. Nothing is kept of one who never sat down."""
    seated = tournament.ever_seated
    entrants = {}
    for number, entrant in tournament.entrants.items():
        if number not in numbers:
            entrants[number] = entrant
        elif number in seated:
            entrants[number] = entrant._replace(signed_up=False)
    return replace(tournament, entrants=entrants)
