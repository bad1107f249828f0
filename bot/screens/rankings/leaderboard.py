"""The leaderboard: a page of rows, and the controls that lead to other sorts, periods and leaderboards."""

from dataclasses import replace

from bot.engine.rules import RULE_SETS
from bot.model.levels import Level
from bot.model.luck import MIN_DEALS_FOR_SKILL
from bot.model.scores import PEOPLE
from bot.model.standings import (
    MIN_DEALS_FOR_RATE,
    MULTIPLAYER_SORTS,
    RANKED_AFTER,
    Leaderboard,
    LeaderboardQuery,
    Period,
    SortOrder,
)
from bot.model.venue import Caller
from bot.model.zones import month_before
from bot.screens.buttons import paging
from bot.screens.controls import Verb, control
from bot.screens.leaderboard_ids import arguments_for, control_for
from bot.screens.next_steps import NEW_TOURNAMENT, WAYS_TO_PLAY, step_buttons
from bot.screens.rankings.leaderboard_picture import leaderboard_picture
from bot.screens.rankings.leaderboard_rows import row_lines, row_summary
from bot.screens.screen import Button, ButtonRow, ButtonStyle, Choice, Screen, Select, plain
from bot.text.catalogue import N_
from bot.text.formatter import Formatter
from bot.text.markup import escaped, small
from bot.text.names import unescaped_names
from bot.text.options import rules_name

SEASONS_LISTED = 10  # older ones are reached by the command's `season` option
TAB_NAMES: dict[str, str] = {
    # Translators: the name of the leaderboard for games of two or more people, in a server or in a group DM.
    PEOPLE: N_("Multiplayer"),
    # Translators: the name of the leaderboard for games of one person against two computers of this level.
    Level.EASY: N_("Solo against easy computers"),
    Level.NORMAL: N_("Solo against normal computers"),
    Level.HARD: N_("Solo against hard computers"),
}
# Translators: what a leaderboard is ranked by. It is a short button, a choice in a menu, and a column's heading.
SORT_NAMES = {
    # Translators: a plus is the point for making your target in a deal.
    SortOrder.PLUSES: N_("pluses"),
    SortOrder.WINS: N_("wins"),
    # Translators: how well someone plays their cards, as opposed to their luck. It must differ from "rating".
    SortOrder.SKILL: N_("skill"),
    # Translators: a number that rises with wins and falls with losses, as in chess. It is not a placing.
    SortOrder.RATING: N_("rating"),
    # Translators: short for "pluses per deal".
    SortOrder.PER_DEAL: N_("per deal"),
    # Translators: short for "tournaments won".
    SortOrder.NIGHTS: N_("tournaments"),
}
TITLES = {
    SortOrder.PLUSES: N_("Leaderboard by pluses"),
    SortOrder.WINS: N_("Leaderboard by wins"),
    SortOrder.SKILL: N_("Leaderboard by skill"),
    SortOrder.RATING: N_("Leaderboard by rating"),
    SortOrder.PER_DEAL: N_("Leaderboard by pluses per deal"),
    SortOrder.NIGHTS: N_("Leaderboard by tournaments won"),
}


def leaderboard(t: Formatter, found: Leaderboard, now: Period, asker: Caller, *, private: bool) -> Screen:
    """Returns one page of a leaderboard. A `private` copy marks the asker's row, since nobody else reads it."""
    query = found.query
    names = _names(t, found, asker)
    reader_id = asker.user_id if private else None
    name, scope = t(TAB_NAMES[query.tab]), _scope(t, found, now)
    picture = leaderboard_picture(t, found, names, reader_id, name, scope) if found.rows and t.pictures else None
    about_asker = _about_asker(t, found, escaped(names[asker.user_id]))
    return plain(  # with no frame, which would take a tenth of a phone's width and make rows wrap
        heading(t, found, now),
        picture,
        *(row_lines(t, found, names, reader_id) or [_nobody_listed(t, query, now)]),
        None if found.rows else _way_onto_it(t, query, now, asker),
        about_asker and f"\n{about_asker}",
        _buttons_to_own_results(t, found),
        small(_footnote(t, query)),
        small(t("`Download` saves this list as a spreadsheet.")) if found.rows else None,
        # Translators: above buttons such as "Wins" and "Skill".
        small(t("Rank the players by:")),
        _sort_buttons(t, query),
        # Translators: the prompt of a drop-down menu.
        Select(control(Verb.LEADERBOARD), t("Other leaderboards"), _other_leaderboards(t, query, now)),
        _paging_and_download(t, found),
    )


