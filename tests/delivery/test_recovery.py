import pytest

from bot.delivery.api.failures import Failure
from bot.delivery.api.message import SentMessage
from bot.delivery.api.tokens import Token
from bot.delivery.messages.outcomes import Recovery, recovery_for, retry_wait
from bot.delivery.messages.planner import Edit, Repost, Routes, Send, Wish
from bot.delivery.messages.state import MessageState

MESSAGE, TOKEN = SentMessage(1, 2), Token(1, 1, "")


def recovery(request, failure, by_dm=False, text_only=False, repost=Repost.ALWAYS):
    state, wish = MessageState(text_only=text_only), Wish(None, 1, repost=repost)
    return recovery_for(request, failure, state, wish, Routes(1, by_dm=by_dm))


@pytest.mark.parametrize(
    ("made", "failure", "facts", "step"),
    [
        (Edit(MESSAGE), Failure.PASSING, {}, Recovery.RETRY),
        (Edit(MESSAGE, TOKEN), Failure.GONE, {}, Recovery.SEND_AGAIN),
        (Edit(MESSAGE), Failure.GONE, {"repost": Repost.NEVER}, Recovery.GIVE_UP),
        (Edit(MESSAGE), Failure.UNEDITABLE, {}, Recovery.REPLACE),
        (Edit(MESSAGE, TOKEN), Failure.TOKEN_DEAD, {}, Recovery.DROP_TOKEN),
        (Send(None, TOKEN), Failure.SHUT_OUT, {"by_dm": True}, Recovery.DROP_TOKEN),
        (Send(1), Failure.SHUT_OUT, {"by_dm": True}, Recovery.USE_CHANNEL),
        (Send(1), Failure.SHUT_OUT, {}, Recovery.SHUT_OUT),
        (Send(1), Failure.UNEDITABLE, {}, Recovery.SHUT_OUT),
        (Edit(MESSAGE, TOKEN), Failure.REJECTED, {}, Recovery.LEAVE_OUT_PICTURE),
        (Send(1), Failure.REJECTED, {"text_only": True}, Recovery.GIVE_UP),
    ],
)
def test_the_step_after_each_failure(made, failure, facts, step):
    assert recovery(made, failure, **facts) is step


def test_waits_grow_to_a_minute_and_no_step_can_spin():
    assert [retry_wait(Recovery.RETRY, failures) for failures in (1, 2, 3, 7, 10**6)] == [1, 2, 4, 60, 60]
    assert [retry_wait(Recovery.SEND_AGAIN, failures) for failures in (1, 3, 4)] == [0, 0, 8]
