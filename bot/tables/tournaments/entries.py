"""Signing up and withdrawing. Each function gives the new tournament, or refuses."""

from collections.abc import Collection
from dataclasses import replace

from bot.model.refusals import Refusal, Why
from bot.model.tournament import MOST_PEOPLE, Entrant, Stage, Tournament


def require_open(tournament: Tournament) -> None:
    if tournament.stage is Stage.OVER:
        raise Refusal(Why.TOURNAMENT_OVER)


def sign_up(tournament: Tournament, user_id: int, name: str) -> Tournament:
    """For the next round. Someone who comes back has the points that they had, and their place on the list."""
    require_open(tournament)
    if tournament.round == tournament.rounds:
        raise Refusal(Why.LAST_ROUND_BEGUN)
    number, listed = tournament.number_of(user_id), tournament.ever_seated.union(tournament.signed_up)
    if number is None and len(listed) >= MOST_PEOPLE:
        raise Refusal(Why.TOURNAMENT_FULL, count=MOST_PEOPLE)
    number = number or max(tournament.entrants, default=0) + 1
    return replace(tournament, entrants={**tournament.entrants, number: Entrant(user_id, name)})


def withdraw(tournament: Tournament, user_id: int) -> Tournament:
    require_open(tournament)
    if (number := tournament.number_of(user_id)) not in tournament.signed_up:
        raise Refusal(Why.NOT_SIGNED_UP)
    return without(tournament, [number])


def without(tournament: Tournament, numbers: Collection[int | None]) -> Tournament:
    """Nothing is kept of someone who never sat down."""
    seated = tournament.ever_seated
    entrants = {
        number: entrant._replace(signed_up=False) if number in numbers else entrant
        for number, entrant in tournament.entrants.items()
        if number in seated or number not in numbers
    }
    return replace(tournament, entrants=entrants)
