"""The REST routes that the bot uses. Each handler gives the JSON to send back, or None for no content."""

import re
from collections.abc import Callable
from typing import Any

from tests.support.standin import payloads
from tests.support.standin.model import CREATE_THREADS, ApiError, Call, Channel, Interaction, Json, Message, snowflake
from tests.support.standin.world import FIRST_RESPONSE_WITHIN, TOKEN_LIFE, World
from tests.support.strictness import FOLLOW_UPS_WITHOUT_BOT, shuts_out

Handler = Callable[[World, Call], Any]

NEW_MESSAGE, THINKING, SILENT_DEFERRAL, UPDATE = 4, 5, 6, 7


def read_self(world: World, call: Call) -> Json:
    return payloads.user(world.bot) | {"bot": True}


def read_application(world: World, call: Call) -> Json:
    return payloads.application(world.bot) | world.application


def read_commands(world: World, call: Call) -> list[Json]:
    return world.commands


def sync_commands(world: World, call: Call) -> list[Json]:
    allowed = world.application.get("integration_types_config") or {str(payloads.SERVER_INSTALL)}
    if any(str(kind) not in allowed for each in call.body for kind in each["integration_types"]):
        raise ApiError(400, 50035, "The application does not support that kind of install")
    world.commands = [each | {"id": str(snowflake()), "application_id": str(world.bot.id)} for each in call.body]
    return world.commands


def read_emojis(world: World, call: Call) -> Json:
    return {"items": world.emojis}


def add_emoji(world: World, call: Call) -> Json:
    if any(emoji["name"] == call.body["name"] for emoji in world.emojis):
        raise ApiError(400, 50035, "That emoji name is taken")
    world.emojis.append({"id": str(snowflake()), "name": call.body["name"]})
    return world.emojis[-1]


def open_dm(world: World, call: Call) -> Json:
    if not (user := world.users.get(int(call.body["recipient_id"]))):
        raise ApiError(404, 10013, "Unknown User")
    return payloads.channel(user.dm, user)


def read_channel(world: World, call: Call) -> Json:
    return payloads.channel(_open_channel(call), world.bot)


def open_thread(world: World, call: Call) -> Json:
    """Whoever watches the channel watches its threads too."""
    parent, name = _open_channel(call), call.body["name"]
    if not parent.permissions & CREATE_THREADS:
        raise ApiError(403, 50013, "Missing Permissions")
    if not 1 <= len(name) <= 100:
        raise ApiError(400, 50035, "A thread's name has 1 to 100 characters")
    thread = Channel(parent.guild_id, type=call.body["type"], name=name, parent=parent, watcher=parent.watcher)
    thread.owner_id, world.channels[thread.id] = world.bot.id, thread
    parent.threads.append(thread)
    return payloads.channel(thread, world.bot)


def read_threads(world: World, call: Call) -> Json:
    threads = (each for each in world.channels.values() if each.parent and each.guild_id == call.guild_id)
    return {"threads": [payloads.channel(each, world.bot) for each in threads], "members": []}


def read_member(world: World, call: Call) -> Json:
    if not (user := world.users.get(call.user_id)) or user.departed:
        raise ApiError(404, 10007, "Unknown Member")
    return payloads.member(user)


def send(world: World, call: Call) -> Json:
    if _open_channel(call).closed:
        raise ApiError(400, 50007, "Cannot send messages to this user")  # it has come as a 403 too
    return payloads.message(world.post(_channel(call), call, call.body), world.bot)


def edit(world: World, call: Call) -> Json:
    if (message := _message(call)).author_id != world.bot.id:
        raise ApiError(403, 50005, "Cannot edit a message authored by another user")
    world.write(message, call, call.body)
    return payloads.message(message, world.bot)


def delete(world: World, call: Call) -> None:
    world.delete(_message(call))


