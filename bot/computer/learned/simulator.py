"""A second, compiled implementation of the rules, for speed. A move is one choice, or one for each card of a packet."""

from bot.computer.bits import NO_TRUMP, NOT_NAMED, WHOLE_DECK, bottom, count, suit_of, trump_cards, whole_suit
from bot.computer.compiling import compiled, inlined, inner
from bot.computer.learned import position
from bot.computer.learned.position import BID, DISCARD, GIVE, OVER, PLAY, TAKE_KITTY, TRUMP, Position
from bot.engine.deal import KITTY, TRICKS

# A choice is a card's number, or `NAME` plus a trump, or `PASS` plus a bid. `PASS` also ends a packet early.
NAME, PASS = 64, 72


@compiled
def make(at: Position, choice: int) -> None:
    """Applies a choice, which must be legal, and advances the position to the next one."""
    if at.stage == PLAY:
        play(at, choice)
        return
    if at.stage == BID:
        at.calls[at.seat] = choice - PASS
        if choice != PASS:
            at.bid, at.major = choice - PASS, at.seat
    elif at.stage == TRUMP:
        at.trump = choice - NAME
    elif at.stage == GIVE:
        _give(at, choice)
    else:
        at.hands[at.seat] ^= 1 << choice
        at.discards |= 1 << choice
    carry_on(at)


@compiled
def carry_on(at: Position) -> None:
    """Advances the position to the next choice, which may be the first lead."""
    while True:
        at.stage = at.stages[at.stages_done]
        at.seat = _chooser(at)
        if at.seat >= 0:
            return
        if at.stage == TAKE_KITTY:
            at.hands[at.major] |= at.kitty
            at.kitty = 0
        elif at.stage == GIVE and at.trump >= NO_TRUMP:
            at.owed[0] = at.owed[1] = 0  # the trades lapse without a trump suit
        at.stages_done += 1


@inner
def _chooser(at: Position) -> int:
    """Returns the seat that the current stage is waiting for, or -1 if the stage is done."""
    stage = at.stages[at.stages_done]
    if stage == BID and at.bid < TRICKS:
        for place in range(3):
            if at.calls[(at.leader + place) % 3] < 0:
                return (at.leader + place) % 3
    if stage == GIVE and at.packet < 2 and at.owed[at.packet] and at.trump < NO_TRUMP:
        return at.givers[at.packet]
    if (stage == TRUMP and at.trump == NOT_NAMED) or (stage == DISCARD and count(at.discards) < KITTY):
        return at.major
    return at.leader if stage == PLAY else -1


@inner
def _give(at: Position, choice: int) -> None:
    """Adds a card to the current packet, or ends it early. Once the giver has finished, makes the returns."""
    if choice == PASS:
        at.owed[at.packet] = count(at.gifts[at.packet])
    else:
        at.hands[at.seat] ^= 1 << choice
        at.gifts[at.packet] |= 1 << choice
    if count(at.gifts[at.packet]) < at.owed[at.packet]:
        return
    at.packet += 1
    if at.packet == 1 and at.owed[1] and at.givers[1] == at.seat:
        return  # a lone giver chooses both packets before anything comes back
    for packet in range(2):
        # The receiver keeps as many of each suit as it had, the lowest, and the rest go back to the giver.
        hand = at.hands[at.receivers[packet]]
        kept = 0
        for suit in range(4):
            kept |= bottom((hand | at.gifts[packet]) & whole_suit(suit), count(hand & whole_suit(suit)))
        at.hands[at.receivers[packet]] = kept
        at.hands[at.seat] |= (hand | at.gifts[packet]) & ~kept
        at.gifts[packet] = 0


@inlined
def play(at: Position, card: int) -> None:
    """Plays a card, notes what it shows about the seat's hand, and finishes the trick if it is the third."""
    seat = at.seat
    bit = 1 << card
    ahead = position.winning(at)
    at.hands[seat] &= ~bit
    at.played[seat] |= bit
    at.gone |= bit
    at.trick[at.on_table] = card
    led = whole_suit(suit_of(at.trick[0]))
    at.leads |= bit * (at.on_table == 0)
    at.throws |= bit & ~led
    at.lacks[seat] |= led * (bit & led == 0)
    if at.must_beat and not bit & ahead:
        # It had to beat the trick if it could, so it has no winner in the suit that it was bound to play.
        bound = led if bit & led else trump_cards(at.trump)
        at.lacks[seat] |= bound & ahead if bit & bound else bound
    at.best, at.winner = (card, seat) if bit & ahead else (at.best, at.winner)
    at.on_table, at.seat = (0, at.winner) if at.on_table == 2 else (at.on_table + 1, position.next_seat(seat))
    if not at.on_table:
        at.taken[at.seat] += 1
        at.stage = OVER if count(WHOLE_DECK ^ at.gone) == KITTY else PLAY
