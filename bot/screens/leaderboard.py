"""The leaderboard. Its controls carry the whole of what is being looked at, so they work after a restart."""

from dataclasses import replace

from bot.engine.rules import RULE_SETS
from bot.model.levels import Level
from bot.model.scores import PEOPLE
from bot.model.standings import DEALS_FOR_A_RATE, RANKED_AFTER, Leaderboard, LeaderboardQuery, SortOrder, Standing
from bot.model.venue import Caller
from bot.screens.buttons import paging
from bot.screens.controls import Verb, control
from bot.screens.screen import Button, Choice, Screen, Select, screen
from bot.text.catalogue import later
from bot.text.formatter import Formatter
from bot.text.markup import small
from bot.text.names import escaped_names
from bot.text.options import rules_name

EVERY_SEASON = "all"  # in an id, for a season's number
SEASONS_LISTED = 10  # older ones are reached by the command's `season` option
TAB_NAMES: dict[str, str] = {
    PEOPLE: later("Among people"),
    Level.EASY: later("Against easy computers"),
    Level.NORMAL: later("Against normal computers"),
    Level.HARD: later("Against hard computers"),
}
SORT_NAMES = {
    SortOrder.PLUSES: later("pluses"),
    SortOrder.WINS: later("wins"),
    SortOrder.RATING: later("rating"),
    SortOrder.PER_DEAL: later("per deal"),
    SortOrder.NIGHTS: later("nights"),
}
TITLES = {
    SortOrder.PLUSES: later("Leaderboard by pluses"),
    SortOrder.WINS: later("Leaderboard by wins"),
    SortOrder.RATING: later("Leaderboard by rating"),
    SortOrder.PER_DEAL: later("Leaderboard by pluses per deal"),
    SortOrder.NIGHTS: later("Leaderboard by card nights won"),
}
AMONG_PEOPLE = (SortOrder.RATING, SortOrder.NIGHTS)  # and on no computer's tab


def _arguments(query: LeaderboardQuery) -> str:
    season = EVERY_SEASON if query.every_season else query.season
    return ":".join(map(str, (season, query.sort, query.tab, query.rules, query.month, query.page)))


def read_query(season: str, sort: str, tab: str, rules: str, month: str, page: str) -> LeaderboardQuery:
    every = season == EVERY_SEASON
    return LeaderboardQuery(0 if every else int(season), SortOrder(sort), tab, rules, month, int(page), every)


def leaderboard_button(t: Formatter, tab: str) -> Button:
    """Returns a button that opens one leaderboard, in whichever season is current when it is tapped."""
    return Button(t("Leaderboard"), control(Verb.LEADERBOARD, _arguments(LeaderboardQuery(tab=tab))))


def leaderboard(t: Formatter, found: Leaderboard, season_now: int, month_now: str, asker: Caller) -> Screen:
    query = found.query
    people = found.look_alikes | {row.user_id: row.name for row in found.rows} | {asker.user_id: asker.name}
    names = escaped_names(t, people)
    closed = query.season < season_now or query.month not in ("", month_now)
    empty = t("No results here.") if closed else t("No results here yet. `/sergeant start` opens a table.")
    scope = [
        t(TAB_NAMES[query.tab]),
        rules_name(t, query.rules) if query.rules else t("all rule sets"),
        _period(t, query, season_now),
    ]
    page = [t("page {page} of {pages}", page=query.page + 1, pages=found.pages)] if found.pages > 1 else []
    sorts = tuple(
        Button(t.capitalised(t(name)), control(Verb.LEADERBOARD, _arguments(replace(query, sort=sort, page=0))))
        for sort, name in SORT_NAMES.items()
        if sort is not query.sort and (sort not in AMONG_PEOPLE or query.tab == PEOPLE)
    )
    return screen(
        f"### {t(TITLES[query.sort])}",
        small(", ".join(scope + page)),
        *(_line(t, row, names[row.user_id]) for row in found.rows),
        _own_rank(t, found.own, names[asker.user_id]) if found.rows else empty,
        small(_footnote(t, query, season_now)),
        sorts,
        Select(control(Verb.LEADERBOARD), t("Show another table"), _others(t, query, season_now, month_now)),
        paging(
            t,
            lambda to: control(Verb.LEADERBOARD, _arguments(replace(query, page=to))),
            query.page,
            more=query.page + 1 < found.pages,
        ),
    )


