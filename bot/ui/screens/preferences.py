"""The settings of a person, and of a server."""

from collections.abc import Mapping
from typing import Any

from bot.engine.rules import RULE_SETS
from bot.store.people import Alerts, PanelPlace, Person, Style
from bot.store.servers import Server
from bot.store.sitting import Pace
from bot.ui.controls import Verb, control
from bot.ui.screen import Button, Choice, Menu, Screen, screen
from bot.ui.wording import LENGTHS, small

Options = Mapping[str, Mapping[Any, str]]  # for each setting, its values and their labels

PERSONAL: Options = {
    "panel": {PanelPlace.DM: "My hand by DM", PanelPlace.CHANNEL: "My hand in the channel"},
    "style": {
        Style.PICTURES: "Cards as pictures and text",
        Style.TEXT: "Cards as text only",
        Style.WORDS: "Cards in words (screen reader)",
    },
    "alerts": {
        Alerts.SLOW: "Notify me if I am slow",
        Alerts.ALWAYS: "Notify me at every turn",
        Alerts.NEVER: "Never notify me",
    },
}
DEFAULTS: Options = {
    "rules": {rules: f"Rules: {rules}" for rules in RULE_SETS},
    "deal_limit": {limit: f"Length: {length}" for limit, length in LENGTHS.items()},
    "pace": {pace: f"Pace: {pace}" for pace in Pace},
}


def _menus(verb: Verb, options: Options, current: Person | Server) -> list[Menu]:
    return [
        Menu(
            control(verb, setting),
            labels[getattr(current, setting)],
            tuple(
                Choice(label, str(value), chosen=value == getattr(current, setting)) for value, label in labels.items()
            ),
        )
        for setting, labels in options.items()
    ]


def read_option(options: Options, setting: str, chosen: str) -> Any:
    return {str(value): value for value in options[setting]}[chosen]


def personal_settings(person: Person) -> Screen:
    note = small("Saved as you choose, for every server. Only you see your hand, wherever it is.")
    return screen("### Your settings", note, *_menus(Verb.PREFER, PERSONAL, person))


def server_settings(server: Server) -> Screen:
    return screen(
        "### Server settings",
        "These are the defaults for `/sergeant start`. Each change is announced in this channel.",
        *_menus(Verb.SERVER, DEFAULTS, server),
        f"This is season {server.season}.",
        small("To void or restore a game, give this command its number, which is on its score sheet."),
        (Button("New season", control(Verb.SEASON)),),
    )
