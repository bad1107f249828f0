"""The ids of the controls that open a leaderboard. Each holds its whole query, so it works after a restart."""

from bot.model.standings import LeaderboardQuery, SortOrder
from bot.screens.controls import Verb, control
from bot.screens.screen import Button
from bot.text.formatter import Formatter

EVERY_SEASON = "all"  # in an id, in place of a season's number


def arguments_for(query: LeaderboardQuery) -> str:
    season = EVERY_SEASON if query.every_season else query.season
    return ":".join(map(str, (season, query.sort, query.tab, query.rules, query.month, query.page)))


def control_for(query: LeaderboardQuery) -> str:
    return control(Verb.LEADERBOARD, arguments_for(query))


def read_query(season: str, sort: str, tab: str, rules: str, month: str, page: str) -> LeaderboardQuery:
    """Returns the query that the arguments in a control's id stand for."""
    every = season == EVERY_SEASON
    return LeaderboardQuery(0 if every else int(season), SortOrder(sort), tab, rules, month, int(page), every)


def leaderboard_button(t: Formatter, tab: str) -> Button:
    """Returns a button that opens one leaderboard, in whichever season is current when it is tapped."""
    return Button(t("Leaderboard"), control_for(LeaderboardQuery(tab=tab)))
