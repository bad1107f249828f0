"""What a place at a tournament's table is worth. Pure."""

from collections.abc import Collection

from bot.engine.deal import SEATS, BySeat, Seat
from bot.engine.game import Game

BY_PLACE = (4, 2, 0)  # so that every split is a whole number


def margins_in(game: Game) -> BySeat:
    """Returns each seat's tricks over its target, summed over the finished deals."""
    return tuple(sum(each.contract.margin(seat, each.tricks[seat]) for each in game.results) for seat in SEATS)


def points_for(totals: BySeat, margins: BySeat, winners: Collection[Seat], away: Collection[Seat] = ()) -> BySeat:
    """Returns each seat's tournament points for a game.

    Seats are ranked by an outright win, then by total, then by margin. A tie splits the points of the places that it
    covers. Those who were `away` come last, and get nothing.
    """
    merit = {seat: (set(winners) == {seat}, totals[seat], margins[seat]) for seat in SEATS if seat not in away}
    best_first = sorted(merit.values(), reverse=True)

    def share(seat: Seat) -> int:
        covered = [points for points, other in zip(BY_PLACE, best_first, strict=False) if other == merit[seat]]
        return sum(covered) // len(covered)

    return tuple(share(seat) if seat in merit else 0 for seat in SEATS)
