"""Writes and reads button and select ids: `sm:<verb>:<argument>…`. The manual lists those that must never change."""

from enum import StrEnum

PREFIX = "sm"
SEPARATOR = ":"
# The largest values that the database's columns hold.
LARGEST_NUMBER = 2**31 - 1
LARGEST_USER_ID = 2**63 - 1


class Verb(StrEnum):
    """What a control does. Each has one handler, marked `@tap(verb)`."""

    JOIN = "join"
    LEAVE = "leave"
    ADD_COMPUTER = "computer"
    FILL_SEATS = "fill"
    OPEN_SEATS = "open"
    START_AT = "startat"
    BOOK_SEAT = "book"
    HERE = "here"
    TAKE_SEAT = "seat"
    FIND = "find"
    SEEK = "seek"
    STOP_CALLS = "unlist"
    ANSWER_CALL = "answer"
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
    PLAY_NOW = "now"
    MY_GAMES = "games"
    RULES = "rules"
    LEADERBOARD = "ranks"
    LEADERBOARD_FILE = "ranksfile"
    HISTORY = "history"
    RIVAL = "rival"
    RATING_CHART = "rating"
    SHEET = "sheet"
    REVIEW = "review"
    RETRY = "retry"
    LEARN = "learn"
    PLAY_EASY = "easy"
    RECORD = "record"
    SHARE = "share"
    PREFER = "prefer"
    MY_DATA = "mydata"
    MY_DATA_FILE = "datafile"
    ASK_FORGET = "forgetting"
    FORGET = "forget"
    SERVER = "server"
    SEASON = "season"
    ASK_ERASE_SERVER = "erasing"
    ERASE_SERVER = "erase"
    ZONE = "zone"
    CREATE_AT = "createat"
    SIGN_UP = "signup"
    WITHDRAW = "withdraw"
    BEGIN = "begin"
    STANDINGS = "standings"
    CALL_OFF = "calloff"
    ANOTHER = "another"
    ARRIVED = "arrived"
    EDIT_AT = "editat"
    USUAL_TIME = "usual"
    TAKE_ON = "takeon"
    LET_BACK = "letback"
    NIGHT_CSV = "nightcsv"
    NEW_LEAGUE = "newleague"
    LEAGUE = "league"
    LEAGUE_CSV = "leaguecsv"


_VERBS = frozenset(Verb)


def control(verb: Verb, *arguments: object) -> str:
    """Returns the id for a button or a select. `None` is written as an empty argument."""
    texts = ["" if argument is None else str(argument) for argument in arguments]
    return SEPARATOR.join([PREFIX, verb, *texts])


def read_control(custom_id: str) -> tuple[Verb, list[str]] | None:
    """Splits an id into its verb and its arguments. Returns None if this release has no such control."""
    match custom_id.split(SEPARATOR):
        case [prefix, verb, *arguments] if prefix == PREFIX and verb in _VERBS:
            return Verb(verb), arguments
    return None


def read_number(text: str) -> int:
    """Reads a count, a page, or the number of a game or a tournament. Raises `ValueError` for anything else."""
    return _read_up_to(LARGEST_NUMBER, text)


def read_user_id(text: str) -> int:
    """Reads a Discord user's id. Raises `ValueError` for anything else."""
    return _read_up_to(LARGEST_USER_ID, text)


def _read_up_to(largest: int, text: str) -> int:
    number = int(text)
    if not 0 <= number <= largest:
        raise ValueError(f"{number} is not from 0 to {largest}")
    return number