def respond(world: World, call: Call) -> Json | None:
    interaction, kind, data = call.interaction, call.body["type"], call.body.get("data") or {}
    if interaction and interaction.answered_at is not None:
        raise ApiError(400, 40060, "Interaction has already been acknowledged")
    if not interaction or call.arrived_at - interaction.made_at > FIRST_RESPONSE_WITHIN:
        raise ApiError(404, 10062, "Unknown interaction")
    if kind in (NEW_MESSAGE, THINKING):
        message = world.post(interaction.channel, call, data, interaction.user)
    elif kind in (SILENT_DEFERRAL, UPDATE) and interaction.tapped:
        message = interaction.tapped
        if kind == UPDATE:
            world.write(message, call, data)
    else:
        raise ApiError(400, 50035, "That response does not suit the interaction")
    interaction.answered_at, interaction.original = call.arrived_at, message
    if "with_response" not in call.query:
        return None
    resource = {"message": payloads.message(message, world.bot)} if kind in (NEW_MESSAGE, UPDATE) else {}
    return {
        "interaction": {"id": str(interaction.id), "response_message_id": str(message.id)},
        "resource": {"type": kind, **resource},
    }


def follow_up(world: World, call: Call) -> Json:
    interaction = _answered(call)
    if interaction.channel.without_bot and len(interaction.follow_ups) >= FOLLOW_UPS_WITHOUT_BOT:
        raise ApiError(400, 40094, "This interaction has hit the maximum number of follow up messages")
    interaction.follow_ups.append(world.post(interaction.channel, call, call.body, interaction.user))
    return payloads.message(interaction.follow_ups[-1], world.bot)


def _channel(call: Call) -> Channel:
    if call.channel is None:
        raise ApiError(404, 10003, "Unknown Channel")
    return call.channel


def _open_channel(call: Call) -> Channel:
    """For a request made with the bot's own token."""
    channel = _channel(call)
    is_not_ours = channel.without_bot or channel.foreign
    if is_not_ours or shuts_out(channel.type, channel.permissions, in_thread=channel.has_bot):
        raise ApiError(403, 50001, "Missing Access")
    return channel


def _answered(call: Call) -> Interaction:
    if not call.interaction or call.arrived_at - call.interaction.made_at > TOKEN_LIFE:
        raise ApiError(401, 50027, "Invalid Webhook Token")
    if call.interaction.answered_at is None:
        raise ApiError(404, 10015, "Unknown Webhook")
    return call.interaction


def _message(call: Call) -> Message:
    """An ephemeral message can be reached only through a token, and a token reaches only its own messages."""
    original = None if call.counted else _answered(call).original
    channel = _open_channel(call) if call.counted else _channel(call)
    message = channel.messages.get(int(call.message_id)) if call.message_id.isdigit() else original
    if message is None or (
        message.only_for if call.counted else message not in (original, *_answered(call).follow_ups)
    ):
        raise ApiError(404, 10008, "Unknown Message")
    return message


_BY_TOKEN = r"/webhooks/\d+/(?P<token>[^/]+)"
_IN_CHANNEL = r"/channels/(?P<channel>\d+)/messages"
_ROUTES: dict[str, Handler] = {
    r"POST /interactions/\d+/(?P<token>[^/]+)/callback": respond,
    f"PATCH {_BY_TOKEN}/messages/(?P<message>[^/]+)": edit,
    f"PATCH {_IN_CHANNEL}/(?P<message>[^/]+)": edit,
    f"POST {_BY_TOKEN}": follow_up,
    f"POST {_IN_CHANNEL}": send,
    f"DELETE {_BY_TOKEN}/messages/(?P<message>[^/]+)": delete,
    f"DELETE {_IN_CHANNEL}/(?P<message>[^/]+)": delete,
    r"GET /channels/(?P<channel>\d+)": read_channel,
    r"POST /channels/(?P<channel>\d+)/threads": open_thread,
    r"GET /guilds/(?P<guild>\d+)/threads/active": read_threads,
    r"GET /guilds/\d+/members/(?P<user>\d+)": read_member,
    "POST /users/@me/channels": open_dm,
    "GET /users/@me": read_self,
    "GET /oauth2/applications/@me": read_application,
    r"GET /applications/\d+/commands": read_commands,
    r"PUT /applications/\d+/commands": sync_commands,
    r"GET /applications/\d+/emojis": read_emojis,
    r"POST /applications/\d+/emojis": add_emoji,
}
_PATTERNS = [(re.compile(pattern), handler) for pattern, handler in _ROUTES.items()]


def unknown_route(world: World, call: Call) -> None:
    raise ApiError(404, 0, "The stand-in has no such route")


def route_for(method: str, path: str) -> tuple[Handler, dict[str, str]]:
    line = f"{method} {path}"
    for pattern, handler in _PATTERNS:
        if found := pattern.fullmatch(line):
            return handler, found.groupdict()
    return unknown_route, {}
