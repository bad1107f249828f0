"""Whether a table's last change is news to someone who is not looking. Pure."""

from bot.model.options import Pace
from bot.model.preferences import AlertSetting
from bot.model.snapshot import Snapshot
from bot.model.table import OVER, Status, Vote
from bot.screens.screen import Screen
from bot.screens.table import news
from bot.text.formatter import speaking


def news_of(table: Snapshot) -> Screen | None:
    """Only the process that made the change knows what came before it, so news is sent at most once."""
    state, before = table.state, table.before
    if before is None or not state.venue.has_onlookers or state.status not in (Status.CANCELLED, *OVER):
        return None
    was, t = before.state, speaking(table.language)
    people = {
        seat: player.user_id
        for seat, player in enumerate(was.players)
        if player.is_person and player.user_id and before.preferences_of(seat).alerts is not AlertSetting.NEVER
    }
    if state.status is Status.CANCELLED:
        lapsed = was.deadline is not None and state.changed_at >= was.deadline - 1
        alone = sum(player.is_person for player in was.players) == 1  # and so probably closed it themselves
        return news.lobby_closed(t, people.values()) if people and (lapsed or not alone) else None
    if was.status not in OVER:
        slow = state.options.pace is Pace.RELAXED and not state.solo
        staying = [user_id for user_id in people.values() if user_id in state.user_ids]
        return news.game_ended(t, table.score_sheet, staying) if table.score_sheet and slow and staying else None
    for vote in (Vote.REMATCH, Vote.ONE_MORE):
        asked = any(new.vote is vote is not old.vote for new, old in zip(state.players, was.players, strict=True))
        if (
            asked
            and not state.followed
            and (waited_for := [people[seat] for seat in state.yet_to_agree(vote) if seat in people])
        ):
            return news.offer(t, state, vote, waited_for)
    return None
