"""What Discord does with messages and tokens. It forgets what is old, so that a long run stays small."""

import time
from collections import OrderedDict

from tests.support.standin.model import (
    ApiError,
    Call,
    Channel,
    Interaction,
    Json,
    Message,
    User,
    flattened,
    snowflake,
)
from tests.support.strictness import (
    COMPONENTS_V2,
    DM,
    EPHEMERAL,
    GROUP_DM,
    WITH_BOT,
    files_not_uploaded,
    push_is_blank,
    shows_a_hand,
)

FIRST_RESPONSE_WITHIN, TOKEN_LIFE, NONCE_LIFE = 3, 15 * 60, 2 * 60  # seconds
MESSAGES_KEPT = 60  # in each channel: of the public ones, and of each person's private ones
MOST_COMPONENTS, MOST_TEXT = 40, 4000


class World:
    def __init__(self) -> None:
        self.bot = User("Sergeant Major")
        self.application: Json = {}  # fields that differ from a well set-up application's
        self.commands: list[Json] = []
        self.emojis: list[Json] = []
        self.users: dict[int, User] = {}
        self.channels: dict[int, Channel] = {}
        self.interactions: OrderedDict[str, Interaction] = OrderedDict()  # by token
        self.public_hands: list[Message] = []  # that were written where more than one person could see them
        self._nonces: OrderedDict[tuple[int, str], tuple[float, Message]] = OrderedDict()

    def new_user(self) -> User:
        user = User(f"Player {len(self.users) + 1}")
        self.users[user.id], self.channels[user.dm.id] = user, user.dm
        return user

    def new_channel(self, guild_id: int | None = None) -> Channel:
        """In a new server, unless one is given."""
        channel = Channel(guild_id or snowflake())
        self.channels[channel.id] = channel
        return channel

    def allow_user_installs(self) -> None:
        self.application["integration_types_config"] = {"0": {}, "1": {}}

    def replace_application(self) -> None:
        """The host makes a new application. The old one's messages and DM channels stay, but are not the bot's."""
        self.bot.id, self.commands, self.emojis = snowflake(), [], []
        self._nonces.clear()
        for user in self.users.values():
            user.dm.foreign = True
            user.dm = Channel(None, watcher=user.dm.watcher)
            self.channels[user.dm.id] = user.dm

    def new_group(self, people: list[User]) -> Channel:
        """Two people have an ordinary DM."""
        channel = Channel(None, type=DM if len(people) == 2 else GROUP_DM, people=people)
        self.channels[channel.id] = channel
        return channel

    def new_interaction(self, user: User, channel: Channel, tapped: Message | None, asked: str) -> Interaction:
        interaction = Interaction(user, channel, tapped, asked)
        self.interactions[interaction.token] = interaction
        while interaction.made_at - next(iter(self.interactions.values())).made_at > TOKEN_LIFE:
            self.interactions.popitem(last=False)
        return interaction

    def post(self, channel: Channel, call: Call, body: Json, asker: User | None = None) -> Message:
        """Only what answers an `asker` can be ephemeral."""
        now = time.monotonic()
        while self._nonces and now - next(iter(self._nonces.values()))[0] > NONCE_LIFE:
            self._nonces.popitem(last=False)
        nonce = (channel.id, str(body.get("nonce")))
        if body.get("enforce_nonce") and nonce in self._nonces:
            return self._nonces[nonce][1]
        message = Message(channel, asker if body.get("flags", 0) & EPHEMERAL else None, author_id=self.bot.id)
        self.write(message, call, body)
        call.blank_push = push_is_blank(body, unasked_dm=not (channel.guild_id or asker))
        channel.messages[message.id] = message
        if len(channel.messages) > MESSAGES_KEPT:
            alike = [each for each in channel.messages.values() if each.only_for is message.only_for]
            if len(alike) > MESSAGES_KEPT:
                self.delete(alike[0])
        if "nonce" in body:
            self._nonces[nonce] = (now, message)
        return message

    def write(self, message: Message, call: Call, body: Json) -> None:
        """A body that lists attachments replaces them. One that does not keeps them, unless it answers a tap."""
        if message.deleted:
            raise ApiError(404, 10008, "Unknown Message")
        if files_not_uploaded(body, call.files):
            raise ApiError(400, 50035, "UNFURLED_MEDIA_ITEM_REFERENCED_ATTACHMENT_NOT_FOUND")
        content = body.get("content", message.content) or ""
        if content and (message.flags | body.get("flags", 0)) & COMPONENTS_V2:
            raise ApiError(400, 50035, "A message of components can have no content")
        files = call.files if "attachments" in body or call.action == "respond" else message.files | call.files
        components = body.get("components", message.components)
        message.controls, message.content = _checked_controls(components, files), content
        message.components, message.files, message.changed_at = components, files, time.monotonic()
        message.flags = (message.flags | body.get("flags", 0)) & ~EPHEMERAL | (EPHEMERAL if message.only_for else 0)
        call.message = message
        if message.channel.context != WITH_BOT and not message.only_for and shows_a_hand(body):
            self.public_hands.append(message)
        if (interaction := call.interaction) and interaction.reply is None and (components or content):
            interaction.reply, interaction.reply_in = message.text, message
            interaction.replied.set()
        if message.channel.watcher:
            message.channel.watcher(message)

    def delete(self, message: Message) -> None:
        message.channel.messages.pop(message.id, None)
        message.deleted, message.controls, message.components = True, {}, []
        if message.channel.watcher:
            message.channel.watcher(message)


def _checked_controls(components: list[Json], files: dict[str, int]) -> dict[str, Json]:
    parts = list(flattened(components))
    controls = [part for part in parts if "custom_id" in part]
    by_id = {control["custom_id"]: control for control in controls}
    shown = [item["media"]["url"] for part in parts for item in part.get("items", ())]
    if len(parts) > MOST_COMPONENTS or sum(len(part.get("content", "")) for part in parts) > MOST_TEXT:
        raise ApiError(400, 50035, "The message is too large")
    if len(by_id) < len(controls):
        raise ApiError(400, 50035, "A custom id is used twice")
    if any(url.removeprefix("attachment://") not in files for url in shown):
        raise ApiError(400, 50035, "A picture is not among the attachments")
    return by_id
