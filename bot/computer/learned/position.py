"""A deal under any rules, as a record that compiled code changes in place."""

from typing import Annotated, Any

import numpy as np

from bot.computer.bits import MISERE, NOT_NAMED, WHOLE_DECK, Pile, suit_of, trump_cards, whole_suit
from bot.computer.compiling import inlined

BID, GIVE, TRUMP, DISCARD, PLAY, TAKE_KITTY, OVER = range(7)  # the stages; the first five ask for choices


class Position:
    """The fields of one element of an array of `POSITION`. Each is an integer, or as many as it is annotated with."""

    stages: Annotated[list[int], OVER + 1]  # in the order of the rules
    targets: Annotated[list[int], 3]  # from the Sergeant Major, going left
    trumps: int  # the set that the Sergeant Major may name
    in_pluses: int
    binding_bids: int
    may_decline: int
    must_beat: int
    leader: int  # the dealer's left, who calls first and leads to the first trick

    stages_done: int
    stage: int
    seat: int  # to choose
    hands: Annotated[list[Pile], 3]
    face_down: Pile  # from their owners too, until trump is named
    kitty: Pile  # until it is taken
    discards: Pile
    calls: Annotated[list[int], 3]  # by seat: a bid, 0 for a pass, or -1
    bid: int
    major: int  # during the bidding, so far
    trump: int

    packet: int  # which of the two is being chosen
    givers: Annotated[list[int], 2]
    receivers: Annotated[list[int], 2]
    owed: Annotated[list[int], 2]
    gifts: Annotated[list[Pile], 2]  # until they are answered

    gone: Pile  # every card played so far
    played: Annotated[list[Pile], 3]
    leads: Pile  # the cards that were led to a trick
    throws: Pile  # the cards that did not follow suit
    lacks: Annotated[list[Pile], 3]  # the cards that each seat has shown it cannot hold
    taken: Annotated[list[int], 3]
    on_table: int  # how many cards have been played to this trick
    trick: Annotated[list[int], 3]
    best: int  # the card that is winning the trick
    winner: int


POSITION = np.dtype(
    (np.record, [(name, "i8", getattr(hint, "__metadata__", ())) for name, hint in Position.__annotations__.items()])
)
Positions = Any  # an array of `POSITION`


@inlined
def next_seat(seat: int) -> int:
    return 0 if seat == 2 else seat + 1


@inlined
def role_of(at: Position, seat: int) -> int:
    """Returns 0 for the Sergeant Major, 1 for the seat on their left, and 2 for the seat on their right."""
    return seat - at.major + 3 * (seat < at.major)


@inlined
def target_of(at: Position, seat: int) -> int:
    role = role_of(at, seat)
    if role == 0 and at.binding_bids and at.bid:
        return at.bid
    return at.targets[2 - role if at.trump == MISERE else role]


@inlined
def hand_of(at: Position) -> Pile:
    """Returns the hand of the seat to choose, without any cards that it may not see yet."""
    return at.hands[at.seat] & ~(at.face_down if at.trump == NOT_NAMED else 0)


@inlined
def unseen(at: Position) -> Pile:
    """Returns the cards that the seat to choose cannot place. Any gifts that are waiting are its own."""
    own = hand_of(at) | at.gifts[0] | at.gifts[1] | (at.discards if at.seat == at.major else 0)
    return WHOLE_DECK & ~(at.gone | own)


@inlined
def winning(at: Position) -> Pile:
    """Returns every card that would go ahead in this trick."""
    if not at.on_table:
        return WHOLE_DECK
    higher = whole_suit(suit_of(at.best)) & -(2 << at.best)
    return higher if suit_of(at.best) == at.trump else higher | trump_cards(at.trump)


@inlined
def legal(at: Position, hand: Pile) -> Pile:
    """Returns the cards of `hand` that may be given, discarded or played now."""
    if not at.on_table:
        return hand & ~trump_cards(at.trump) if at.stage == GIVE else hand
    following = hand & whole_suit(suit_of(at.trick[0]))
    if at.must_beat:
        bound = following or hand & trump_cards(at.trump)
        return bound & winning(at) or bound or hand
    return following or hand


@inlined
def distinct(at: Position, cards: Pile, rivals: Pile) -> Pile:
    """Returns `cards` with only the lowest of each run of equals.

    Two cards are equals if no rival lies between them, whether in `rivals` or winning the trick.
    """
    between = WHOLE_DECK & ~(cards | rivals | (1 << at.best if at.on_table else 0))
    # The carry runs up from each card through the ranks that no longer matter, and lands on the next that does.
    return cards & ~(between + (cards << 1))
