"""The lines about a deal in play that the board, the panel and the pictures' alt text share."""

from bot.engine.cards import Suit
from bot.engine.deal import SEATS, TRICKS, Call, Seat
from bot.engine.moves import Kind
from bot.engine.ruleset import RuleSet, Unit
from bot.engine.view import View
from bot.model.origin import Daily
from bot.model.table import ENDINGS, Status, TableState, Vote
from bot.screens.table.seats import claim_line
from bot.text.catalogue import N_, within
from bot.text.formatter import Formatter
from bot.text.markup import moment
from bot.text.options import up_or_down

STAGES = {
    Kind.BID: N_("bidding"),
    Kind.GIVE: N_("the exchange"),
    Kind.DISCARD: N_("discards"),
    Kind.TRUMP: N_("naming trump"),
}
WAITING = {
    Kind.BID: N_("Waiting for {name} to bid or pass."),
    Kind.GIVE: N_("Waiting for {name} to give cards."),
    Kind.DISCARD: N_("Waiting for {name} to discard."),
    Kind.TRUMP: N_("Waiting for {name} to name trump."),
    Kind.PLAY: N_("Waiting for {name} to play."),
}


def deal_title(t: Formatter, state: TableState, number: int) -> str:
    if isinstance(state.origin, Daily):
        return t("Daily deal")
    if state.carried.deals:
        return t("Deal {number}", number=state.carried.deals + number)
    last = state.options.rule_set.last_deal(state.options.deal_limit)
    return t("Deal {number} of {last}", number=number, last=last) if last else t("Deal {number}", number=number)


def trick_title(t: Formatter, number: int) -> str:
    return t("Trick {number} of {tricks}", number=number, tricks=TRICKS)


def heading(t: Formatter, view: View, state: TableState) -> str:
    """Where the deal stands. For a player, it ends with what they need."""
    if not view.turn or view.turn.kind is Kind.PLAY:
        where = [trick_title(t, len(view.tricks) + 1)]
    else:
        contract = view.turn.kind is Kind.TRUMP and view.rules.each_trump_once
        where = [deal_title(t, state, view.deal_number), t("the contract") if contract else t(STAGES[view.turn.kind])]
    if view.trump and view.seat is not None:  # all in bold would not fit a phone's line
        return t.join([*where, t.trump(view.trump), f"**{_needed(t, view, view.seat)}**"])
    return f"**{t.join([*where, t.trump(view.trump)])}**"


def deal_in_footer(t: Formatter, view: View, state: TableState) -> str | None:
    """Before the tricks, the heading names it."""
    return deal_title(t, state, view.deal_number) if view.turn and view.turn.kind is Kind.PLAY else None


def _needed(t: Formatter, view: View, seat: Seat) -> str:
    tricks = view.needed(seat)
    if not view.wants_tricks:
        over = t("{tricks} over your limit", tricks=-tricks)
        return t("room for {tricks}", tricks=tricks) if tricks > 0 else over if tricks else t("no room left")
    return t("you need {tricks}", tricks=tricks) if tricks > 0 else t("target made")


def total(t: Formatter, rules: RuleSet, score: int) -> str:
    if rules.unit is Unit.PLUSES:
        return t.plural("{count} plus", "{count} pluses", score)
    return up_or_down(t, score)


def targets_are_known(view: View) -> bool:
    """Where misère may yet be named, they are not."""
    return view.targets is not None and not (view.rules.each_trump_once and not view.trump)


def tricks_of(t: Formatter, view: View, seat: Seat) -> str | None:
    if not (view.targets and targets_are_known(view)):
        return None
    taken, target = view.taken[seat], view.targets[seat]
    if t.words and not view.wants_tricks:
        return t("{taken} of at most {limit}", taken=taken, limit=target)
    return t.out_of(taken, target)


def call(t: Formatter, made: Call) -> str:
    return t(within("a call that was made", "bid {tricks}"), tricks=made.bid) if made.bid else t("passed")


def seats(t: Formatter, view: View, state: TableState) -> list[str]:
    """A line for each."""
    calls, totals = {made.seat: call(t, made) for made in view.calls}, state.carried.plus(view.totals)
    scored = view.results or state.carried.deals
    lines = []
    for seat in t.seats:
        facts = [
            tricks_of(t, view, seat),
            None if view.trump else calls.get(seat),
            total(t, view.rules, totals[seat]) if scored else None,
            t("dealer") if seat == view.dealer else None,
            t("away") if state.players[seat].away else None,
        ]
        lines.append(f"{t.marked(seat)}: {t.join(facts)}" if any(facts) else t.marked(seat))
    return lines


