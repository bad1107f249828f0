"""Discord's rate limits, and the headers that report them."""

from collections import deque
from dataclasses import dataclass

from tests.support.standin.model import Call

REQUESTS_A_SECOND = 50
MESSAGES, MESSAGE_WINDOW = 5, 5.0  # in one channel; sends, edits and deletions share them, and new threads have as many


@dataclass(frozen=True, slots=True)
class Verdict:
    headers: dict[str, str]
    retry_after: float = 0  # seconds, if the request is refused


def _headers(bucket: str, limit: int, remaining: int, reset_after: float) -> dict[str, str]:
    return {
        "X-RateLimit-Bucket": bucket,
        "X-RateLimit-Limit": str(limit),
        "X-RateLimit-Remaining": str(remaining),
        "X-RateLimit-Reset-After": f"{reset_after:.3f}",
    }


# Without headers, discord.py would send a route's requests one at a time.
AMPLE = Verdict(_headers("ample", 1000, 999, 0.001))
EXEMPT = Verdict({})


class Limits:
    def __init__(self, *, enforced: bool) -> None:
        self.enforced = enforced
        self._last_second: deque[float] = deque()  # a sliding window, which is the stricter reading
        self._windows: dict[tuple[str, int], tuple[float, int]] = {}  # when each ends, and how many are used

    def judge(self, call: Call) -> Verdict:
        if not call.counted:
            return EXEMPT
        if not self.enforced:
            return AMPLE
        now = call.arrived_at
        while self._last_second and self._last_second[0] <= now - 1:
            self._last_second.popleft()
        if len(self._last_second) >= REQUESTS_A_SECOND:
            call.over_global_limit = True
            return Verdict(
                {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}, self._last_second[0] + 1 - now
            )
        self._last_second.append(now)
        bucket = "threads" if call.action == "open_thread" else "messages"
        return self._in_channel(bucket, call.channel.id, now) if call.channel else AMPLE

    def _in_channel(self, bucket: str, channel_id: int, now: float) -> Verdict:
        ends, used = self._windows.get((bucket, channel_id), (0, 0))
        if now >= ends:
            ends, used = now + MESSAGE_WINDOW, 0
        if used == MESSAGES:
            return Verdict(_headers(bucket, MESSAGES, 0, ends - now) | {"X-RateLimit-Scope": "user"}, ends - now)
        self._windows[bucket, channel_id] = (ends, used + 1)
        return Verdict(_headers(bucket, MESSAGES, MESSAGES - used - 1, ends - now))
