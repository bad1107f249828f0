"""Where Discord is known to be stricter than simcord and the stand-in would be. Both hold the bot to these rules."""

import json
import re

EPHEMERAL, SILENT, COMPONENTS_V2 = 1 << 6, 1 << 12, 1 << 15
DM, VOICE, GROUP_DM, PUBLIC_THREAD, PRIVATE_THREAD, STAGE = 1, 2, 3, 11, 12, 13
IN_SERVER, WITH_BOT, AMONG_PEOPLE = 0, 1, 2  # an interaction's context
FOLLOW_UPS_WITHOUT_BOT = 5
CONNECT, MANAGE_THREADS = 1 << 20, 1 << 34


def files_not_uploaded(body, uploaded):
    """A message may name only the files that come with the same request, even when it has them already."""
    return set(re.findall(r'"attachment://([^"]+)"', json.dumps(body.get("components", [])))) - set(uploaded)


def push_is_blank(body, *, unasked_dm):
    """Whether this new message would notify someone with no text, as one made of components does."""
    pings = body.get("allowed_mentions", {}).get("users")
    return bool(unasked_dm or pings) and not body.get("flags", 0) & (SILENT | EPHEMERAL) and not body.get("content")


def shows_a_hand(body):
    """A panel always spells out its hand: in words, as a picture's alt text does, or a suit at a time."""
    written = json.dumps([body.get("content"), body.get("components")], ensure_ascii=False)
    return bool(re.search(r'Your hand:|(?:[♠♥♦♣]|<:sm_\w+:\d+>) (?:10|[2-9JQKA])[\s"\\]', written))


def shuts_out(channel_type, permissions, *, in_thread):
    """Reasons for "Missing Access" that View Channel and Send Messages do not show."""
    if channel_type == PRIVATE_THREAD:
        return not (in_thread or permissions & MANAGE_THREADS)
    return channel_type in (VOICE, STAGE) and not permissions & CONNECT
