"""Remembers how each person at one table can be reached: their DM channel, and where they like to play."""

from functools import partial

from bot.delivery.api.tokens import Token
from bot.delivery.messages.keys import PANELS, SlotKey, SlotKind, reader_of
from bot.delivery.messages.source import Services
from bot.model.origin import InTournament
from bot.model.venue import Caller
from bot.tables.registry import Tables
from bot.tables.table import Table
from bot.tables.use_cases import reports


class Readers:
    """People are known by user id, since a seat may change hands."""

    def __init__(self, services: Services, tables: Tables, table: Table) -> None:
        self._services, self._tables, self._table = services, tables, table
        self.refusing_dms: set[int] = set()
        self.playing_in_channel: set[int] = set()  # where they last moved, or asked for their hand
        self._dm_channels: dict[int, int | None] = {}  # what is newer than the store; None if the stored one is refused

    def note_panel_asked_for(self, caller: Caller, kind: SlotKind) -> None:
        """Learns from the place in which someone has moved or asked for their hand."""
        user_id, channel_id = caller.user_id, caller.venue.channel_id
        if kind is SlotKind.CHANNEL_PANEL:
            self.playing_in_channel.add(user_id)
        elif kind is SlotKind.DM_PANEL:
            self.playing_in_channel.discard(user_id)
            self.refusing_dms.discard(user_id)
            if channel_id and channel_id != self.dm_channel(user_id):
                self._remember_dm_channel(user_id, channel_id)

    def is_reached_by_dm(self, caller: Caller) -> bool:
        """Whether the caller is known to play in the DM channel that they are calling from, and nowhere else."""
        is_elsewhere = caller.user_id in self.playing_in_channel or caller.user_id in self.refusing_dms
        return not is_elsewhere and caller.venue.channel_id == self.dm_channel(caller.user_id)

    def dm_channel(self, user_id: int) -> int | None:
        """Returns the id of the person's DM channel, or None if one has yet to be opened."""
        table = self._table.snapshot
        if user_id in self._dm_channels:
            return self._dm_channels[user_id]
        if table.state.venue.private:
            return table.state.venue.channel_id
        return table.preferences[user_id].dm_channel_id if user_id in table.preferences else None

    def takes_no_dms(self, user_id: int) -> bool:
        """Whether the person must get their panel in the channel.

        A tournament opens no DM channels: it seats dozens at once, and Discord takes such a burst for spam.
        """
        in_tournament = isinstance(self._table.snapshot.state.origin, InTournament)
        return user_id in self.refusing_dms or (in_tournament and not self.dm_channel(user_id))

    async def open_dm(self, user_id: int) -> None:
        self._remember_dm_channel(user_id, await self._services.api.open_dm(user_id))

    def forget_dm_channel(self, user_id: int, refused_id: int | None) -> bool:
        """Forgets a stored DM channel that Discord does not know. Returns whether another is worth trying.

        It is not, if the refused channel was opened or used during this game.
        """
        if user_id not in self._dm_channels and refused_id == self.dm_channel(user_id):
            self._dm_channels[user_id] = None
        return refused_id != self.dm_channel(user_id)

    def token_to_send(self, key: SlotKey) -> Token | None:
        """Returns an interaction's token through which that message could be posted, if there is one."""
        state, tokens = self._table.snapshot.state, self._services.api.tokens
        venue = state.venue
        if key.kind in PANELS:
            in_channel = key.kind is SlotKind.CHANNEL_PANEL and not venue.private
            user_id = reader_of(state, key)
            return tokens.get(user_id, (venue.channel_id or 0) if in_channel else None) if user_id else None
        if venue.in_group:
            return tokens.newest(state.user_ids, venue.channel_id)
        if key.kind is SlotKind.GAME_OVER and venue.private:  # its player may share no server with the bot
            return tokens.newest(state.user_ids, None)
        return None

    def _remember_dm_channel(self, user_id: int, channel_id: int) -> None:
        self._dm_channels[user_id] = channel_id
        save = partial(reports.remember_dm_channel, self._tables, self._table, user_id, channel_id)
        self._services.tasks.start(save)
