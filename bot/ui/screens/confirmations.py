"""The private question before anything that is hard to undo."""

from bot.store.sitting import Sitting, Status
from bot.ui.controls import Verb, control
from bot.ui.screen import Button, Look, Screen, plain


def _asking(question: str, custom_id: str) -> Screen:
    return plain(question, (Button("Confirm", custom_id, Look.DANGER), Button("Cancel", control(Verb.CANCEL))))


def before_leaving(sitting: Sitting) -> Screen:
    question = (
        "**Leave the game?** The computer holds your seat until you come back. Deals that it mostly plays earn you "
        "no plus, and you cannot win if you miss over a third of the game."
    )
    return _asking(question, control(Verb.QUIT, sitting.id))


def before_ending(sitting: Sitting, *, moderator: bool) -> Screen:
    alone = moderator or sum(player.present for player in sitting.players) < 2
    who = "" if alone else " Everyone at the table must agree."
    if sitting.status is Status.LOBBY:
        return _asking(f"**Close this lobby?**{who}", control(Verb.END, sitting.id))
    return _asking(f"**End the game?** Its pluses stand, and nobody wins.{who}", control(Verb.END, sitting.id))


def before_forgetting() -> Screen:
    question = (
        "**Erase your id and name from this bot, in every server?** Your settings, standings and ratings go for good, "
        "and the computer takes your seat in any game you are playing. Other players keep their results. "
        "Older messages in Discord may still show your name."
    )
    return _asking(question, control(Verb.FORGET))


def before_new_season(season: int) -> Screen:
    question = f"**Start season {season + 1}?** Standings and ratings begin again. Season {season} stays readable."
    return _asking(question, control(Verb.SEASON, season))
