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

TABLES_CACHED = 4096  # every screen asks for its table's names
COMPUTER_MARK = "🤖"
# Translators: a computer player's name. Keep it as it is.
COMPUTER_NAMES = (N_("Cog"), N_("Chip"), N_("Bolt"))  # by seat
# Translators: shown in place of the name of someone who has erased their data.
ERASED_NAME = N_("Former player")
# Translators: no player's name may look like these words, since the bot uses them itself.
RESERVED_NAMES = (N_("You"), N_("Computer"), ERASED_NAME)  # the bot's own labels, which no person's name may pass for


def name_of(t: Catalogue, players: Sequence[Player], seat: Seat) -> str:
    """Returns a seat's name for a message's text, with a mark if it is a computer's. The caller must escape it."""
    name = plain_name_of(t, players, seat)
    return f"{name} {COMPUTER_MARK}" if players[seat].is_computer else isolated(name)


def names_in_text(t: Catalogue, players: Sequence[Player]) -> list[str]:
    """Returns `name_of` for each seat, safe to put in a message."""
    return _cached_names_in_text(t.language, tuple(players))


@lru_cache(TABLES_CACHED)
def _cached_names_in_text(language: str, players: tuple[Player, ...]) -> list[str]:
    t = Catalogue(language)
    return [escaped(name_of(t, players, seat)) for seat in range(len(players))]


def plain_name_of(t: Catalogue, players: Sequence[Player], seat: Seat) -> str:
    """Returns a seat's name with no isolates and no computer's mark, for pictures, alt text, labels and records."""
    return plain_names(t, players)[seat]


def plain_names(t: Catalogue, players: Sequence[Player]) -> list[str]:
    """Returns `plain_name_of` for each seat."""
    return _cached_names(t.language, tuple(players))


@lru_cache(TABLES_CACHED)
def _cached_names(language: str, players: tuple[Player, ...]) -> list[str]:
    return _distinct_names(Catalogue(language), players)


def unescaped_names(t: Catalogue, people: Mapping[int, str]) -> dict[int, str]:
    """Returns the distinct names of people who are listed together, by user id, for a picture or a file."""
    return dict(zip(people, _distinct_names(t, as_players(people)), strict=True))


def escaped_names(t: Catalogue, people: Mapping[int, str]) -> dict[int, str]:
    """Returns the names of people who are listed together, by user id. They are distinct, and safe in a message."""
    return {user_id: escaped(name) for user_id, name in unescaped_names(t, people).items()}


def escaped_name(t: Catalogue, name: str) -> str:
    """Returns the name of someone who is named alone, safe to put in a message."""
    return escaped_names(t, {0: name})[0]


def name_in_seat(t: Catalogue, players: Sequence[Player], seat: Seat, player: Player) -> str:
    """Returns the name of someone who had that seat or wants it.

    It is distinct from the names of all who are at the table, and safe to put in a message.
    """
    if player.is_computer:  # a computer's name depends on its seat
        return escaped(name_of(t, [*players[:seat], player, *players[seat + 1 :]], seat))
    others = [each for each in players if not player.user_id or each.user_id != player.user_id]
    return escaped(name_of(t, [*others, player], len(others)))


def as_players(people: Mapping[int, str]) -> list[Player]:
    """Turns names by user id into `Player`s, so that people who share no table can be named as if they did."""
    return [Player(Occupant.PERSON, user_id, name) for user_id, name in people.items()]


def _distinct_names(t: Catalogue, players: Sequence[Player]) -> list[str]:
    """Returns a name for each player, such that no two look alike.

    Look-alikes are numbered, the oldest account first. The number is in brackets, since a count often follows a name.
    """
    computers = {seat: t(COMPUTER_NAMES[seat]) for seat, player in enumerate(players) if player.is_computer}
    reserved = {_gist(name) for name in (*map(t, RESERVED_NAMES), *computers.values())}
    names = [computers.get(seat) or _person_name(t, player, reserved) for seat, player in enumerate(players)]

    uses = Counter(map(likeness, names))
    counters = {look: count(1) for look, times in uses.items() if times > 1}
    oldest_first = sorted(range(len(players)), key=lambda seat: players[seat].user_id or 0)
    for seat in oldest_first:
        if counter := counters.get(likeness(names[seat])):
            numbered = (f"{names[seat]} ({number})" for number in counter)
            names[seat] = next(name for name in numbered if likeness(name) not in uses)  # someone may be "Ann (1)"
    return names


def _person_name(t: Catalogue, player: Player, reserved: set[str]) -> str:
    """Returns a person's name, quoted as `Player “You”` if it could pass for a reserved one."""
    if player.occupant is Occupant.ERASED:
        return t(ERASED_NAME)
    name = cleaned(player.name)
    # Translators: a person whose name could be mistaken for one of the bot's own words, such as "You".
    return t("Player “{name}”", name=name) if _gist(name) in reserved else name


def _gist(name: str) -> str:
    """Reduces a name to the look of its letters before any bracket.

    So `Computer (hard)` and `you!` count as reserved, just as `Computer` and `You` do.
    """
    return "".join(filter(str.isalpha, likeness(name.partition("(")[0] or name)))
