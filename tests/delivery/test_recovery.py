import pytest

from bot.delivery.api.failures import Failure
from bot.delivery.api.message import SentMessage
from bot.delivery.api.tokens import Token
from bot.delivery.messages.recovery import Recovery, Request, next_step, seconds_before

MESSAGE, TOKEN = SentMessage(1, 2), Token(1, 1, "", None)


@pytest.mark.parametrize(
    ("made", "failure", "step"),
    [
        (Request(MESSAGE), Failure.PASSING, Recovery.RETRY),
        (Request(MESSAGE, TOKEN), Failure.GONE, Recovery.SEND_AGAIN),
        (Request(MESSAGE), Failure.UNEDITABLE, Recovery.REPLACE),
        (Request(MESSAGE, TOKEN), Failure.TOKEN_DEAD, Recovery.DROP_TOKEN),
        (Request(None, TOKEN, by_dm=True), Failure.SHUT_OUT, Recovery.DROP_TOKEN),
        (Request(by_dm=True), Failure.SHUT_OUT, Recovery.USE_CHANNEL),
        (Request(), Failure.SHUT_OUT, Recovery.PAUSE_TABLE),
        (Request(), Failure.UNEDITABLE, Recovery.PAUSE_TABLE),
        (Request(MESSAGE, TOKEN), Failure.REJECTED, Recovery.LEAVE_OUT_PICTURE),
        (Request(text_only=True), Failure.REJECTED, Recovery.GIVE_UP),
    ],
)
def test_the_step_after_each_failure(made, failure, step):
    assert next_step(made, failure) is step


def test_waits_grow_to_a_minute_and_no_step_can_spin():
    assert [seconds_before(Recovery.RETRY, failures) for failures in (1, 2, 3, 7, 10**6)] == [1, 2, 4, 60, 60]
    assert [seconds_before(Recovery.SEND_AGAIN, failures) for failures in (1, 3, 4)] == [0, 0, 8]
