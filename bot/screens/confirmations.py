"""The private question before anything that is hard to undo, and what is said afterwards."""

from bot.model.table import OVER, Status, TableState, Vote
from bot.model.tournament import Tournament
from bot.screens.buttons import back_button
from bot.screens.controls import Verb, control
from bot.screens.screen import Button, ButtonStyle, Screen, plain
from bot.text.formatter import Formatter

AFTER_DEAL = "after"  # in the id of the button that ends a game after this deal, and not at once


def _confirmation(t: Formatter, question: str, custom_id: str, *other_buttons: Button) -> Screen:
    """Returns a question with Confirm and Cancel, and any other buttons between them. `custom_id` is Confirm's."""
    confirm = Button(t("Confirm"), custom_id, ButtonStyle.DANGER)
    cancel = Button(t("Cancel"), control(Verb.CANCEL))
    return plain(question, (confirm, *other_buttons, cancel))


def before_leaving(t: Formatter, state: TableState, user_id: int) -> Screen:
    others_present = any(player.present and player.user_id != user_id for player in state.players)
    if state.origin.must_finish and others_present:
        question = t(
            "**Leave the game?** The computer holds your seat until you come back, and you score no points if you "
            "miss most of the game. `Withdraw` on the standings takes you out of the later rounds."
        )
    elif state.origin.must_finish:
        question = t("**Leave the game?** Nobody else is at the table, so the computers will finish it at once.")
    elif others_present:
        question = t(
            "**Leave the game?** The computer holds your seat until you come back, or a newcomer takes it. Deals that "
            "it mostly plays earn you no plus, and you come last if you miss most of the game."
        )
    else:
        question = t("**Leave the game?** Nobody else is at the table, so it will be paused.")
    return _confirmation(t, question, control(Verb.QUIT, state.id))


def after_leaving(t: Formatter, state: TableState) -> Screen:
    if state.status is Status.CANCELLED or state.status is Status.LOBBY:
        return plain(t("You have left the lobby."))
    if state.played_out:
        return plain(t("You have left, so the computers finish the game."))
    if state.pause:
        text = t("You have left, so the game was paused.")
    else:
        text = t("You have left, so the computer took your seat.")
    return plain(text, (back_button(t, state),))


def before_ending(t: Formatter, state: TableState, user_id: int, *, alone: bool) -> Screen:
    """Asks whether to end a game or close a lobby. `alone` means that nobody else has to agree."""
    other_buttons = []
    if state.status is Status.LOBBY:
        question = t("**Close this lobby?**")
    elif state.counts:
        question = t("**End the game?** Nobody wins.")
        question += " " + t("The pluses of any finished deals stand.")
        if user_id in state.user_ids:
            question += " " + t("The deal in play counts as a missed target for you, unless you end after it.")
            other_buttons = [Button(t("After this deal"), control(Verb.END, state.id, AFTER_DEAL), ButtonStyle.MAIN)]
    else:
        question = t("**End the game?** Nobody wins, and it counts on no leaderboard.")
    if not alone:
        question += " " + t("Everyone at the table must agree.")
    return _confirmation(t, question, control(Verb.END, state.id), *other_buttons)


def after_ending(t: Formatter, state: TableState) -> Screen:
    if state.status is Status.CANCELLED:
        return plain(t("The lobby has been closed."))
    if state.status in OVER:
        return plain(t("The game has been ended."))
    if state.last_deal:
        return plain(t("The game ends after this deal."))
    names = t.at_table(state.players).names(state.yet_to_agree(Vote.LAST_DEAL))
    return plain(t("Waiting for {names} to agree. They can use `/sergeant end`.", names=names))


def before_ending_tournament(t: Formatter, tournament: Tournament) -> Screen:
    if tournament.rounds_finished:
        question = t.plural(
            "**End the tournament?** Games in play stop, and its {count} finished round decides it.",
            "**End the tournament?** Games in play stop, and its {count} finished rounds decide it.",
            tournament.rounds_finished,
        )
    else:
        question = t("**Call off the tournament?** No round has finished, so nobody wins.")
    if tournament.weekly and tournament.round:
        question += " " + t("Next week's card will open, and calling that off stops the series.")
    elif tournament.weekly:
        question += " " + t("It will no longer repeat.")
    return _confirmation(t, question, control(Verb.CALL_OFF, tournament.id))


def before_forgetting(t: Formatter) -> Screen:
    question = t(
        "**Erase your id and name from this bot, in every server?** Your settings, standings and ratings go for good, "
        "and the computer takes your seat in any game you are playing. Other players keep their results. "
        "Older messages in Discord may still show your name."
    )
    question += "\n" + t(
        "I keep your id, and nothing else, only while a moderator has you hidden from a leaderboard or removed from a "
        "game that is still going, and until the end of a daily deal that you have played today."
    )
    return _confirmation(t, question, control(Verb.FORGET))


def before_new_season(t: Formatter, season: int) -> Screen:
    question = t(
        "**Start season {next}?** Standings and ratings begin again. Season {season} stays readable.",
        next=season + 1,
        season=season,
    )
    return _confirmation(t, question, control(Verb.SEASON, season))