def contracts_left(t: Formatter, view: View) -> list[str]:
    if not view.rules.each_trump_once or view.trump:
        return []

    def left(seat: Seat) -> str:
        names = [
            each.symbol if isinstance(each, Suit) and not t.words else t.suit(each) for each in view.trumps_left(seat)
        ]
        suits = " ".join(name for name in names if len(name) == 1)
        return ", ".join(filter(None, [suits, *(name for name in names if len(name) > 1)])) or t("none")

    return [
        t("Yours to come: {contracts}", contracts=left(seat))
        if t.words and seat == t.seat
        else t("{name} to come: {contracts}", name=t.brief(seat), contracts=left(seat))
        for seat in t.seats
    ]


def how_bidding_ended(t: Formatter, view: View) -> str | None:
    """Only where a player may wonder what became of their call."""
    if not view.calls or view.major is None or view.major == view.seat or view.tricks:
        return None
    if len(view.calls) < len(SEATS):
        return t("{name} bid {top}, which ended the bidding.", name=t.name(view.major), top=view.calls[-1].bid)
    all_passed = not any(made.bid for made in view.calls)
    return t("All passed, so {name} is Sergeant Major.", name=t.name(view.major)) if all_passed else None


def last_trick(t: Formatter, view: View) -> str | None:
    """A deal's sixteenth stays until the next deal's first is complete."""
    last = view.tricks[-1] if view.tricks else view.results[-1].last_trick if view.results else None
    return t("Last trick: {trick}", trick=t.trick(last, brief=True)) if last else None


def on_the_table(t: Formatter, view: View) -> str | None:
    if not view.trick.cards:
        return None
    return t("Played: {trick}", trick=t.trick(view.trick)) if t.words else t.trick(view.trick)


def waiting_for(t: Formatter, view: View) -> str:
    turn = view.turn
    assert turn is not None
    if view.last_trick_is_due:
        return t("The last trick plays itself.")
    if len(turn.trumps) == 1:
        return t("The only contract left is {contract}.", contract=t.suit(turn.trumps[0]))
    if turn.seat == view.seat:
        return t("The computer is moving for you.")
    if turn.kind is Kind.PLAY and not view.trick.cards:
        return t("Waiting for {name} to lead.", name=t.marked(turn.seat))
    if turn.kind is Kind.TRUMP and view.rules.each_trump_once:
        return t("Waiting for {name} to choose a contract.", name=t.marked(turn.seat))
    return t(WAITING[turn.kind], name=t.marked(turn.seat))


def attendance(t: Formatter, state: TableState) -> list[str]:
    """Who is away or on a break, and how the game may end early."""
    if state.played_out:
        return [t("The computers are finishing this game, so that the tournament can go on.")]
    lines = []
    if state.finish_by:
        lines.append(t("The round ends {when}, and the computers then finish this game.", when=moment(state.finish_by)))
    away = [seat for seat in SEATS if state.players[seat].away and state.players[seat].is_person]
    if state.status is Status.PLAYING and t.seat in away:
        lines.append(t("The computer is playing for you."))
    elif state.status is Status.PLAYING and away:
        lines.append(t("The computer is playing for {names}.", names=t.names(away)))
    lines += [claim_line(t, state, claim) for claim in state.claims]
    if resting := [seat for seat in SEATS if state.players[seat].on_break]:
        facts = {"names": t.names(resting), "when": moment(state.deadline or 0)}
        lines.append(t("On a break: {names}. The clock starts again {when}.", **facts))
    return [*lines, *_ending(t, state)]


def _ending(t: Formatter, state: TableState) -> list[str]:
    if state.last_deal:
        return [t("The game ends after this deal.")]
    asking, others = [s for s in SEATS if state.players[s].vote in ENDINGS], state.yet_to_agree(Vote.LAST_DEAL)
    if not (asking and others):
        return []
    at_once = all(state.players[seat].vote is Vote.END for seat in asking)
    asked = N_("Asked to end the game: {names}.") if at_once else N_("Asked to end after this deal: {names}.")
    return [t(asked, names=t.names(asking)) + " " + t("Yet to agree: {names}.", names=t.names(others))]
