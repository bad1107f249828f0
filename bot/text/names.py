"""The name that is shown for a player."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import count

from bot.engine.deal import Seat
from bot.model.names import cleaned, likeness
from bot.model.table import Occupant, Player
from bot.text.catalogue import N_, Catalogue
from bot.text.markup import escaped, isolated

COMPUTER_MARK = "🤖"
COMPUTER_NAMES = (N_("Cog"), N_("Chip"), N_("Bolt"))  # by seat
ERASED_NAME = N_("Former player")
OUR_WORDS = (N_("You"), N_("Computer"), ERASED_NAME)


def name_of(t: Catalogue, players: Sequence[Player], seat: Seat) -> str:
    """For a message's text, once it has been `escaped`."""
    name = plain_name_of(t, players, seat)
    return f"{name} {COMPUTER_MARK}" if players[seat].is_computer else isolated(name)


def plain_name_of(t: Catalogue, players: Sequence[Player], seat: Seat) -> str:
    """For pictures, alt text, labels and records: with no isolates and no computer's mark."""
    return _at_table(t.language, tuple(players))[seat]


@lru_cache(4096)  # every screen asks, several times
def _at_table(language: str, players: tuple[Player, ...]) -> list[str]:
    return _told_apart(Catalogue(language), players)


def escaped_names(t: Catalogue, people: Mapping[int, str]) -> dict[int, str]:
    """For people who are listed together, by user id. Safe to put in a message."""
    return dict(zip(people, map(escaped, _told_apart(t, as_players(people))), strict=True))


def escaped_name(t: Catalogue, name: str) -> str:
    """For someone who is named alone. Safe to put in a message."""
    return escaped_names(t, {0: name})[0]


def name_in_seat(t: Catalogue, players: Sequence[Player], seat: Seat, player: Player) -> str:
    """For someone who had that seat or wants it, told apart from all who are at the table. Safe to put in a message."""
    if player.is_computer:  # which is named by its seat
        return escaped(name_of(t, [*players[:seat], player, *players[seat + 1 :]], seat))
    others = [each for each in players if not player.user_id or each.user_id != player.user_id]
    return escaped(name_of(t, [*others, player], len(others)))


def as_players(people: Mapping[int, str]) -> list[Player]:
    return [Player(Occupant.PERSON, user_id, name) for user_id, name in people.items()]


def _told_apart(t: Catalogue, players: Sequence[Player]) -> list[str]:
    """Look-alikes are numbered, the oldest account first, but never by a bare number: a count often follows."""
    computers = {seat: t(COMPUTER_NAMES[seat]) for seat, player in enumerate(players) if player.is_computer}
    ours = {_gist(word) for word in (*map(t, OUR_WORDS), *computers.values())}
    names = [computers.get(seat) or _own_name(t, player, ours) for seat, player in enumerate(players)]
    bearers = Counter(map(likeness, names))
    numbers = {alike: count(1) for alike, many in bearers.items() if many > 1}
    for seat in sorted(range(len(players)), key=lambda seat: players[seat].user_id or 0):
        if alike := numbers.get(likeness(names[seat])):
            numbered = (f"{names[seat]} ({number})" for number in alike)
            names[seat] = next(name for name in numbered if likeness(name) not in bearers)
    return names


def _own_name(t: Catalogue, player: Player, ours: set[str]) -> str:
    if player.occupant is Occupant.ERASED:
        return t(ERASED_NAME)
    name = cleaned(player.name)
    return t("Player “{name}”", name=name) if _gist(name) in ours else name


def _gist(name: str) -> str:
    """So that `Computer (hard)` and `you!` pass for ours no more than `Computer` and `You` do."""
    return "".join(filter(str.isalpha, likeness(name.partition("(")[0] or name)))
