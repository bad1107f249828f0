"""The planner and its transitions, against a model of one channel in which anything may happen in any order."""

from itertools import count
from random import Random

import pytest

from bot.delivery.api.failures import Failure
from bot.delivery.api.message import SentMessage
from bot.delivery.api.tokens import Token
from bot.delivery.messages.outcomes import Recovery, after_failure, after_success, before_request, recovery_for
from bot.delivery.messages.planner import (
    Answer,
    Delete,
    Done,
    Edit,
    OpenDm,
    Repost,
    Routes,
    Send,
    Wait,
    Wish,
    plan,
    plan_answer,
)
from bot.delivery.messages.state import MessageState
from bot.screens.screen import plain

CHANNEL = 1


def new_token():
    return Token(1, 1, "")


class Panel:
    """One slot, and the messages that its player can see. Requests and answers are generators, so they interleave."""

    def __init__(self, rng, by_id):
        self.rng, self.by_id = rng, by_id
        self.revision, self.state, self.token = 1, MessageState(), None
        self.visible, self.uneditable, self.nonces, self.ids = {}, set(), {}, count(1)
        self.request = self.answer = None
        self.faults = True
        self.unheard_of = set()  # messages that were posted, though Discord's answer was lost

    @property
    def wish(self):
        return Wish(plain(f"screen {self.revision}"), self.revision, identity=self.revision)

    @property
    def routes(self):
        own = self.state.message and self.state.message.live_token
        newest = self.token if self.token and self.token.alive and not self.by_id else None
        return Routes(CHANNEL, self.by_id, own, newest)

    def change(self):
        self.revision += 1

    def step(self):
        """Takes the loop one step on. Returns False if it has nothing to do."""
        if self.request:
            self.request = next(self.request, None) and self.request
            return True
        step = plan(self.wish, self.state, self.routes)
        assert not isinstance(step, Delete | Done | OpenDm)
        if isinstance(step, Wait):
            has_rested = self.state.rest > 0 and not self.state.answering
            self.state = self.state._replace(rest=0)
            return has_rested
        self.request = self._make(step, self.wish, self.routes)
        return next(self.request)

    def tap(self, message_id=None):
        """Begins an answer, or takes one a step on."""
        if self.answer:
            self.answer = next(self.answer, None) and self.answer
        elif self.visible or not self.by_id:
            self.answer = self._answer(message_id or self.rng.choice([*self.visible, None]))
            next(self.answer)

    def lose_the_message(self):
        """Someone deletes it, which the bot can find out only at its next edit."""
        if self.visible and not (self.request or self.answer):
            del self.visible[max(self.visible)]
            self.change()

    def age_the_message(self):
        self.uneditable |= set(self.visible)

    def expire_tokens(self):
        for token in (self.token, self.state.message and self.state.message.token):
            if token:
                token.retire()

    def _make(self, request, wish, routes):
        self.state = before_request(self.state, request, wish)
        identity = self.state.first_send and self.state.first_send.identity
        yield True
        failure, sent = Failure.PASSING, None
        if not self._chance(0.15):
            failure, sent = self._land(request, wish.screen.fingerprint, identity)
        yield True
        # Only an edit or a send with a nonce can safely be repeated, so only their answers are lost here.
        if sent and (isinstance(request, Edit) or not request.token) and self._chance(0.15):
            self.unheard_of |= {sent.id} if isinstance(request, Send) else set()
            failure, sent = Failure.PASSING, None
        if sent:
            self.state, surplus = after_success(self.state, request, sent)
            self._delete(surplus)
        elif not self.state.overlapped:
            recovery = recovery_for(request, failure, self.state, wish, routes)
            assert recovery in (Recovery.RETRY, Recovery.SEND_AGAIN, Recovery.REPLACE)
            self.state = after_failure(self.state, recovery, self.revision)
        self.state = self.state.request_ended()

    def _land(self, request, fingerprint, identity):
        if isinstance(request, Edit):
            if request.message.id not in self.visible:
                return Failure.GONE, None
            if request.message.id in self.uneditable and not request.token:
                return Failure.UNEDITABLE, None
            self.visible[request.message.id] = fingerprint
            return None, request.message._replace(shown=fingerprint)
        if request.token or identity not in self.nonces:
            self.nonces[identity] = new_id = next(self.ids)
            self.visible[new_id] = fingerprint
        return None, SentMessage(CHANNEL, self.nonces[identity], fingerprint, request.token)

    def _answer(self, tapped_id):
        self.state, fingerprint, self.token = self.state.answer_begun(), self.wish.screen.fingerprint, new_token()
        how = plan_answer(self.state, tapped_id, ephemeral=not self.by_id)
        if how is Answer.UPDATE_TAPPED and self.state.newest_id == tapped_id:
            self.state = self.state.contents_unknown()
        yield True
        if how is Answer.POINT_TO_NEWER:
            self.visible.pop(tapped_id, None)  # it becomes a link, and so is no longer a panel
        elif not self._chance(0.1):
            message_id = tapped_id if how is Answer.UPDATE_TAPPED and tapped_id in self.visible else next(self.ids)
            self.visible[message_id] = fingerprint
            yield True
            self.state, surplus = self.state.keeping(SentMessage(CHANNEL, message_id, fingerprint, self.token))
            self._delete(surplus)
        self.state = self.state.answer_ended()

    def _delete(self, message):
        if message:
            self.visible.pop(message.id, None)

    def _chance(self, share):
        return self.faults and self.rng.random() < share

    def settle(self):
        self.faults = False
        while self.answer:
            self.tap()
        if not self.by_id:
            self.token = new_token()  # the player's next interaction
        assert not all(self.step() for _ in range(50)), "the loop never stops"


