"""What a panel asks for each kind of decision: a sentence, what to know, a tip for newcomers, and the controls."""

from dataclasses import dataclass

from bot.engine.cards import Cards, NoSuit, Suit, TrumpChoice
from bot.engine.deal import Turn, left_of
from bot.engine.moves import Bid, Discard, Give, Kind, Move, Pass, Play, Trump
from bot.engine.ruleset import Step
from bot.engine.tricks import Duty, winning_card
from bot.engine.view import View
from bot.screens.controls import Verb, control
from bot.screens.screen import Button, ButtonStyle, Choice, Part, Select, rows
from bot.text.cards import suit_name
from bot.text.formatter import Formatter
from bot.text.markup import small


@dataclass(frozen=True, slots=True)
class Prompt:
    ask: str
    tip: str
    controls: list[Part]
    facts: tuple[str, ...] = ()  # shown to everyone, unlike the tip


def prompt_for(t: Formatter, view: View, game_id: int | str, picked: Cards) -> Prompt:
    """For a lesson or a second try, `game_id` is its key."""
    assert view.turn is not None
    make = {Kind.BID: _bid, Kind.GIVE: _give, Kind.DISCARD: _discard, Kind.TRUMP: _trump, Kind.PLAY: _play}
    return make[view.turn.kind](t, view, view.turn, _MoveControls(t, view, game_id, picked))


@dataclass(frozen=True, slots=True)
class _MoveControls:
    t: Formatter
    view: View
    game_id: int | str
    picked: Cards

    def button(
        self, label: str, move: Move, style: ButtonStyle = ButtonStyle.PLAIN, suit: TrumpChoice | None = None
    ) -> Button:
        emoji = suit if isinstance(suit, Suit) and not self.t.words else None
        return Button(label, self.control(Verb.MOVE, move), style, emoji)

    def control(self, verb: Verb, *arguments: object) -> str:
        return control(verb, self.game_id, self.view.move_count, *arguments)

    def picker(self, prompt: str, turn: Turn, chosen: str, move: Move) -> list[Part]:
        """`Confirm` appears only once the cards are chosen, and carries them in its id."""
        t, view, new = self.t, self.view, self.view.new_cards
        choices = tuple(
            Choice(
                t.card(card),
                str(card),
                note=", ".join([t("new")] * (card in new) + [t("trump")] * (card.suit is view.trump)) or None,
                chosen=card in self.picked,
                suit=None if t.words else card.suit,
            )
            for card in view.legal_cards
        )
        select = Select(self.control(Verb.PICK), prompt, choices, turn.counts[0], min(turn.cards, len(choices)))
        buttons = [
            self.button(t("Confirm"), move, ButtonStyle.GO) if self.picked else None,
            self.button(t("Pass"), Pass()) if turn.may_pass else None,
        ]
        return [*([select] if choices else []), *([chosen] if self.picked else []), *rows(buttons)]


def _bid(t: Formatter, view: View, turn: Turn, make: _MoveControls) -> Prompt:
    labels = {tricks: t("Bid {tricks}", tricks=tricks) for tricks in turn.bids}
    ends = [make.button(labels[bid], Bid(bid), ButtonStyle.MAIN) for bid in sorted({turn.bids[0], turn.bids[-1]})]
    controls: list[Part] = [(make.button(t("Pass"), Pass()), *ends)]
    if between := tuple(Choice(labels[tricks], str(tricks)) for tricks in turn.bids[1:-1]):
        controls.append(Select(make.control(Verb.BID), t("Another bid"), between))
    first, second, _ = t.seats
    facts = [
        t("Win the bidding and your bid is your target.")
        if view.rules.binding_bids
        else t("Win it and your target is {target}, whatever you bid.", target=view.rules.targets[0]),
        t(
            "If {first} wins, yours is {if_first}; if {second} wins, {if_second}.",
            first=t.brief(first),
            if_first=view.targets_if(first)[turn.seat],
            second=t.brief(second),
            if_second=view.targets_if(second)[turn.seat],
        ),
    ]
    if len(view.calls) == 2 and not any(call.bid for call in view.calls):
        forced = t.brief(left_of(view.dealer))
        facts.append(t("If you pass too, {name} must take the {target}.", name=forced, target=view.rules.targets[0]))
    tip = t("The winner gets the kitty and picks trump, so bid with a long suit.")
    return Prompt(t("**Your turn: bid or pass.**"), tip, controls, tuple(map(small, facts)))


