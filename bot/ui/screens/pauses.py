"""Why a game is paused, and the one notice that says so."""

from bot.engine.deal import SEATS
from bot.store.sitting import Pause, Sitting, Status
from bot.ui.controls import Verb, control
from bot.ui.screen import BUTTONS_A_ROW, Button, Colour, Look, Screen, rows, screen
from bot.ui.voice import Voice
from bot.ui.wording import moment, small

REASONS = {
    Pause.DESERTED: "nobody is at the table",
    Pause.IDLE: "nobody moved for 15 minutes",
    Pause.NO_PERMISSION: "I have lost the permission to see or post in this game's channel",
    Pause.NO_CHANNEL: "this game's channel was deleted",
    Pause.LOCKED: "this game's thread is locked",
    Pause.BLOCKED: "the server's AutoMod blocked my message, perhaps for a player's name",
    Pause.REMOVED: "I was removed from the server",
}


def why_paused(sitting: Sitting) -> str:
    line = f"**Paused:** {REASONS[sitting.pause or Pause.DESERTED]}."
    if sitting.status is Status.SHELVED:
        until = f" until {moment(sitting.deadline, 'f')}" if sitting.deadline else ""
        return f"{line} The game is shelved: `/sergeant resume` carries it on in any free channel{until}."
    if sitting.pause not in (Pause.DESERTED, Pause.IDLE):
        return f"{line} Carry on once that is mended, or use `/sergeant resume` in another channel."
    return line


def back_button(sitting: Sitting) -> Button:
    return Button("I'm back", control(Verb.BACK, sitting.id), Look.GO)


def pause_notice(sitting: Sitting) -> Screen:
    return screen(
        why_paused(sitting),
        small("Nothing is lost. A new `/sergeant start` here shelves this game for seven days."),
        (back_button(sitting),),
        colour=Colour.AT_REST,
    )


def games_to_resume(sittings: list[Sitting]) -> Screen:
    """The most recent few."""
    shown = sittings[: 2 * BUTTONS_A_ROW]
    return screen(
        "**Which game?**",
        *(f"Game {each.id}: {Voice(each).names(SEATS)}, paused {moment(each.changed_at)}" for each in shown),
        *rows(Button(f"Game {each.id}", control(Verb.RESUME, each.id)) for each in shown),
    )
