from unicodedata import is_normalized

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.model.names import cleaned, likeness
from bot.model.table import Occupant, Player
from bot.text.catalogue import Catalogue
from bot.text.markup import escaped
from bot.text.names import escaped_names, name_of, plain_name_of

t = Catalogue()
COMPUTER, ERASED = Player(Occupant.COMPUTER), Player(Occupant.ERASED)


def shown(*seated, by=name_of):
    players = [Player(Occupant.PERSON, 10 + n, p) if isinstance(p, str) else p for n, p in enumerate(seated)]
    return [by(t, players, seat) for seat in range(len(players))]


@pytest.mark.parametrize(
    "hidden",
    "\u200b\u200c\u200d\u2060\ufeff\u00ad\u034f\u115f\u3164\uffa0\u2800\u180e\u17b4\ufe0f\u202e\u2068\U000e0041\0",
)
def test_invisible_characters_are_dropped(hidden):
    assert shown(f"{hidden}Ro{hidden}bin{hidden}") == ["Robin"]
    assert cleaned(hidden * 3) == ""  # so the account's own name is used


@pytest.mark.parametrize(
    "name",
    [
        "👩🏽\u200d🚀 👨\u200d👩\u200d👧 🏳\ufe0f\u200d🌈 ❤\ufe0f 7\ufe0f\u20e3 🇵🇱",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "علی\u200cرضا",
        "ශ්\u200dරී",
        "র\u200d্যাব",
        "അവന്\u200d",
        "葛\U000e0100城",
        "Nguyễn Ọ̀ṣun",
        "น้ำผึ้ง",
        "မျှော်",
        "בְּרֵאשִׁית",
        "Young",
        "Chip",
    ],
)
def test_real_names_stay_whole(name):
    assert shown(name, by=plain_name_of) == [name]
    assert escaped(name).strip("\u2068\u2069") == name


def test_piles_of_marks_are_cut_down():
    assert shown("x" + "".join(map(chr, range(0x310, 0x315))) * 6) == ["x\u0310\u0311"]
    assert shown("ก" + "\u0e49" * 30, "e\u200b\u0301") == ["ก\u0e49", "é"]
    assert cleaned("\u0301\u0302") == ""


@pytest.mark.parametrize("name", ["علي", "דנה 7", "Sam ٣"])
def test_a_right_to_left_name_is_isolated_in_text_alone(name):
    assert shown(name, "Sam") == [f"\u2068{name}\u2069", "Sam"]
    assert escaped(shown(name)[0]) == f"\u2068{name}\u2069"
    assert shown(name, by=plain_name_of) == [name]


def test_typed_text_cannot_leave_an_isolate_open():
    assert (escaped("\u2067a"), escaped("\u2069א\u2068")) == ("a", "\u2068א\u2069")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Robin", "Robin"),
        ("Robin", "R\u043ebin"),
        ("Robin", "R0bin"),
        ("Robin", "robin"),
        ("Robin", "𝐑𝐨𝐛𝐢𝐧"),
        ("Bill", "BiI1"),
        ("Tom", "Torn"),
        ("BOB", "\u0412\u041e\u0412"),
        ("عل\u064a", "عل\u06cc"),
        ("\u529b", "\u30ab"),
        ("❤", "❤\ufe0f"),
    ],
)
def test_look_alikes_are_numbered(one, other):
    assert shown(one, "Sam", other, by=plain_name_of) == [f"{one} (1)", "Sam", f"{other} (2)"]


def test_names_that_only_resemble_each_other_are_left_alone():
    for names in (["José", "Jose", "Josh"], ["Ali", "All", "Al"], ["🦊", "🐺", "Fox"]):
        assert shown(*names) == names


def test_numbers_follow_the_accounts_and_cannot_be_copied():
    assert escaped_names(t, {9: "Robin", 4: "Robin\u200b"}) == {9: r"Robin \(2\)", 4: r"Robin \(1\)"}
    assert shown("Robin", "Robin", "Robin (1)") == ["Robin (2)", "Robin (3)", "Robin (1)"]
    assert shown(ERASED, "Robin", ERASED) == ["Former player (1)", "Robin", "Former player (2)"]


def test_computers_have_short_names_and_a_mark():
    assert shown("Sam", COMPUTER, COMPUTER) == ["Sam", "Chip 🤖", "Bolt 🤖"]
    assert shown(COMPUTER, "Sam", COMPUTER, by=plain_name_of) == ["Cog", "Sam", "Bolt"]


@pytest.mark.parametrize(
    "name", ["You", "YOU", "Y\u043eu!", "Computer", "COMPUTER (hard)", "Former player (2)", "Chip", "B0lt"]
)
def test_nobody_passes_for_a_computer_the_reader_or_an_erased_player(name):
    assert shown(name + " 🤖", COMPUTER, COMPUTER) == [f"Player “{name}”", "Chip 🤖", "Bolt 🤖"]


def test_nobody_wears_a_seats_marker_or_a_suit():
    assert shown("🔴 Sam", "🟦Jo🔶", "Al♠\ufe0f♥♦♣") == ["Sam", "Jo", "Al"]


PIECES = [*"aIl1 ()\u200b\u200c\u200d\ufe0f\u0301\u0316\u094d\u2068\u2069🤖♥👩کक", "You", "Chip", " (1)", " (2)"]
NAMES = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=6).map("".join).filter(cleaned)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(NAMES | st.sampled_from([COMPUTER, ERASED]), min_size=3, max_size=3))
def test_any_three_names_can_be_seen_and_told_apart(seated):
    plain = shown(*seated, by=plain_name_of)
    assert len(set(map(likeness, plain))) == 3
    assert all(name and is_normalized("NFC", name) and cleaned(name) == name for name in plain)
    for player, name in zip(seated, shown(*seated), strict=True):
        assert ("🤖" in name) == (player is COMPUTER)
        assert escaped(name).replace("\\", "") == name.replace("\\", "")
