"""How hard the bot may use Discord, and a person the bot."""

from dataclasses import dataclass

BOARD_MOVES_EVERY = 60  # seconds, and so do a tournament's standings


@dataclass(frozen=True, slots=True)
class Throttles:
    board_rest: float = 1.2  # seconds; a channel takes about five messages in five
    save_messages_after: float = 2.0  # seconds
    requests_a_second: float = 42  # of Discord's 50
    taps_in_ten_seconds: int = 30
    standings_rest: float = 5  # seconds, since every move of a tournament changes them
    dms_opened_a_minute: int = 10
    follow_ups_a_minute: int = 28  # in each server, group or DM, of a reported 30
    threads_an_hour: int = 5  # that one person may have the bot open


# For a simulation, whose time stands still between taps.
UNTHROTTLED = Throttles(0, 0, 1e9, 10**9, 0, 10**9, 10**9)