def heading(t: Formatter, found: Leaderboard, now: Period) -> str:
    """Returns a leaderboard's title, over a line that says which results it counts."""
    query = found.query
    return f"### {t(TITLES[query.sort])}\n" + small(f"{t(TAB_NAMES[query.tab])}, {_scope(t, found, now)}")


def _paging_and_download(t: Formatter, found: Leaderboard) -> ButtonRow:
    if not found.rows:
        return ()
    query = found.query
    pages = paging(
        t, lambda page: control_for(replace(query, page=page)), query.page, more=query.page + 1 < found.pages
    )
    return (*pages, Button(t("Download"), control(Verb.LEADERBOARD_FILE, arguments_for(query))))


def _names(t: Formatter, found: Leaderboard, asker: Caller) -> dict[int, str]:
    """Returns the names on this screen by user id, with look-alikes numbered. They are not escaped yet."""
    people = {row.user_id: row.name for row in found.rows} | {asker.user_id: asker.name}
    return unescaped_names(t, people)


def _scope(t: Formatter, found: Leaderboard, now: Period) -> str:
    """Says which results are shown: the period, and the rule set and the page if there is a choice."""
    query = found.query
    # Translators: {rules} is the name of a rule set, such as "classic".
    rules = t("{rules} rules only", rules=rules_name(t, query.rules)) if query.rules else None
    page = t("page {page} of {pages}", page=query.page + 1, pages=found.pages) if found.pages > 1 else None
    return ", ".join(filter(None, [_period(t, query, now), rules, page]))


def _period(t: Formatter, query: LeaderboardQuery, now: Period) -> str:
    is_first_seasons_rating = now.season == 1 and query.sort is SortOrder.RATING and not query.month
    if (query.every_season or now.season == 1) and not is_first_seasons_rating:
        return t.month(query.month) if query.month else t("all time")
    if query.month:
        return t("{month} in season {season}", month=t.month(query.month), season=query.season)
    # Translators: part of a leaderboard's subtitle. {season} is a number.
    return t("season {season}", season=query.season)


def _nobody_listed(t: Formatter, query: LeaderboardQuery, now: Period) -> str:
    if _period_is_over(query, now):
        return t("There are no results for this period.")
    if query.sort is SortOrder.NIGHTS:
        return t("Nobody has won a tournament here yet. Create one with `/tournament create`.")
    return t("No results here yet. Start a game with `/sergeant start`.")


def _way_onto_it(t: Formatter, query: LeaderboardQuery, now: Period, asker: Caller) -> ButtonRow:
    """Returns the buttons for an empty leaderboard, which lead to what it would list."""
    wants_a_tournament = query.sort is SortOrder.NIGHTS and not _period_is_over(query, now)
    return step_buttons(t, asker.venue, [NEW_TOURNAMENT] if wants_a_tournament else WAYS_TO_PLAY)


def _period_is_over(query: LeaderboardQuery, now: Period) -> bool:
    return query.season < now.season or query.month not in ("", now.month)


def _played_elsewhere(found: Leaderboard) -> bool:
    """Whether the asker has results, but none on the leaderboard that is shown."""
    return bool(found.own_tabs) and found.query.tab not in found.own_tabs


def _about_asker(t: Formatter, found: Leaderboard, name: str) -> str | None:
    """Says where the asker stands if their row is not on this page. It names them, since a channel may be reading."""
    own = found.own
    if _played_elsewhere(found):
        return t("{name}, your results are on another leaderboard:", name=name)
    if not found.rows or own in found.rows:
        return None
    if own:
        # Translators: in place of a rank, for a player with too few games.
        rank, tallies = own.rank or t("not ranked yet"), row_summary(t, own, found.query.sort)
        # Translators: {tallies} is such as "12 pluses, won 3/5".
        return t("Your rank, {name}: **{rank}** ({tallies})", name=name, rank=rank, tallies=tallies)
    if found.query.sort is SortOrder.NIGHTS:
        return None  # most people have won none, and need not be told so
    return t("{name} has no results here.", name=name)


def _buttons_to_own_results(t: Formatter, found: Leaderboard) -> ButtonRow:
    if not _played_elsewhere(found):
        return ()
    return tuple(
        Button(t(TAB_NAMES[tab]), control_for(_on_tab(found.query, tab)), ButtonStyle.MAIN) for tab in found.own_tabs
    )


