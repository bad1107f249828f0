"""What the pictures of a table show. Each is made from a view, so it cannot depend on a hidden card."""

from collections.abc import Callable
from functools import cache

from bot.engine.cards import Cards, NoSuit
from bot.engine.deal import KITTY, SEATS, TRICKS, Call, Contract, Seat, Trade, Trick
from bot.engine.moves import Kind
from bot.engine.ruleset import RuleSet, Step, Unit
from bot.engine.tricks import winning_card
from bot.engine.view import View
from bot.model.table import Status, TableState
from bot.pictures.scenes import LARGEST_FAN, Hand, Labels, Pile, SceneContract, ScenePlayer, SceneTrick, TableScene
from bot.screens.screen import Picture
from bot.screens.table import lines
from bot.screens.table.trades import trade_lines, trades_so_far
from bot.text.formatter import Formatter, speaking
from bot.text.options import signed


def labels(t: Formatter) -> Labels:
    return _labels_in(t.language)


@cache
def _labels_in(language: str) -> Labels:
    t = speaking(language)
    return Labels(
        # Translators: in a picture, on the empty place of the player whose turn it is. Keep it short.
        turn=t("TURN"),
        # Translators: in a picture, on the first card of a trick. Keep it short.
        lead=t("1ST CARD"),
        # Translators: in a picture, over the previous trick. Keep it short.
        last_trick=t("LAST TRICK"),
        # Translators: in a picture, on a player who has left the game for now. It is not about distance. Keep it short.
        away=t("AWAY"),
        # Translators: in a picture: beside the name of the player who dealt. Seven letters at most.
        dealer=t("DEALER"),
        # Translators: in a picture, beside the final scores. Keep it short.
        total=t("TOTAL"),
    )


def scene_contract(t: Formatter, contract: Contract) -> SceneContract:
    # Translators: in a picture, on the badge that shows what is trump. Keep it short.
    names = {NoSuit.NO_TRUMP: t("NO TRUMP"), NoSuit.MISERE: t("MISÈRE")}
    # Translators: in a picture, under the symbol of the trump suit. Keep it short.
    label = names[contract.trump] if isinstance(contract.trump, NoSuit) else t("TRUMP")
    if contract.wants_tricks:
        return SceneContract(label, contract.trump_suit)
    # Translators: in a picture, before the most tricks that a player may take: "2 max 3". Four letters at most.
    return SceneContract(label, misere=True, limit_word=t("max"))


def scene_player(spoken: Formatter, state: TableState, seat: Seat) -> ScenePlayer:
    """Returns a player with only their name, and whether they are a computer. `spoken` is from `Formatter.aloud`."""
    return ScenePlayer(spoken.name(seat), computer=state.players[seat].is_computer)


def score_text(rules: RuleSet, score: int) -> str:
    """Writes a score in figures. A score in tricks has a sign, unless it is 0."""
    return str(score) if rules.unit is Unit.PLUSES else signed(score)


def table_picture(
    t: Formatter, view: View, state: TableState, instead: Callable[[], str], *, asked: bool = False, picked: Cards = ()
) -> Picture:
    """Returns the picture of the deal in play, with its alt text.

    `instead` writes the text that stands in its place when it cannot be sent. `asked` means that the reader is being
    asked for a move.
    """
    spoken = t.aloud()
    trick, last_trick = _tricks(view)
    scene = TableScene(
        labels(t),
        tuple(_player(spoken, view, state, seat) for seat in SEATS),
        reader=view.seat or 0,
        hand=None if view.seat is None else _hand(view, picked, asked=asked),
        turn=view.turn.seat if view.turn and state.status is Status.PLAYING else None,
        contract=scene_contract(t, view.contract) if view.contract and view.trump else None,
        trick=trick,
        last_trick=last_trick,
        piles=() if trick else _piles(spoken, view),
    )
    described = [
        # Translators: describes a picture to a screen reader: the cards that the reader holds.
        t("Your hand: {cards}", cards=spoken.hand(view.hand).replace("\n", " ")) if view.hand else None,
        spoken.trump(view.trump),
        lines.on_the_table(spoken, view),
        *lines.seats(spoken, view, state),
        lines.last_trick(spoken, view),
        t("Your discards: {cards}", cards=spoken.cards(view.discards)) if view.discards else None,
        *([] if trick else trade_lines(spoken, view)),
    ]
    return Picture(scene, "\n".join(filter(None, described)), instead)


def _hand(view: View, picked: Cards, *, asked: bool) -> Hand:
    """Returns the reader's hand. Legal cards are marked only while the reader is choosing, and some are not legal."""
    choosing = asked and view.turn is not None and view.turn.kind in (Kind.PLAY, Kind.GIVE)
    legal = view.legal_cards if choosing and view.legal_cards != view.hand else ()
    new = () if view.tricks else view.new_cards
    return Hand(view.hand, legal, new, picked)


