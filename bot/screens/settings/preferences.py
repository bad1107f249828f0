"""A person's settings."""

from collections.abc import Mapping
from typing import Any

from bot.model.languages import AUTOMATIC
from bot.model.preferences import AlertSetting, CardStyle, PanelPlace, Preferences, ServerSettings, Speed
from bot.screens.controls import Verb, control
from bot.screens.screen import Choice, Screen, Select, screen
from bot.text.catalogue import language_name
from bot.text.formatter import Formatter
from bot.text.markup import small
from bot.text.translations import languages

SettingLabels = Mapping[str, Mapping[Any, str]]  # for each setting, its values and their labels


def personal_choices(t: Formatter) -> SettingLabels:
    return {
        "panel": {PanelPlace.DM: t("My hand by DM"), PanelPlace.CHANNEL: t("My hand in the channel")},
        "style": {
            CardStyle.PICTURES: t("Cards as pictures"),
            CardStyle.TEXT: t("Cards as text only"),
            CardStyle.WORDS: t("Cards in words (screen reader)"),
        },
        "alerts": {
            AlertSetting.SLOW: t("Notify me if I am slow"),
            AlertSetting.ALWAYS: t("Notify me at every turn"),
            AlertSetting.NEVER: t("Never notify me"),
        },
        "speed": {
            Speed.SLOW: t("Computers: slow"),
            Speed.BRISK: t("Computers: brisk"),
            Speed.INSTANT: t("Computers: instant"),
        },
        "auto_play": {False: t("Let me play every card"), True: t("Play my only legal card for me")},
        "language": language_choices(t, t("Language: as in my Discord")),
    }


def language_choices(t: Formatter, automatic: str) -> dict[str, str]:
    return {AUTOMATIC: automatic} | {
        each: t("Language: {language}", language=language_name(each)) for each in languages()
    }


def read_choice(settings: SettingLabels, setting: str, chosen: str) -> Any:
    return {str(value): value for value in settings[setting]}[chosen]


def personal_settings(t: Formatter, preferences: Preferences) -> Screen:
    note = small(t("Saved as you choose, for every server. Only you see your hand, wherever it is."))
    return screen("### " + t("Your settings"), note, *setting_selects(Verb.PREFER, personal_choices(t), preferences))


def setting_selects(verb: Verb, settings: SettingLabels, current: Preferences | ServerSettings) -> list[Select]:
    return [
        Select(
            control(verb, setting),
            labels.get(getattr(current, setting)) or labels[AUTOMATIC],  # a language may have been taken away
            tuple(
                Choice(label, str(value), chosen=value == getattr(current, setting)) for value, label in labels.items()
            ),
        )
        for setting, labels in settings.items()
    ]
