"""The two ways a move can be wrong. Each message is a sentence fit to show a player."""


class UnreadableMove(ValueError):
    """The text is not a card, a suit or a move."""


class IllegalMove(ValueError):
    """The move can be read, but the rules do not allow it now."""
