"""Recounts the leaderboard from stored games, seats and moves, with none of the bot's own crediting."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from sqlalchemy import Row

from bot.engine.game import Game
from tests.support.standin.stored import StoredGame

TALLIES = ("deals", "pluses", "games", "wins")
Tallies = Counter[tuple[int, str, str, int, str]]  # by server, rule set (empty for all), tab, person and tally


def recounted(games: Iterable[StoredGame]) -> Tallies:
    tallies: Tallies = Counter()
    for stored in games:
        for user_id, tab, tally in _credits(stored):
            tallies.update((stored.row.guild_id, rules, tab, user_id, tally) for rules in ("", stored.row.rules))
    return tallies


def kept(standings: Iterable[Row[Any]]) -> Tallies:
    whole_season = [row for row in standings if not row.month]
    return Counter({(r.guild_id, r.rules, r.tab, r.user_id, t): getattr(r, t) for r in whole_season for t in TALLIES})


def _credits(stored: StoredGame) -> Iterator[tuple[int, str, str]]:
    game, deals = stored.replayed(), []
    for move in stored.moves:
        if move.move.startswith("deal "):
            deals.append([])
        deals[-1].append(move)
    for moves, result in zip(deals, game.results, strict=False):
        made_it = [seat for seat in range(3) if result.contract.margin(seat, result.tricks[seat]) >= 0]
        yield from _shares(stored, moves, 2, made_it, "deals", "pluses")
    if game.finished and (stored.row.deal_limit is None or stored.row.deal_limit >= 6):
        yield from _shares(stored, stored.moves, 3, _winners(stored, game), "games", "wins")


def _winners(stored: StoredGame, game: Game) -> list[int]:
    computers = [seat.seat for seat in stored.seats if seat.role == "computer"]
    stayed = [*_here(stored, stored.moves, 3), *computers]
    best = max((game.totals[seat] for seat in stayed), default=None)
    return [s for s in game.winners if s in stayed] or [s for s in stayed if game.totals[s] == best]


def _here(stored: StoredGame, moves: list[Row[Any]], one_in: int) -> list[int]:
    """Someone counts as away if the computer made more than `one_in` so many of their moves."""
    chosen = Counter(move.seat for move in moves if move.maker != "automatic")
    covered = Counter(move.seat for move in moves if move.maker in ("computer", "timeout"))
    return [s.seat for s in stored.seats if s.role == "person" and covered[s.seat] * one_in <= chosen[s.seat]]


def _shares(
    stored: StoredGame, moves: list[Row[Any]], one_in: int, best: Iterable[int], played: str, won: str
) -> Iterator[tuple[int, str, str]]:
    people = {seat.seat: seat.user_id for seat in stored.seats if seat.role == "person"}
    here = _here(stored, moves, one_in)
    for seat, user_id in people.items():
        tab = stored.row.level if len(people) < 3 else "normal" if here == [seat] else "people"
        yield user_id, tab, played
        if seat in here and seat in best:
            yield user_id, tab, won