def _player(spoken: Formatter, view: View, state: TableState, seat: Seat) -> ScenePlayer:
    call = next((made for made in view.calls if made.seat == seat), None)
    has_played = any(player == seat for player, _ in view.trick.plays)
    held = TRICKS - len(view.tricks) - int(has_played)
    return ScenePlayer(
        spoken.name(seat),
        computer=state.players[seat].is_computer,
        away=state.players[seat].away,
        dealer=seat == view.dealer,
        major=seat == view.major,
        taken=view.taken[seat],
        target=view.targets[seat] if view.targets and lines.targets_are_known(view) else None,
        score=score_text(view.rules, state.carried.plus(view.totals)[seat]),
        call="" if view.contract or not call else _call_in_bubble(spoken, call),
        held=min(held, LARGEST_FAN),
    )


def _call_in_bubble(t: Formatter, call: Call) -> str:
    # Translators: in a picture, in a player's speech bubble: what they said in the bidding. Keep it short.
    return t("BID {tricks}", tricks=call.bid) if call.bid else t("PASS")


def _tricks(view: View) -> tuple[SceneTrick | None, SceneTrick | None]:
    """Returns the trick for the middle of the table, and the one for the last trick's corner.

    A finished trick stays in the middle until the next is led. Until the first is led, any discards or trades stay
    there in the same way, and the first value is None.
    """
    if view.trick.cards:
        return SceneTrick(view.trick.plays, _seat_winning(view, view.trick)), _latest_finished_trick(view)
    if view.tricks:
        previous = _scene_trick(view.tricks[-2]) if len(view.tricks) > 1 else None
        return _scene_trick(view.tricks[-1]), previous
    awaiting_first_lead = view.turn and view.turn.kind is Kind.PLAY
    if awaiting_first_lead and not (view.discards or trades_so_far(view)):
        return SceneTrick(), None
    return None, None


def _latest_finished_trick(view: View) -> SceneTrick | None:
    return _scene_trick(view.tricks[-1]) if view.tricks else None


def _scene_trick(trick: Trick) -> SceneTrick:
    return SceneTrick(trick.plays, trick.winner)


def _seat_winning(view: View, trick: Trick) -> Seat | None:
    """Returns the seat that is winning the trick so far, or None while only the lead has been played."""
    if len(trick.cards) < 2:
        return None
    best = winning_card(trick.cards, view.trump_suit)
    return next(seat for seat, card in trick.plays if card == best)


def _piles(t: Formatter, view: View) -> tuple[tuple[Pile, ...], ...]:
    """Returns up to two rows of piles: one for each trade, and then one for the kitty and the discards.

    `t` is from `Formatter.aloud`, since the captions name players.
    """
    rows = [_trade_piles(t, each) for each in trades_so_far(view)]
    own = [Pile(t("KITTY"), view.kitty), Pile(t("DISCARDS"), view.discards)]
    if view.kitty or view.discards:
        rows.append(tuple(pile for pile in own if pile.cards))
    elif not rows and _kitty_is_untouched(view):
        rows.append((Pile(t("KITTY"), face_down=KITTY),))
    return tuple(rows[:2])


def _kitty_is_untouched(view: View) -> bool:
    steps = {Kind.DISCARD: Step.DISCARD, Kind.TRUMP: Step.NAME_TRUMP}
    step = steps.get(view.turn.kind) if view.turn else None
    return not step or view.rules.comes_before(step, Step.TAKE_KITTY)


def _trade_piles(t: Formatter, trade: Trade) -> tuple[Pile, ...]:
    """Returns one trade's piles. A reader who may not see its cards gets one pile, face down."""
    giver, receiver = t.name(trade.giver), t.name(trade.receiver)
    if not trade.gave:
        # Translators: in a picture, under face-down cards that two other players exchanged. Keep it short.
        label = t("{giver} and {receiver} swapped", giver=giver, receiver=receiver)
        return (Pile(label, face_down=trade.size),)
    is_giver = t.seat == trade.giver
    partner = receiver if is_giver else giver
    # Translators: in a picture, under cards that the reader gave to a player, or got from one. Keep it short.
    given, received = t("To {name}", name=partner), t("From {name}", name=partner)
    sent, returned = (given, received) if is_giver else (received, given)
    if trade.got == trade.gave:
        # Translators: a caption under cards that went straight back to their giver. One short word.
        returned = t("RETURNED")
    # Translators: in a picture, under cards that the dealer had to show to another player. One short word.
    piles = [(sent, trade.gave), (returned, trade.got), (t("SHOWN"), trade.shown)]
    return tuple(Pile(label, cards) for label, cards in piles if cards)