@pytest.mark.parametrize("by_id", [True, False], ids=["in a DM", "by token alone"])
def test_whatever_happens_a_player_ends_with_one_panel_and_it_shows_the_newest_screen(by_id):
    for seed in range(1500):
        panel = Panel(rng := Random(seed), by_id)
        rare = [panel.lose_the_message, panel.age_the_message, panel.expire_tokens]
        events = [panel.step, panel.change, panel.tap, *rare]
        for event in rng.choices(events, [12, 3, 5, 1, 1, 1], k=rng.randrange(60)):
            event()
        panel.settle()
        # If a tap was answered before a lost send was retried, the bot cannot know of that copy until it is tapped.
        for copy in sorted(panel.unheard_of & set(panel.visible) - {panel.state.message.id}):
            panel.tap(copy)
            panel.settle()
        assert list(panel.visible.values()) == [panel.wish.screen.fingerprint], seed
        assert list(panel.visible) == [panel.state.message.id], seed


SCREEN, STALE = plain("new"), MessageState(SentMessage(CHANNEL, 7, "old"))
CURRENT, TOKEN = MessageState(SentMessage(CHANNEL, 7, SCREEN.fingerprint)), new_token()
BY_TOKEN = Routes(CHANNEL, by_id=False, send_token=TOKEN)


@pytest.mark.parametrize(
    ("wish", "state", "routes", "step"),
    [
        ({}, MessageState(), Routes(CHANNEL), Send(CHANNEL)),
        ({}, MessageState(), Routes(None), OpenDm()),
        ({}, MessageState(), Routes(CHANNEL, by_id=False), Wait()),
        ({"may_send": False}, MessageState(), Routes(CHANNEL), Done()),
        ({}, STALE, Routes(CHANNEL, edit_token=TOKEN), Edit(STALE.message, TOKEN)),
        ({}, STALE, BY_TOKEN, Send(CHANNEL, TOKEN)),
        ({"repost": Repost.IF_LOST}, STALE, BY_TOKEN, Wait()),
        ({}, STALE._replace(rest=3), Routes(CHANNEL), Wait()),
        ({}, STALE._replace(given_up_at=1), Routes(CHANNEL), Wait()),
        ({}, STALE._replace(given_up_at=0), Routes(CHANNEL), Edit(STALE.message)),
        ({"is_final": True}, CURRENT.answer_begun(), Routes(CHANNEL), Wait()),
        ({"is_final": True}, CURRENT, Routes(CHANNEL), Done()),
        ({}, CURRENT, Routes(CHANNEL), Wait()),
        ({"replace": True}, CURRENT, BY_TOKEN, Send(CHANNEL, TOKEN)),
        ({"screen": None}, CURRENT, Routes(CHANNEL), Delete()),
        ({}, CURRENT, Routes(2, has_moved=True), Delete()),
    ],
)
def test_the_next_step(wish, state, routes, step):
    assert plan(Wish(SCREEN, 1)._replace(**wish), state, routes) == step
