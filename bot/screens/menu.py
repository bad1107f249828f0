"""The commands as buttons, for a group DM, where only those who have added the app can type them."""

from bot.screens.controls import Verb, control
from bot.screens.screen import Button, Part, Screen, plain, rows
from bot.text.catalogue import N_
from bot.text.formatter import Formatter

# Under each title, the labels by the name of the command that each runs.
SECTIONS = {
    N_("This game"): {
        "join": N_("Join"),
        "pause": N_("Break"),
        "leave": N_("Leave"),
        "end": N_("End"),
        "hand": N_("My hand"),
        "table": N_("Board"),
        "rules": N_("Rules"),
    },
    N_("Other games"): {
        "start": N_("New game"),
        "resume": N_("Resume"),
        "daily": N_("Daily deal"),
        "learn": N_("Lessons"),
    },
    N_("Results"): {
        "leaderboard": N_("Leaders"),
        "stats": N_("Stats"),
        "history": N_("History"),
        "review": N_("Review"),
    },
    N_("Your account"): {"settings": N_("Settings"), "forget": N_("Erase me")},
}
COMMANDS = [name for commands in SECTIONS.values() for name in commands]


def menu(t: Formatter) -> Screen:
    parts: list[Part] = []
    for title, commands in SECTIONS.items():
        parts.append(f"**{t(title)}**")
        parts += rows(Button(t(label), control(Verb.COMMAND, name)) for name, label in commands.items())
    return plain(*parts)
