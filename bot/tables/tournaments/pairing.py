"""Who sits with whom in a round. Pure.

In order of importance: the computers go round evenly, nobody meets an opponent again, and leaders sit together.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations
from math import inf

Group = tuple[int, ...]  # three people, or two who sit with a computer
_Seatings = Iterator[tuple[list[Group], int]]  # each with its number of repeats

ROUNDS_PLANNED = 4  # the most that twelve seats allow without a repeat, and only if the early rounds leave room
SEARCH_LIMIT = 60_000  # tables considered, after which the best seating so far will do


def seat(people: Sequence[int], earlier: Sequence[Group], this_round: int, rounds: int) -> list[Group]:
    """Divides people into a round's tables, the leaders' table first.

    `people` are in order of standing, and at least two. `earlier` has the tables of every round so far.
    """
    search = _Search(people)
    found = []
    rounds_ahead = min(rounds, ROUNDS_PLANNED) - this_round if earlier else 0
    for seating, repeats in search.seatings(earlier, most_repeats=inf):
        if not repeats and search.can_avoid_repeats([*earlier, *seating], rounds_ahead):
            return seating
        found.append((seating, repeats))
    return min(found, key=lambda each: each[1])[0]


class _Search:
    """Searches for seatings depth first, so that the first it finds gives each leader the best table they can have."""

    def __init__(self, people: Sequence[int]) -> None:
        self._people = list(people)
        self._computers = -len(people) % 3
        self._tables_left = SEARCH_LIMIT

    def can_avoid_repeats(self, earlier: Sequence[Group], rounds: int) -> bool:
        """Whether that many more rounds can do without a repeat."""
        return rounds <= 0 or any(
            self.can_avoid_repeats([*earlier, *seating], rounds - 1)
            for seating, _ in self.seatings(earlier, most_repeats=0)
        )

    def seatings(self, earlier: Sequence[Group], most_repeats: float) -> _Seatings:
        """Yields ever better seatings, each with how many pairs in it have met before, until that number is 0."""
        met = Counter(pair for group in earlier for pair in permutations(group, 2))
        due, eligible = self._next_for_a_computer(earlier)

        def fits(group: Group, rest: list[int], computers_left: int) -> bool:
            """Whether this table leaves the computers able to go round evenly."""
            allowed = eligible.issuperset(group) if len(group) == 2 else due.isdisjoint(group)
            seats_by_computers = 2 * computers_left
            return allowed and len(due.intersection(rest)) <= seats_by_computers <= len(eligible.intersection(rest))

        def fill(waiting: list[int], computers: int, repeats: int) -> _Seatings:
            """Yields each way to seat those who are waiting that is better than the best so far."""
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
            self._tables_left -= len(groups)
            for new_repeats, group in sorted(groups, key=lambda each: each[0]):
                may_give_up = most_repeats < inf  # a first seating is always searched for to the end
                if repeats + new_repeats > most_repeats or (self._tables_left < 0 and may_give_up):
                    return
                rest = [person for person in others if person not in group]
                computers_left = computers - 1 if len(group) == 2 else computers
                if fits(group, rest, computers_left):
                    for seating, total in fill(rest, computers_left, repeats + new_repeats):
                        yield [group, *seating], total

        return fill(self._people, self._computers, 0)

    def _next_for_a_computer(self, earlier: Sequence[Group]) -> tuple[set[int], set[int]]:
        """Returns who must sit with a computer, having done so least often, and all those who may."""
        times = {each: sum(each in group for group in earlier if len(group) == 2) for each in self._people}
        lowest_counts = sorted(times.values())[: 2 * self._computers]
        cut_off = max(lowest_counts, default=-1)
        due = {each for each in times if times[each] < cut_off}
        eligible = {each for each in times if times[each] <= cut_off}
        return due, eligible
