"""Saying no."""


class Refusal(Exception):
    """Something a person may not do now, and why.

    `reason` is our own sentence, with a `{}` for each of `quotes`: other people's text, which must be escaped.
    """

    def __init__(self, reason: str, *quotes: str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.quotes = quotes


class ChannelTaken(Refusal):
    def __init__(self) -> None:
        super().__init__("This channel already has a game.")


class UnreadableGame(Refusal):
    def __init__(self, game_id: int) -> None:
        super().__init__(f"Game {game_id} is damaged and can't be read. `/sergeant start` sets it aside for a new one.")
