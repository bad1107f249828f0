"""Discord's rate limits, and the headers that report them. Those that it does not publish are as they are reported."""

from collections import defaultdict, deque
from dataclasses import dataclass

from tests.support.standin.model import Call

# Each is so many requests in so many seconds.
GLOBAL = (50, 1.0)
MESSAGES = (5, 5.0)  # in one channel; sends, edits and deletions share them
THREADS = (5, 5.0)  # in one channel
FOLLOW_UPS_OF_AN_INTERACTION = (5, 2.0)
FOLLOW_UPS_IN_A_PLACE = (30, 60.0)  # a server, a group or a DM
DMS_OPENED = (25, 60.0)  # one more, and the bot is quarantined


@dataclass(frozen=True, slots=True)
class Verdict:
    headers: dict[str, str]
    retry_after: float = 0  # seconds, if the request is refused
    quarantined: bool = False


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
        self.threads = THREADS
        self.quarantined = False
        self.banned_until = 0.0
        self._sliding: dict[object, deque[float]] = defaultdict(deque)  # which is the stricter reading of a limit
        self._windows: dict[tuple[str, int], tuple[float, int]] = {}  # when each ends, and how many are used

    def judge(self, call: Call) -> Verdict:
        if not self.enforced:
            return AMPLE if call.counted else EXEMPT
        now = call.arrived_at
        if not call.counted:
            return self._follow_up(call, now) if call.action == "follow_up" else EXEMPT
        if wait := self._use("global", GLOBAL, now):
            call.over_global_limit = True
            return Verdict({"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}, wait)
        if call.action == "open_dm":
            self.quarantined |= bool(self._use("dms", DMS_OPENED, now))
            return Verdict(AMPLE.headers, quarantined=self.quarantined)
        if not call.channel:
            return AMPLE
        if call.action == "open_thread":
            return self._in_channel("threads", self.threads, call.channel.id, now)
        return self._in_channel("messages", MESSAGES, call.channel.id, now)

    def _follow_up(self, call: Call, now: float) -> Verdict:
        place = call.channel and (call.channel.guild_id or call.channel.id)
        wait = self._use(call.interaction and call.interaction.id, FOLLOW_UPS_OF_AN_INTERACTION, now)
        wait = wait or self._use(("follow-ups", place), FOLLOW_UPS_IN_A_PLACE, now)
        return Verdict({"X-RateLimit-Scope": "shared"}, wait) if wait else EXEMPT

    def _use(self, name: object, limit: tuple[int, float], now: float) -> float:
        """Counts a request and returns 0, or else returns the seconds until the limit allows one."""
        (most, seconds), recent = limit, self._sliding[name]
        while recent and recent[0] <= now - seconds:
            recent.popleft()
        if len(recent) >= most:
            return recent[0] + seconds - now
        recent.append(now)
        return 0

    def _in_channel(self, bucket: str, limit: tuple[int, float], channel_id: int, now: float) -> Verdict:
        (most, seconds), (ends, used) = limit, self._windows.get((bucket, channel_id), (0, 0))
        if now >= ends:
            ends, used = now + seconds, 0
        if used == most:
            return Verdict(_headers(bucket, most, 0, ends - now) | {"X-RateLimit-Scope": "user"}, ends - now)
        self._windows[bucket, channel_id] = (ends, used + 1)
        return Verdict(_headers(bucket, most, most - used - 1, ends - now))