def _give(t: Formatter, view: View, turn: Turn, make: _MoveControls) -> Prompt:
    assert turn.receiver is not None
    count, name = min(turn.cards, len(view.legal_cards)), t.marked(turn.receiver)
    if not count:
        ask, choose = t("**Your turn: you hold only trumps, so pass.**"), ""
    elif turn.may_pass:
        ask = t.plural(
            "**Your turn: give {name} {count} card, or pass.**",
            "**Your turn: give {name} up to {count} cards, or pass.**",
            count,
            name=name,
        )
        choose = t.plural("Choose {count} card to give, or none", "Choose up to {count} cards to give", count)
    else:
        ask = t.plural(
            "**Your turn: give {name} {count} card.**", "**Your turn: give {name} {count} cards.**", count, name=name
        )
        choose = t.plural("Choose {count} card to give", "Choose {count} cards to give", count)
    return Prompt(
        ask,
        t("For each card you get back their highest of that suit, so give low cards."),
        make.picker(choose, turn, t("To give: {cards}", cards=t.cards(make.picked)), Give(make.picked)),
    )


def _discard(t: Formatter, view: View, turn: Turn, make: _MoveControls) -> Prompt:
    ask = t.plural("**Your turn: discard {count} card.**", "**Your turn: discard {count} cards.**", turn.cards)
    then = {Step.TAKE_KITTY: t("Then you take the kitty."), Step.NAME_TRUMP: t("Then you name trump.")}
    choose = t.plural("Choose {count} card to discard", "Choose {count} cards to discard", turn.cards)
    return Prompt(
        ask,
        t("Discards are out of the deal. Low cards from short suits are usually best.")
        if view.wants_tricks
        else t("Discards are out of the deal. Get rid of high cards that have no low ones beside them."),
        make.picker(choose, turn, t("To discard: {cards}", cards=t.cards(make.picked)), Discard(make.picked)),
        (small(then[view.next_step]),) if view.next_step in then else (),
    )


def _trump(t: Formatter, view: View, turn: Turn, make: _MoveControls) -> Prompt:
    buttons = {each: make.button(t.capitalised(suit_name(t, each)), Trump(each), suit=each) for each in turn.trumps}
    # Two suits a row: four with their names are wider than a phone.
    suits = [button for trump, button in buttons.items() if isinstance(trump, Suit)]
    controls: list[Part] = [*rows(suits[:2]), *rows(suits[2:]), *rows(map(buttons.get, NoSuit))]
    tip = t("Any trump beats any card of another suit. Your longest suit is usually best.")
    if not view.face_down:
        return Prompt(t("**Your turn: name trump.**"), tip, controls)
    seen = t.plural("You see {count} card until you choose.", "You see {count} cards until you choose.", len(view.hand))
    tip = t("Each contract once a game. High cards suit no trump, and low cards misère.")
    return Prompt(t("**Your turn: choose a contract.**"), tip, controls, (small(seen),))


def _play(t: Formatter, view: View, turn: Turn, make: _MoveControls) -> Prompt:
    controls = rows(make.button(t.card(card), Play(card), suit=card.suit) for card in view.legal_cards)
    played = view.trick.cards
    facts = (
        {"suit": suit_name(t, played[0].suit), "card": t.card(winning_card(played, view.trump_suit))} if played else {}
    )
    match view.duty:
        case _ if t.reader.auto_play and len(view.legal_cards) == 1:
            ask = t("**Your only legal card plays itself.**")
        case _ if not played:
            ask = t("**Your turn: lead any card.**")
        case Duty.FOLLOW:
            ask = t("**Your turn: follow {suit}.**", **facts)
        case Duty.BEAT:
            ask = t("**Your turn: beat the {card}.**", **facts)
        case Duty.TRUMP:
            ask = t("**Your turn: no {suit}, so you must trump.**", **facts)
        case Duty.OVERTRUMP:
            ask = t("**Your turn: no {suit}, so beat the {card}.**", **facts)
        case _:
            ask = t("**Your turn: no {suit}, so play any card.**", **facts)
    return Prompt(ask, _play_tip(t, view), list(controls))


def _play_tip(t: Formatter, view: View) -> str:
    if not view.wants_tricks:
        return t("Avoid tricks: the highest card of the suit led wins.")
    if not view.trump_suit:
        return t("The highest card of the suit led wins. Aces are high.")
    if view.trick.cards and view.duty not in (Duty.FOLLOW, Duty.BEAT):
        return t("The highest trump wins. Other suits cannot.")
    return t("The highest of the suit led wins, unless trumped.")
