"""Applies `strictness` to every request that simcord gets, and mends what simcord has wrong about threads."""

import re
from unittest.mock import patch

from simcord.backend import errors
from simcord.http import router

from tests.support import strictness


def make_strict(monkeypatch):
    """Gives a list that gains each breach which is the bot's own fault, since the bot may recover from a refusal."""
    dispatch, breaches = router.dispatch, []

    def checked(backend, method, path, *, json=None, files=None, **rest):
        by_id = re.match(r"/channels/(\d+)", path)
        channel, me = by_id and backend.channels.get(int(by_id[1])), backend.bot_user.id
        if channel and channel.guild_id in backend.guilds:
            permissions = backend.compute_permissions(channel.guild_id, me, channel.id)
            if strictness.shuts_out(channel.type, permissions, in_thread=me in channel.thread_members):
                raise errors.missing_access()
            own_thread = channel.is_thread and channel.owner_id == me
            if own_thread and (method, path) == ("PATCH", by_id[0]) and set(json) <= {"name", "archived"}:
                with patch.object(router.RequestContext, "require_channel_permissions", return_value=channel):
                    return dispatch(backend, method, path, json=json, **rest)  # its creator needs no permission
            if channel.is_thread and channel.thread_metadata.archived and method == "PATCH":
                breaches.append(f"{method} {path} edits a message in an archived thread")
        body = (json.get("data") or json) if isinstance(json, dict) else {}
        if strictness.files_not_uploaded(body, [file.filename for file in files or ()]):
            breaches.append(f"{method} {path} names a file that it does not upload")
            raise errors.invalid_form_body("UNFURLED_MEDIA_ITEM_REFERENCED_ATTACHMENT_NOT_FOUND")
        if method == "POST" and strictness.push_is_blank(body, unasked_dm=channel and not channel.guild_id):
            breaches.append(f"{method} {path} makes a blank push")
        return dispatch(backend, method, path, json=json, files=files, **rest)

    monkeypatch.setattr(router, "dispatch", checked)
    return breaches
