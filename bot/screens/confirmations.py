"""The private question before anything that is hard to undo, and what is said afterwards."""

from bot.model.table import OVER, Status, TableState, Vote
from bot.screens.buttons import back_button
from bot.screens.controls import Verb, control
from bot.screens.screen import Button, ButtonStyle, Screen, plain
from bot.text.formatter import Formatter

AFTER_DEAL = "after"  # in an id


def _asking(t: Formatter, question: str, custom_id: str, *others: Button) -> Screen:
    confirm, cancel = Button(t("Confirm"), custom_id, ButtonStyle.DANGER), Button(t("Cancel"), control(Verb.CANCEL))
    return plain(question, (confirm, *others, cancel))


def before_leaving(t: Formatter, state: TableState, user_id: int) -> Screen:
    if any(player.present and player.user_id != user_id for player in state.players):
        question = t(
            "**Leave the game?** The computer holds your seat until you come back, or a newcomer takes it. Deals that "
            "it mostly plays earn you no plus, and you cannot win if you miss over a third of the game."
        )
    else:
        question = t("**Leave the game?** Nobody else is at the table, so it will be paused.")
        if state.venue.has_onlookers and state.origin.allows_newcomers:
            question += " " + t("A newcomer may then take your seat at once. `/sergeant pause` keeps it for you.")
    return _asking(t, question, control(Verb.QUIT, state.id))


def after_leaving(t: Formatter, state: TableState) -> Screen:
    if state.status is Status.CANCELLED or state.status is Status.LOBBY:
        return plain(t("You have left the lobby."))
    if state.status is Status.SHELVED:
        return plain(t("You have left. `/sergeant resume` carries the game on."))
    text = (
        t("You have left, so the game was paused.")
        if state.pause
        else t("You have left, so the computer took your seat.")
    )
    return plain(text, (back_button(t, state),))


def before_ending(t: Formatter, state: TableState, user_id: int, *, alone: bool) -> Screen:
    later_on = []
    if state.status is Status.LOBBY:
        question = t("**Close this lobby?**")
    elif state.counts:
        question = t("**End the game?** Nobody wins.")
        question += "" if state.hinted else " " + t("The pluses of any finished deals stand.")
        if user_id in state.user_ids:
            question += " " + t("The deal in play counts as a miss for you, unless you end after it.")
            later_on = [Button(t("After this deal"), control(Verb.END, state.id, AFTER_DEAL), ButtonStyle.MAIN)]
    else:
        question = t("**End the game?** Nobody wins, and it counts on no leaderboard.")
    question += "" if alone else " " + t("Everyone at the table must agree.")
    return _asking(t, question, control(Verb.END, state.id), *later_on)


def after_ending(t: Formatter, state: TableState) -> Screen:
    if state.status is Status.CANCELLED:
        return plain(t("The lobby has been closed."))
    if state.status in OVER:
        return plain(t("The game has been ended."))
    if state.last_deal:
        return plain(t("The game ends after this deal."))
    others = t.at_table(state.players).names(state.yet_to_agree(Vote.LAST_DEAL))
    return plain(t("Waiting for {names} to agree. They can use `/sergeant end`.", names=others))


def before_forgetting(t: Formatter) -> Screen:
    question = t(
        "**Erase your id and name from this bot, in every server?** Your settings, standings and ratings go for good, "
        "and the computer takes your seat in any game you are playing. Other players keep their results. "
        "Older messages in Discord may still show your name."
    )
    return _asking(t, question, control(Verb.FORGET))


def before_new_season(t: Formatter, season: int) -> Screen:
    question = t(
        "**Start season {next}?** Standings and ratings begin again. Season {season} stays readable.",
        next=season + 1,
        season=season,
    )
    return _asking(t, question, control(Verb.SEASON, season))