def _footnote(t: Formatter, query: LeaderboardQuery, season_now: int) -> str:
    notes = [t("Games and wins are full games.")]
    if query.sort is SortOrder.PER_DEAL:
        notes.append(t.plural("Ranked after {count} deal.", "Ranked after {count} deals.", DEALS_FOR_A_RATE))
    if query.tab != PEOPLE:
        notes.append(t("Games against computers are never rated."))
    elif query.sort is SortOrder.RATING or query.month or query.rules or (query.every_season and season_now > 1):
        notes.append(
            t.plural(
                "Ratings cover all of season {season}, and rank after {count} game.",
                "Ratings cover all of season {season}, and rank after {count} games.",
                RANKED_AFTER,
                season=query.season,
            )
        )
    return " ".join(notes)


def _period(t: Formatter, query: LeaderboardQuery, season_now: int) -> str:
    if query.every_season or season_now == 1:
        return t.month(query.month) if query.month else t("all time")
    if query.month:
        return t("{month} in season {season}", month=t.month(query.month), season=query.season)
    return t("season {season}", season=query.season)


def _tallies(t: Formatter, standing: Standing) -> str:
    pluses = t.plural("{count} plus", "{count} pluses", standing.pluses)
    nights = [t.plural("{count} night won", "{count} nights won", standing.nights)] if standing.nights else []
    return ", ".join([pluses, t.plural("{count} win", "{count} wins", standing.wins), *nights])


def _line(t: Formatter, standing: Standing, name: str) -> str:
    rank = f"**{standing.rank}.**" if standing.rank else t("Unranked:")
    details = [
        t.plural("{count} game", "{count} games", standing.games),
        t("{rate:.2f} per deal", rate=standing.pluses / max(standing.deals, 1)),
        *([] if standing.rating is None else [t("rating {rating}", rating=standing.rating)]),
    ]
    return f"{rank} **{name}**: {_tallies(t, standing)}\n{small(', '.join(details))}"


def _own_rank(t: Formatter, own: Standing | None, name: str) -> str:
    """By name, since the whole channel may be reading."""
    if own is None:
        return t("{name} has no results here.", name=name)
    facts = {"name": name, "rank": own.rank or t("unranked"), "tallies": _tallies(t, own)}
    return t("Your rank, {name}: **{rank}** ({tallies})", **facts)


def _others(t: Formatter, query: LeaderboardQuery, season_now: int, month_now: str) -> tuple[Choice, ...]:
    """Each choice changes one thing, and the order too where that has no such order."""
    here = replace(query, page=0)
    unrated = replace(here, sort=SortOrder.PLUSES) if here.sort is SortOrder.RATING else here
    of_computers = replace(here, sort=SortOrder.PLUSES) if here.sort in AMONG_PEOPLE else here
    all_time = replace(unrated if season_now > 1 else here, season=season_now, month="", every_season=True)
    seasons = range(season_now, max(0, season_now - SEASONS_LISTED), -1) if season_now > 1 else ()
    others = {
        **{t(name): replace(here if tab == PEOPLE else of_computers, tab=tab) for tab, name in TAB_NAMES.items()},
        t.capitalised(t("all rule sets")): replace(here, rules=""),
        **{t.capitalised(t("{rules} only", rules=rules_name(t, r))): replace(here, rules=r) for r in RULE_SETS},
        t.capitalised(t("this month")): replace(all_time, month=month_now),
        t.capitalised(t("all time")): all_time,
        **{t("Season {season}", season=n): replace(here, season=n, month="", every_season=False) for n in seasons},
    }
    showing = (here, replace(here, every_season=True)) if season_now == 1 else (here,)
    return tuple(Choice(label, _arguments(other)) for label, other in others.items() if other not in showing)
