"""Recounts the leaderboard from stored games, seats and moves, with none of the bot's own crediting."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from sqlalchemy import Row

from tests.support.standin.stored import StoredGame

TALLIES = ("deals", "pluses", "games", "wins")
RATED = "rated games"
Tallies = Counter[tuple[int, str, str, int, str]]  # by server, rule set (empty for all), tab, person and tally


def recounted(games: Iterable[StoredGame]) -> Tallies:
    tallies: Tallies = Counter()
    for stored in games:
        row, people = stored.row, [each for each in stored.seats[:3] if each.role != "computer"]
        tab = "people" if len(people) > 1 or row.fixture else row.level
        is_rated = len(people) == 3 and (row.deal_limit is None or row.deal_limit >= 6)
        for user_id, tally in _credits(stored):
            tallies.update((row.guild_id, rules, tab, user_id, tally) for rules in ("", row.rules))
            tallies[row.guild_id, "", tab, user_id, RATED] += is_rated and tally == "games"
    return +tallies


def kept(standings: Iterable[Row[Any]], skills: Iterable[Row[Any]]) -> Tallies:
    tallies: Tallies = Counter({(r.guild_id, "", "people", r.user_id, RATED): r.games for r in skills})
    for row in (each for each in standings if not each.month):
        tallies.update({(row.guild_id, row.rules, row.tab, row.user_id, each): getattr(row, each) for each in TALLIES})
    return +tallies


def _credits(stored: StoredGame) -> Iterator[tuple[int, str]]:
    """Yields a person and a tally, each time that it goes up by one."""
    game = stored.replayed()
    for number, (moves, result) in enumerate(zip(stored.deals, game.results, strict=False), 1):
        for seat in range(3):
            if user_id := stored.dealt_to(seat, number).user_id:
                yield user_id, "deals"
                if result.contract.margin(seat, result.tricks[seat]) >= 0 and not _mostly_away(moves, seat):
                    yield user_id, "pluses"
    taken = {row.took_seat for row in stored.newcomers}
    for row in (each for each in stored.seats[:3] if each.user_id and game.winners):
        yield row.user_id, "games"
        if row.seat in game.winners and row.seat not in taken and not _mostly_away(stored.moves, row.seat):
            yield row.user_id, "wins"


def _mostly_away(moves: list[Row[Any]], seat: int) -> bool:
    makers = Counter(move.maker for move in moves if move.seat == seat)
    return makers["computer"] > makers.total() / 2
