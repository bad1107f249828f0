"""Button and select ids: `sm:<verb>:<argument>…`. The manual lists those that must never change."""

from enum import StrEnum

PREFIX = "sm"


class Verb(StrEnum):
    JOIN = "join"
    LEAVE = "leave"
    ADD_COMPUTER = "computer"
    OPEN_SEATS = "open"
    TAKE_SEAT = "seat"
    HOUSE = "house"
    THREAD = "thread"
    HAND = "hand"
    MOVE = "move"
    BID = "bid"
    PICK = "pick"
    HINT = "hint"
    SHOW_HINT = "hinted"
    BACK = "back"
    RESUME = "resume"
    QUIT = "quit"
    ASK_END = "ending"
    END = "end"
    CANCEL = "cancel"
    AGAIN = "again"
    MORE = "more"
    COMMAND = "do"
    RULES = "rules"
    LEADERBOARD = "ranks"
    HISTORY = "history"
    RIVAL = "rival"
    SHEET = "sheet"
    REVIEW = "review"
    RETRY = "retry"
    LEARN = "learn"
    PLAY_EASY = "easy"
    RECORD = "record"
    SHARE = "share"
    PREFER = "prefer"
    FORGET = "forget"
    SERVER = "server"
    SEASON = "season"
    SIGN_UP = "signup"
    WITHDRAW = "withdraw"
    BEGIN = "begin"
    STANDINGS = "standings"
    CALL_OFF = "calloff"
    ANOTHER = "another"


def control(verb: Verb, *arguments: object) -> str:
    return ":".join([PREFIX, verb, *("" if argument is None else str(argument) for argument in arguments)])


def read_control(custom_id: str) -> tuple[Verb, list[str]] | None:
    match custom_id.split(":"):
        case [prefix, verb, *arguments] if prefix == PREFIX and verb in set(Verb):
            return Verb(verb), arguments
    return None
