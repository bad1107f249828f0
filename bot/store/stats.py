"""One person's figures in a server, over the games that count this season."""

from itertools import groupby
from typing import Any

from sqlalchemy import Select, Table, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.scores import NO_TAB, PEOPLE
from bot.model.standings import HeadToHead, HitRate, Rival, Stats
from bot.store import names
from bot.store.database import Database
from bot.store.ratings import rated_in, rating_of
from bot.store.schema import deal_results, entrants, game_results, games, moves, rated_seats, seats, skills, tournaments
from bot.store.servers import hidden_in

MOST_RIVALS = 5
MOST_PARTNERS = 10
MOST_RATINGS = 100


def _own(table: Table, guild_id: int, season: int, user_id: int, *columns: Any) -> Select[*tuple[Any, ...]]:
    return (
        select(*columns)
        .select_from(seats)
        .join(games, games.c.id == seats.c.game_id)
        .join(table, (table.c.game_id == seats.c.game_id) & (table.c.seat == seats.c.seat))
        .where(seats.c.user_id == user_id, games.c.guild_id == guild_id, table.c.season == season)
        .where(~games.c.voided, table.c.tab != NO_TAB)
    )


async def stats_of(db: Database, guild_id: int, season: int, user_id: int) -> Stats:
    who = (guild_id, season, user_id)
    d, count = deal_results.c, func.count()
    tallies = (count.filter(d.plus), count, count.filter(d.won_auction), func.count(d.won_auction))
    abandoned = count.filter(d.abandoned).label("abandoned")
    by_aim = _own(deal_results, *who, d.wants_tricks, d.target, *tallies[:2], abandoned, *tallies[2:]).group_by(
        d.wants_tricks, d.target
    )
    last_move = select(moves.c.made_at).where(moves.c.game_id == games.c.id).order_by(moves.c.number.desc()).limit(1)
    in_order = _own(game_results, *who, game_results.c.won).order_by(last_move.scalar_subquery(), games.c.id)
    that_season = (tournaments.c.guild_id == guild_id, tournaments.c.season == season, entrants.c.user_id == user_id)
    nights_won = select(count.filter(entrants.c.won), func.count(entrants.c.won)).join_from(entrants, tournaments)
    async with db.snapshot() as connection:
        nights = HitRate(*(await connection.execute(nights_won.where(*that_season))).one())
        deals = (await connection.execute(by_aim)).all()
        wins: list[bool] = list((await connection.execute(in_order)).scalars())
        rivals, partners = await _rivals(connection, *who), await _partners(connection, *who)
        rated_games, ratings = await _ratings(connection, *who)
    runs = [len(list(run)) if won else 0 for won, run in groupby(wins)] or [0]
    return Stats(
        targets={target: HitRate(made, dealt) for wanted, target, made, dealt, *_ in deals if wanted and target},
        limits=HitRate.total(HitRate(kept, dealt) for wanted, _, kept, dealt, *_ in deals if not wanted),
        auctions=HitRate.total(HitRate(won, held) for *_, won, held in deals),
        wins=HitRate(sum(wins), len(wins)),
        streak=runs[-1],
        best_streak=max(runs),
        rivals=rivals,
        partners=partners,
        rated_games=rated_games,
        ratings=ratings,
        abandoned=sum(row.abandoned for row in deals),
        nights=nights,
    )


async def head_to_head(db: Database, guild_id: int, season: int, user_id: int, other_id: int) -> HeadToHead | None:
    """None if they have not shared a deal."""
    who, count, other = (guild_id, season, user_id), func.count(), seats.alias()
    with_them = (other.c.game_id == games.c.id) & (other.c.user_id == other_id)
    my_deal, their_deal, my_game, their_game = deal_results, deal_results.alias(), game_results, game_results.alias()

    def together(mine: Table, theirs: Any, *tallies: Any) -> Select[*tuple[Any, ...]]:
        same_seat = (theirs.c.game_id == games.c.id) & (theirs.c.seat == other.c.seat)
        return _own(mine, *who, count, *map(count.filter, tallies)).join(other, with_them).join(theirs, same_seat)

    by_deal = together(my_deal, their_deal, my_deal.c.plus, their_deal.c.plus).where(
        my_deal.c.deal == their_deal.c.deal
    )
    places = (my_game.c.place < their_game.c.place, my_game.c.place > their_game.c.place)
    by_game = together(my_game, their_game, my_game.c.won, their_game.c.won, *places)
    async with db.snapshot() as connection:
        deals, *pluses = (await connection.execute(by_deal)).one()
        played, won, lost, ahead, behind = (await connection.execute(by_game)).one()
        name = (await names.read(connection, guild_id, [other_id]))[other_id]
    return HeadToHead(name, deals, (pluses[0], pluses[1]), played, (won, lost), (ahead, behind)) if deals else None


async def _rivals(connection: AsyncConnection, guild_id: int, season: int, user_id: int) -> list[Rival]:
    other, theirs, mine = seats.alias(), game_results.alias(), game_results.c.place
    ahead, behind = func.count().filter(mine < theirs.c.place), func.count().filter(mine > theirs.c.place)
    found = await connection.execute(
        _own(
            game_results,
            guild_id,
            season,
            user_id,
            other.c.user_id,
            names.name_column(guild_id, other.c.user_id),
            ahead,
            behind,
        )
        .join(other, (other.c.game_id == games.c.id) & (other.c.user_id != user_id))
        .join(theirs, (theirs.c.game_id == games.c.id) & (theirs.c.seat == other.c.seat))
        .where(other.c.user_id.not_in(hidden_in(guild_id)))
        .group_by(other.c.user_id)
        .order_by(func.count().desc(), other.c.user_id)
        .limit(MOST_RIVALS)
    )
    return [Rival(*row) for row in found]


async def _partners(connection: AsyncConnection, guild_id: int, season: int, user_id: int) -> dict[int, str]:
    other, theirs = seats.alias(), deal_results.alias()
    same_deal = (theirs.c.game_id == games.c.id) & (theirs.c.deal == deal_results.c.deal)
    found = await connection.execute(
        _own(deal_results, guild_id, season, user_id, other.c.user_id, names.name_column(guild_id, other.c.user_id))
        .join(other, (other.c.game_id == games.c.id) & (other.c.user_id != user_id))
        .join(theirs, same_deal & (theirs.c.seat == other.c.seat))
        .where(other.c.user_id.not_in(hidden_in(guild_id)))
        .group_by(other.c.user_id)
        .order_by(func.count().desc(), other.c.user_id)
        .limit(MOST_PARTNERS)
    )
    return {row[0]: row[1] for row in found}


async def _ratings(
    connection: AsyncConnection, guild_id: int, season: int, user_id: int
) -> tuple[int, tuple[float, ...]]:
    mine = (skills.c.guild_id == guild_id, skills.c.season == season, skills.c.user_id == user_id)
    now = (await connection.execute(select(skills).where(*mine))).first()
    if not now:
        return 0, ()
    earlier = await connection.execute(
        rated_in(guild_id, season)
        .where(seats.c.user_id == user_id, game_results.c.tab == PEOPLE, ~games.c.voided)
        .order_by(None)
        .order_by(rated_seats.c.id.desc())
        .limit(MOST_RATINGS - 1)
    )
    return now.games, tuple(rating_of(row.mu, row.sigma) for row in (*reversed(earlier.all()), now))
