"""The table of a game's kinds of message: who sees each, how long it lives, its priority, and what draws it."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from enum import Enum, auto

from bot.delivery.api.rate_limiter import Priority
from bot.delivery.messages import contents
from bot.delivery.messages.contents import Drawing
from bot.delivery.messages.keys import PANELS, SlotKey, SlotKind, has_changed_hands, reader_of, shows_a_past_deal
from bot.delivery.messages.planner import Repost
from bot.model.panel import PanelExtras
from bot.model.refusals import Refusal, Why
from bot.model.snapshot import Snapshot
from bot.model.table import UNDER_WAY, Status
from bot.model.venue import Venue
from bot.screens.next_steps import refusal_screen
from bot.screens.screen import Screen
from bot.text.formatter import Formatter, speaking


class Audience(Enum):
    EVERYONE = auto()  # in the table's channel
    PLAYER = auto()


class Lifetime(Enum):
    """How long a message is kept up to date. `wanted.py` says when it is wanted."""

    LOBBY = auto()  # until the lobby closes
    GAME = auto()  # until the game is over
    DEAL = auto()  # until its deal is over; the key's serial is the deal's number
    TURN = auto()  # while it is wanted, and then it is deleted; the serial is the move count
    NOTICE = auto()  # while it is wanted, and then it is deleted; any serial is the table's revision
    RECORD = auto()  # while it is wanted, and then it stays as it is


DELETED_WHEN_UNWANTED = (Lifetime.TURN, Lifetime.NOTICE)
DRAWN_FROM_THE_SNAPSHOT_ALONE = (Lifetime.LOBBY, Lifetime.GAME, Lifetime.DEAL)


@dataclass(frozen=True, slots=True)
class KindRules:
    audience: Audience
    lifetime: Lifetime
    repost: Repost
    priority: Priority  # unless `priority_of` finds that someone is waiting for it
    draw: Callable[[Drawing], Screen | None]


_EVERYONE, _PLAYER, _LOW = Audience.EVERYONE, Audience.PLAYER, Priority.BOARD
KINDS = {
    SlotKind.INVITATION: KindRules(_EVERYONE, Lifetime.LOBBY, Repost.IF_LOST, _LOW, contents.draw_invitation),
    SlotKind.CHECK_IN: KindRules(_EVERYONE, Lifetime.LOBBY, Repost.IF_LOST, _LOW, contents.draw_check_in),
    # A lobby names the players, who may be erased at any time.
    SlotKind.LOBBY: KindRules(_EVERYONE, Lifetime.GAME, Repost.ALWAYS, _LOW, contents.draw_lobby),
    SlotKind.CALL: KindRules(_EVERYONE, Lifetime.LOBBY, Repost.NEVER, _LOW, contents.draw_call),
    SlotKind.SEATING: KindRules(_EVERYONE, Lifetime.RECORD, Repost.IF_LOST, _LOW, contents.draw_seating),
    SlotKind.BOARD: KindRules(_EVERYONE, Lifetime.DEAL, Repost.ALWAYS, _LOW, contents.draw_board),
    SlotKind.DM_PANEL: KindRules(_PLAYER, Lifetime.DEAL, Repost.ALWAYS, _LOW, contents.draw_panel),
    SlotKind.CHANNEL_PANEL: KindRules(_PLAYER, Lifetime.DEAL, Repost.ALWAYS, _LOW, contents.draw_panel),
    SlotKind.ALERT: KindRules(_PLAYER, Lifetime.TURN, Repost.IF_LOST, Priority.ALERT, contents.draw_alert),
    SlotKind.PAUSE_NOTICE: KindRules(_EVERYONE, Lifetime.NOTICE, Repost.IF_LOST, _LOW, contents.draw_pause_notice),
    SlotKind.GAME_OVER: KindRules(_EVERYONE, Lifetime.RECORD, Repost.NEVER, _LOW, contents.draw_game_over),
    SlotKind.NEWS: KindRules(_EVERYONE, Lifetime.NOTICE, Repost.IF_LOST, _LOW, contents.draw_news),
}


def screen_for(
    table: Snapshot, key: SlotKey, extras: PanelExtras, *, by_dm: bool = False, as_text: bool = False
) -> Screen | None:
    """Returns what a message should show its reader, or None if it should not be there."""
    state, rules = table.state, KINDS[key.kind]
    if rules.audience is Audience.EVERYONE or key.seat is None:
        t = speaking(table.language)
    elif has_changed_hands(state, key):
        t = speaking(table.former_languages.get(reader_of(state, key), table.language))
        read_in = Venue(None, None, private=True) if by_dm else state.venue
        return refusal_screen(t, Refusal(Why.SEAT_LOST), read_in) if key.kind in PANELS else None
    elif state.players[key.seat].is_person:
        t = Formatter(table.preferences_of(key.seat))
    else:
        return None
    return rules.draw(Drawing(t.without_pictures() if as_text else t, table, key, extras, by_dm))


def private_copy(t: Formatter, table: Snapshot, key: SlotKey) -> Screen | None:
    """Returns a public message as one person would like to read it."""
    return KINDS[key.kind].draw(Drawing(t, table, key, PanelExtras(), by_dm=False))


def identity_of(table: Snapshot, key: SlotKey, screen: Screen | None) -> Hashable:
    """Returns what makes two attempts to post a message the same, so that Discord keeps only the first.

    A call or a score sheet is posted once, so it is the same whatever has happened at its table meanwhile.
    """
    if KINDS[key.kind].repost is Repost.NEVER:
        return table.state.id, key
    return table.state.id, table.state.revision, key, screen and screen.fingerprint


def is_final(table: Snapshot, key: SlotKey, wanted: Collection[SlotKey]) -> bool:
    """Whether a message, once up to date, will never change again."""
    status = table.state.status
    match KINDS[key.kind].lifetime:
        case Lifetime.LOBBY:
            return status is not Status.LOBBY
        case Lifetime.GAME:
            return status is not Status.LOBBY and status not in UNDER_WAY
        case Lifetime.DEAL:
            return (shows_a_past_deal(table, key) and not table.awaits_ranking) or has_changed_hands(table.state, key)
        case _:
            return key not in wanted


def shows_the_turn(table: Snapshot, key: SlotKey) -> bool:
    """Whether this message, when up to date, tells the player to act that it is their turn."""
    if key.seat is None or key.seat != table.to_act or has_changed_hands(table.state, key):
        return False
    lasts_a_turn = KINDS[key.kind].lifetime is Lifetime.TURN
    return key.serial == (table.game.move_count if lasts_a_turn else table.deal_number)


def priority_of(table: Snapshot, key: SlotKey, *, new: bool, plays_in_channel: bool) -> Priority:
    """Returns a message's place in the queue for the global rate limit. What someone is waiting for goes first."""
    rules = KINDS[key.kind]
    if rules.audience is Audience.EVERYONE and new:  # panels wait for a new board, so that they appear below it
        return Priority.TURN
    if key.kind in PANELS and shows_the_turn(table, key) and not plays_in_channel:
        return Priority.TURN
    return rules.priority


def is_waiting_players_panel(table: Snapshot, key: SlotKey) -> bool:
    """Whether this is the live panel of a player whose turn it is not."""
    return key.kind in PANELS and table.to_act not in (None, key.seat) and not is_final(table, key, ())


def is_only_looked_at(table: Snapshot, key: SlotKey) -> bool:
    """Whether this is a board, or a panel from which nobody can move now. A busy bot leaves out their pictures."""
    is_old_panel = key.kind in PANELS and key.serial != table.deal_number
    return key.kind is SlotKind.BOARD or is_old_panel or is_waiting_players_panel(table, key)
