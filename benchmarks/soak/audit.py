"""Holds the database against what people were told."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from benchmarks.soak import standings
from bot.store import schema
from tests.support.standin.model import Interaction, User
from tests.support.standin.prompts import accepted
from tests.support.standin.stored import StoredGame, rows_of

Games = dict[int, StoredGame]

NEWCOMERS = {
    "leaver": "seats taken from a leaver",
    "stand-in": "seats taken after a removal",
    "absent": "seats taken from an absent player",
}


def unsound_games(games: Games) -> Iterator[str]:
    for game_id, game in games.items():
        try:
            if not (game.replayed().finished and game.row.status == "finished"):
                yield f"Game {game_id} did not finish: it is {game.row.status}."
        except ValueError as error:
            yield f"Game {game_id} does not replay. {error}"
        # Everyone at a live table answers at once, so an outage was charged to them or their turn was never shown.
        if game.row.pace == "live" and any(move.maker == "timeout" for move in game.moves):
            yield f"A clock ran out in game {game_id}."


def lost_moves(games: Games, taps: Iterable[Interaction], seen: Counter[str]) -> Iterator[str]:
    """Each acknowledged move must be stored as that person's, and each person's stored move must have been tapped."""
    stored = {
        (f"sm:move:{game_id}:{move.number - 1}:{move.move}", game.maker_of(move).user_id)
        for game_id, game in games.items()
        for move in game.moves
        if move.maker == "person"
    }
    moves = [tap for tap in taps if tap.asked.startswith("sm:move:")]
    told = Counter((tap.asked, tap.user.id) for tap in moves if accepted(tap))
    seen["moves acknowledged"] += len(told)
    seen["moves saved but never acknowledged"] += len(stored - told.keys())
    yield from (f"Lost: {control}." for control, _ in told.keys() - stored)
    yield from (f"Acknowledged twice: {control}." for (control, _), times in told.items() if times > 1)
    yield from (f"Never tapped: {control}." for control, _ in stored - {(tap.asked, tap.user.id) for tap in moves})


def lost_seats(games: Games, given: Iterable[tuple[int, User]]) -> Iterator[str]:
    for game_id, user in given:
        if (times := sum(row.user_id == user.id for row in games[game_id].newcomers)) != 1:
            yield f"{user.name} was given a seat in game {game_id}, which is stored {times} times."


async def wrong_standings(database: str, games: Games, seen: Counter[str]) -> list[str]:
    due = standings.recounted(games.values())
    kept = standings.kept(await rows_of(database, schema.standings), await rows_of(database, schema.skills))
    seen["leaderboard figures recounted"] += len(due)
    return [f"Standing {key}: {kept[key]}, not {due[key]}." for key in due | kept if due[key] != kept[key]]


def situations(games: Games) -> Iterator[str]:
    """What the database shows to have happened, once for each time."""
    for game in games.values():
        yield from ("games", f"games of {game.row.rules}")
        yield from ["games in a group DM"] * game.row.in_group + ["games in a tournament"] * bool(game.row.fixture)
        yield from ["games of six deals or more"] * (game.row.deal_limit is None or game.row.deal_limit >= 6)
        for row in (each for each in game.newcomers if each.user_id):
            gone = [each for each in game.seats[: row.seat] if row.took_seat in (each.took_seat, each.seat)][-1]
            yield NEWCOMERS[gone.role if gone.role != "person" else "absent" if gone.misses else "leaver"]
        makers = defaultdict(list)
        for move in (each for each in game.moves if each.maker != "automatic"):
            makers[game.maker_of(move).seat].append(move.maker)
        returns = (pair == ("computer", "person") for each in makers.values() for pair in pairwise(each))
        yield from ["seats that their player came back to"] * sum(returns)
