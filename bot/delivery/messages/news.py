"""Decides whether a table's last change is worth a notification to someone who is not looking. Pure."""

from bot.engine.deal import Seat
from bot.model.options import Pace
from bot.model.preferences import AlertSetting
from bot.model.snapshot import Snapshot
from bot.model.table import OVER, Status, TableState, Vote
from bot.screens.screen import Screen
from bot.screens.table import news
from bot.text.formatter import Formatter, speaking


def news_of(table: Snapshot) -> Screen | None:
    """Returns the notification for a lobby that closed, a slow game that ended, or an offer to play again.

    Only the process that made the change knows what came before it, so news is sent at most once.
    """
    state, before = table.state, table.before
    if before is None or not state.venue.has_onlookers:
        return None
    t, listeners = speaking(table.language), _willing_to_hear(before)
    if state.status is Status.CANCELLED:
        return _lobby_closed(t, before.state, state, listeners)
    if state.status not in OVER:
        return None
    if before.state.status not in OVER:
        return _game_ended(t, table, listeners)
    return _offer_to_play_again(t, before.state, state, listeners)


def _willing_to_hear(table: Snapshot) -> dict[Seat, int]:
    """Returns, by seat, the ids of the people who have not chosen never to be notified."""
    return {
        seat: player.user_id
        for seat, player in enumerate(table.state.players)
        if player.is_person and player.user_id and table.preferences_of(seat).alerts is not AlertSetting.NEVER
    }


def _lobby_closed(t: Formatter, was: TableState, state: TableState, listeners: dict[Seat, int]) -> Screen | None:
    timed_out = was.deadline is not None and state.changed_at >= was.deadline - 1
    closed_it_themselves = not timed_out and sum(player.is_person for player in was.players) == 1
    return news.lobby_closed(t, listeners.values()) if listeners and not closed_it_themselves else None


def _game_ended(t: Formatter, table: Snapshot, listeners: dict[Seat, int]) -> Screen | None:
    state = table.state
    is_slow = state.options.pace is Pace.RELAXED and not state.solo
    still_seated = [user_id for user_id in listeners.values() if user_id in state.user_ids]
    if table.score_sheet and is_slow and still_seated:
        return news.game_ended(t, table.score_sheet, still_seated)
    return None


def _offer_to_play_again(t: Formatter, was: TableState, state: TableState, listeners: dict[Seat, int]) -> Screen | None:
    if state.followed:
        return None
    new_votes = {new.vote for new, old in zip(state.players, was.players, strict=True) if new.vote is not old.vote}
    for vote in (Vote.REMATCH, Vote.ONE_MORE):
        waited_for = [listeners[seat] for seat in state.yet_to_agree(vote) if seat in listeners]
        if vote in new_votes and waited_for:
            return news.offer(t, state, vote, waited_for)
    return None