def _footnote(t: Formatter, query: LeaderboardQuery) -> str:
    """Explains the figure that the rows are sorted by, and which games count."""
    if query.sort is SortOrder.RATING:
        return t.plural(
            "A rating measures a player's results in season {season}. It counts only games between three people, and "
            "not those limited to fewer than six deals. You need {count} such game to be ranked.",
            "A rating measures a player's results in season {season}. It counts only games between three people, and "
            "not those limited to fewer than six deals. You need {count} such games to be ranked.",
            RANKED_AFTER,
            season=query.season,
        )
    if query.sort is SortOrder.NIGHTS:
        return t("In a tie, whoever has more pluses (targets made) ranks higher.")

    if query.sort is SortOrder.WINS:
        notes = [t("One-deal games have no winner, so they add no wins.")]
    elif query.sort is SortOrder.SKILL:
        notes = [
            # Translators: under the leaderboard by skill.
            t(
                "Skill is how many tricks per deal you do better than expected with your cards, so it judges your play "
                "and not your bidding."
            ),
            # Translators: about the leaderboard by skill, whose figures can be above or below zero. {count} is 15.
            t.plural(
                "You need {count} deal to be ranked. Everyone starts near zero, and moves away from it as they play "
                "more.",
                "You need {count} deals to be ranked. Everyone starts near zero, and moves away from it as they play "
                "more.",
                MIN_DEALS_FOR_SKILL,
            ),
        ]
    else:
        notes = [t("A plus is a deal in which you made your target.")]
    if query.sort is SortOrder.PER_DEAL:
        notes.append(
            t.plural("You need {count} deal to be ranked.", "You need {count} deals to be ranked.", MIN_DEALS_FOR_RATE)
        )
    if query.tab == PEOPLE:
        notes.append(t("This leaderboard counts tournaments, and games that start with two or more people."))
    else:
        notes.append(t("This leaderboard counts games played alone against computers."))
        # Translators: "those games" are games played alone against computers.
        notes.append(t("Those games don't change your rating."))
    return " ".join(notes)


def _sort_buttons(t: Formatter, query: LeaderboardQuery) -> ButtonRow:
    """Returns a button for each other order. The rating's is in the menu, since the row has no room for it."""
    possible = (sort for sort in SortOrder if query.tab == PEOPLE or sort not in MULTIPLAYER_SORTS)
    # Translators: a button that ranks the leaderboard. A plus is the point for making your target in a deal.
    labels = SORT_NAMES | {SortOrder.PER_DEAL: N_("pluses per deal")}
    return tuple(
        Button(t.capitalised(t(labels[sort])), control_for(replace(query, sort=sort, page=0)))
        for sort in possible
        if sort not in (query.sort, SortOrder.RATING)
    )


def _on_tab(query: LeaderboardQuery, tab: str) -> LeaderboardQuery:
    """Returns the query for the first page of another tab, sorted by pluses if that tab lacks the current order."""
    keeps_order = tab == PEOPLE or query.sort not in MULTIPLAYER_SORTS
    return replace(query, tab=tab, sort=query.sort if keeps_order else SortOrder.PLUSES, page=0)


def _other_leaderboards(t: Formatter, query: LeaderboardQuery, now: Period) -> tuple[Choice, ...]:
    """Returns the select's choices. Each changes one thing: the tab, the order, the rule set or the period."""
    current = replace(query, page=0)
    others = {t(name): _on_tab(current, tab) for tab, name in TAB_NAMES.items()}
    if query.tab == PEOPLE:
        others[t(TITLES[SortOrder.RATING])] = replace(current, sort=SortOrder.RATING)

    # Translators: a choice in a menu of leaderboards: count the games of every version of the rules.
    others[t("all rule sets")] = replace(current, rules="")
    for rules in RULE_SETS:
        others[t("{rules} rules only", rules=rules_name(t, rules))] = replace(current, rules=rules)

    all_time = replace(current, season=now.season, month="", every_season=True)
    if now.season > 1 and query.sort is SortOrder.RATING:  # ratings cannot be added up over seasons
        all_time = replace(all_time, sort=SortOrder.PLUSES)
    others[t("this month")] = replace(all_time, month=now.month)
    others[t("last month")] = replace(all_time, month=month_before(now.month))
    others[t("all time")] = all_time

    already_shown = [current]
    if now.season == 1:
        already_shown.append(replace(current, every_season=True))  # the only season is all of them
    else:
        for season in range(now.season, 0, -1)[:SEASONS_LISTED]:
            others[t("Season {season}", season=season)] = replace(current, season=season, month="", every_season=False)
    return tuple(
        Choice(t.capitalised(label), arguments_for(other))
        for label, other in others.items()
        if other not in already_shown
    )
