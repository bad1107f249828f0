"""The result of a daily deal. What is shared names no card or suit, since others have yet to play it."""

from bot.store.daily import Attempt
from bot.store.sitting import Sitting
from bot.tables.daily import DEALER, DailyResult, end_of
from bot.tables.seating import FORMER_PLAYER
from bot.ui.controls import Verb, control
from bot.ui.screen import Button, Look, Screen, plain, rows, screen
from bot.ui.wording import counted, escaped, moment, small

RANKS_LISTED = 10


def daily_result(sitting: Sitting, tricks: int, result: DailyResult, last_trick: str) -> Screen:
    assert sitting.day is not None
    ranks = [
        f"**{rank}.** {_name(attempt)}: {counted(attempt.tricks or 0, 'trick')}"
        for place, (rank, attempt) in enumerate(result.ranking)
        if place < RANKS_LISTED or attempt.game_id == sitting.id
    ]
    in_time = any(attempt.game_id == sitting.id for _, attempt in result.ranking)
    earlier = result.to_review
    buttons = [
        Button("Share", control(Verb.SHARE, sitting.id), Look.MAIN),
        Button("Review", control(Verb.REVIEW, earlier.game_id, 1)) if earlier else None,
    ]
    review = f"Review shows your deal of {earlier.day}. " if earlier else ""
    if not earlier or earlier.game_id != sitting.id:
        review += f"This deal's review, and a new deal, open {moment(end_of(sitting.day))}."
    return screen(
        f"### Daily deal, {sitting.day}",
        f"You took **{counted(tricks, 'trick')}**. From your seat, the hard computer took **{result.par}**.",
        small(f"Last trick: {last_trick}"),
        f"Streak: {counted(result.streak, 'day')}"
        if in_time
        else "You finished after the day ended, so this is unranked.",
        *ranks,
        small(review),
        *rows(buttons),
    )


def share_line(sitting: Sitting, tricks: int, result: DailyResult) -> Screen:
    gap = tricks - result.par
    against = f"{abs(gap)} {'more' if gap > 0 else 'fewer'} than" if gap else "level with"
    streak = f" Streak: {counted(result.streak, 'day')}." if result.streak > 1 else ""
    name = escaped(sitting.players[DEALER].name)
    line = (
        f"**Sergeant Major daily, {sitting.day}:** {name} took {counted(tricks, 'trick')}, {against} the hard computer."
    )
    return plain(line + streak, small("Play the same cards with `/sergeant daily`."))


def _name(attempt: Attempt) -> str:
    return escaped(attempt.name) if attempt.user_id else FORMER_PLAYER
