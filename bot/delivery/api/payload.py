"""Turns a `Screen` into the JSON and files that Discord takes, which is far cheaper than discord.py's views."""

from dataclasses import dataclass
from io import BytesIO
from typing import Any

import discord
import orjson
from discord import ComponentType
from discord.http import MultipartParameters

from bot.delivery.api.emojis import SuitEmojis
from bot.delivery.api.renderer import PictureRenderer
from bot.screens.screen import Button, ButtonStyle, Choice, Download, Part, Picture, Screen, Select
from bot.text.cards import with_unbroken_cards

MOST_TEXT = 4000  # Discord's limit for a message
MOST_ALT_TEXT = 1024
PICTURE = "cards.png"
EPHEMERAL = discord.MessageFlags.ephemeral.flag
SILENT = discord.MessageFlags.suppress_notifications.flag
OF_COMPONENTS = discord.MessageFlags.components_v2.flag

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Payload:
    body: Json
    files: list[tuple[Json, bytes]]  # each with its entry among the attachments
    pings: tuple[int, ...] = ()

    def as_new(self, *, private: bool = False, silent: bool = False) -> Json:
        """Returns the JSON for a new message, which can ping nobody but its `pings`."""
        mentions = {"parse": [], "users": list(map(str, self.pings))} if self.pings else {"parse": []}
        flags = self.body.get("flags", 0) | EPHEMERAL * private | SILENT * silent
        return (self.as_edit() if self.files else self.body) | {"allowed_mentions": mentions, "flags": flags}

    def as_edit(self) -> Json:
        """Returns the JSON for an edit.

        It uploads the picture again, since Discord refuses an edit that only names one which the message has.
        """
        attachments = [{"id": index, **entry} for index, (entry, _) in enumerate(self.files)]
        return self.body | {"allowed_mentions": {"parse": []}, "attachments": attachments}

    def with_files(self, json: Json) -> MultipartParameters:
        """Returns that JSON and the files together, in the form that discord.py sends."""
        if not self.files:
            return MultipartParameters(json, None, None)
        form: list[Json] = [{"name": "payload_json", "value": orjson.dumps(json).decode()}]
        for index, (entry, data) in enumerate(self.files):
            part = {"filename": entry["filename"], "content_type": "application/octet-stream"}
            form.append({"name": f"files[{index}]", "value": data, **part})
        files = [
            discord.File(BytesIO(data), entry["filename"], description=entry.get("description"))
            for entry, data in self.files
        ]
        return MultipartParameters(None, form, files)


async def payload_for(screen: Screen, emojis: SuitEmojis, renderer: PictureRenderer) -> Payload:
    """Builds a screen's payload. A picture that is not drawn is replaced by the text that stands in for it."""
    if screen.notifies:
        rows = [_component(part, emojis) for part in screen.parts if isinstance(part, tuple)]
        return Payload({"content": str(screen.parts[0]), "components": rows}, [], screen.pings)
    parts: list[Part] = []
    files = []
    for part in screen.parts:
        if isinstance(part, Download):
            files.append(({"filename": part.name}, part.data))
        if not isinstance(part, Picture):
            parts.append(part)
        elif not screen.text_only and (png := await renderer.draw(part)):
            files.append(({"filename": PICTURE, "description": part.alt[:MOST_ALT_TEXT]}, png))
            parts.append(part)
        else:
            parts.append(part.instead())
    parts = [part for part in parts if part]
    with_emojis = [emojis.in_text(with_unbroken_cards(part)) if isinstance(part, str) else part for part in parts]
    if sum(len(part) for part in with_emojis if isinstance(part, str)) <= MOST_TEXT:  # each takes some 30 characters
        parts = with_emojis
    components = [_component(part, emojis) for part in parts]
    if screen.colour is not None:
        frame = {"type": ComponentType.container.value, "accent_color": int(screen.colour), "components": components}
        components = [frame]
    return Payload({"components": components, "flags": OF_COMPONENTS}, files)


def _component(part: Part, emojis: SuitEmojis) -> Json:
    match part:
        case str():
            return {"type": ComponentType.text_display.value, "content": part}
        case tuple():
            return {"type": ComponentType.action_row.value, "components": [_button(each, emojis) for each in part]}
        case Select():
            return {"type": ComponentType.action_row.value, "components": [_select(part, emojis)]}
        case Download(name):
            return {"type": ComponentType.file.value, "file": {"url": f"attachment://{name}"}}
        case Picture(alt=alt):
            item = {"media": {"url": f"attachment://{PICTURE}"}, "description": alt[:MOST_ALT_TEXT] or None}
            return {"type": ComponentType.media_gallery.value, "items": [item]}


def _face(control: Button | Choice, emojis: SuitEmojis) -> Json:
    """Returns a control's label: for a card, its rank beside our suit emoji, or `K♠` if that is not uploaded."""
    emoji = emojis.by_suit.get(control.suit) if control.suit else None
    if emoji is None:
        return {"label": control.label}
    return {"label": control.label.rstrip("♠♥♦♣"), "emoji": {"id": str(emoji.id), "name": emoji.name}}


def _button(button: Button, emojis: SuitEmojis) -> Json:
    kind = {"type": ComponentType.button.value, "style": int(button.style)}
    target = "url" if button.style is ButtonStyle.LINK else "custom_id"
    return kind | {target: button.control, **_face(button, emojis)}


def _select(select: Select, emojis: SuitEmojis) -> Json:
    options = [
        {**_face(choice, emojis), "value": choice.value, "default": choice.chosen}
        | ({"description": choice.note} if choice.note else {})
        for choice in select.choices
    ]
    return {
        "type": ComponentType.string_select.value,
        "custom_id": select.control,
        "placeholder": select.prompt,
        "options": options,
        "min_values": select.least,
        "max_values": select.most,
    }
