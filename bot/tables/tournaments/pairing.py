"""Who sits with whom in a round. Pure.

In order of importance: the computers go round evenly, nobody meets an opponent again, and leaders sit together.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import inf

Group = tuple[int, ...]  # three people, or two who sit with a computer
_Seatings = Iterator[tuple[list[Group], int]]  # each with its number of repeats

ROUNDS_PLANNED = 4  # the most that twelve seats allow without a repeat, and only if the early rounds leave room
EFFORT = 60_000  # tables considered, after which the best seating so far will do


def seat(people: Sequence[int], earlier: Sequence[Group], this_round: int, rounds: int) -> list[Group]:
    """`people` are in order of standing, and at least two. The leaders' table comes first."""
    search, found = _Search(people), []
    ahead = min(rounds, ROUNDS_PLANNED) - this_round if earlier else 0
    for seating, repeats in search.seatings(earlier, most_repeats=inf):
        if not repeats and search.can_go_on([*earlier, *seating], ahead):
            return seating
        found.append((seating, repeats))
    return min(found, key=lambda each: each[1])[0]


class _Search:
    """Depth first, so the first seating that it finds gives each leader the best table that they can have."""

    def __init__(self, people: Sequence[int]) -> None:
        self._people = list(people)
        self._computers = -len(people) % 3
        self._effort_left = EFFORT

    def can_go_on(self, earlier: Sequence[Group], rounds: int) -> bool:
        """Whether that many more rounds can do without a repeat."""
        return rounds <= 0 or any(
            self.can_go_on([*earlier, *seating], rounds - 1) for seating, _ in self.seatings(earlier, most_repeats=0)
        )

    def seatings(self, earlier: Sequence[Group], most_repeats: float) -> _Seatings:
        """Each has fewer repeats than the last, until they have none."""
        met = Counter(way for group in earlier for a, b in combinations(group, 2) for way in ((a, b), (b, a)))
        due, eligible = self._next_for_a_computer(earlier)

        def fits(group: Group, rest: list[int], computers_left: int) -> bool:
            allowed = eligible.issuperset(group) if len(group) == 2 else due.isdisjoint(group)
            return allowed and len(due.intersection(rest)) <= 2 * computers_left <= len(eligible.intersection(rest))

        def fill(waiting: list[int], computers: int, repeats: int) -> _Seatings:
            nonlocal most_repeats
            if not waiting:
                most_repeats = max(repeats - 1, 0)
                yield [], repeats
                return
            first, *others = waiting
            groups: list[tuple[int, Group]] = [
                (met[first, a] + met[first, b] + met[a, b], (first, a, b))
                for place, b in enumerate(others)
                for a in others[:place]
            ]
            groups += [(met[first, a], (first, a)) for a in others if computers]
            self._effort_left -= len(groups)
            for more, group in sorted(groups, key=lambda each: each[0]):
                if repeats + more > most_repeats or (self._effort_left < 0 and most_repeats < inf):
                    return
                rest, left = [person for person in others if person not in group], computers - (len(group) == 2)
                if fits(group, rest, left):
                    yield from (([group, *seating], total) for seating, total in fill(rest, left, repeats + more))

        return fill(self._people, self._computers, 0)

    def _next_for_a_computer(self, earlier: Sequence[Group]) -> tuple[set[int], set[int]]:
        """Those who must sit with one, having done so least, and all those who may."""
        times = {each: sum(each in group for group in earlier if len(group) == 2) for each in self._people}
        most = max(sorted(times.values())[: 2 * self._computers], default=-1)
        return {each for each in times if times[each] < most}, {each for each in times if times[each] <= most}
