"""A finished deal, face up: the player's costliest decisions, then trick by trick."""

from dataclasses import replace

from bot.engine.cards import Cards, in_order
from bot.engine.deal import SEATS, TRICKS, Seat, tricks_taken
from bot.engine.records import Record
from bot.model.coaching import DealReview
from bot.model.table import Status, TableState
from bot.pictures.scenes import FaceUpScene, Pile, SceneTrick
from bot.screens.buttons import download_button, paging
from bot.screens.coach.verdict import verdict_parts
from bot.screens.controls import Verb, control
from bot.screens.screen import Choice, Download, Part, Picture, Screen, Select, plain, rows
from bot.screens.table import lines
from bot.screens.table.result import outcome, tricks_taken_by
from bot.screens.table.scenes import labels, scene_contract, scene_player
from bot.screens.table.trades import trade_line
from bot.text.catalogue import Catalogue
from bot.text.formatter import Formatter
from bot.text.markup import small
from bot.text.names import plain_name_of

DEALS_LISTED = 9  # beside the sixteen tricks, in a select of 25


def review_page(t: Formatter, review: DealReview, page: int) -> Screen:
    """Page 0 is the summary, and the rest are the tricks."""
    t = t.at_table(review.state.players, review.seat)
    stage = t.lower(lines.trick_title(t, page)) if page else t("as dealt")
    deal = lines.deal_title(t, review.state, review.number)
    title = deal if page else t("Review: {deal}", deal=t.lower(deal))
    return plain(
        f"**{t.join([title, stage, t.trump(review.result.contract.trump)])}**",
        *(_trick(t, review, page) if page else _summary(t, review)),
        *_controls(t, review, page),
    )


def record_download(t: Formatter, record: Record, state: TableState) -> Screen:
    named = record.model_copy(update={"players": [plain_name_of(Catalogue(), state.players, seat) for seat in SEATS]})
    file = Download(f"sergeant-major-{state.id}.json", named.model_dump_json().encode())
    return plain(t("`sergeant-major replay` and `sergeant-major review` read this file."), file)


def _summary(t: Formatter, review: DealReview) -> list[Part | None]:
    deal = review.deal
    calls = t.join(f"{t.brief(call.seat)}: {lines.call(t, call)}" for call in deal.calls)
    return [
        *(_took(t, review, seat) for seat in SEATS),
        _face_up(t, review, deal.dealt, 0),
        small("\n".join(filter(None, [calls, *(trade_line(t, trade) for trade in deal.trades)]))),
        small(t("Worth: the tricks that the hand as dealt takes on average, between equal players.")),
        *(verdict_parts(t, review, review.verdict) if review.verdict else ()),
    ]


def _took(t: Formatter, review: DealReview, seat: Seat) -> str:
    result = review.result
    return t(
        "{name}: {tricks}, {outcome}; worth {worth:.1f}",
        name=t.marked(seat),
        tricks=tricks_taken_by(t, result, seat),
        outcome=outcome(t, review.deal.rules, result, seat),
        worth=review.worths[seat],
    )


def _trick(t: Formatter, review: DealReview, page: int) -> list[Part | None]:
    deal = review.deal
    to_come = [play for later in deal.tricks[page - 1 :] for play in later.plays]
    hands = tuple(in_order(card for player, card in to_come if player == seat) for seat in SEATS)
    return [_face_up(t, review, hands, page), t("Played: {trick}", trick=t.trick(deal.tricks[page - 1]))]


def _face_up(t: Formatter, review: DealReview, hands: tuple[Cards, ...], page: int) -> Part:
    deal, contract, spoken = review.deal, review.result.contract, t.aloud()
    taken, bids = tricks_taken(deal.tricks[:page] if page else deal.tricks), dict(deal.calls)

    def in_text(t: Formatter) -> str:
        held = (f"{t.marked(s)}, {t.out_of(taken[s], contract.targets[s])}\n{t.hand(hands[s])}" for s in SEATS)
        kitty, discards = (
            t("Kitty: {cards}", cards=t.cards(deal.kitty)),
            t("Discards: {cards}", cards=t.cards(deal.discards)),
        )
        return "\n".join([*held, kitty, discards])

    players = tuple(
        replace(
            scene_player(spoken, review.state, seat),
            dealer=seat == deal.dealer,
            major=seat == contract.major,
            bid=bids.get(seat),
            taken=taken[seat],
            target=contract.targets[seat],
        )
        for seat in SEATS
    )
    trick = SceneTrick(deal.tricks[page - 1].plays, deal.tricks[page - 1].winner) if page else SceneTrick()
    piles = Pile(t("KITTY"), deal.kitty), Pile(t("DISCARDS"), deal.discards)
    scene = FaceUpScene(labels(t), players, hands, scene_contract(t, contract), *piles, trick)
    return Picture(scene, in_text(spoken), in_text(t)) if t.pictures else in_text(t)


def _controls(t: Formatter, review: DealReview, page: int) -> list[Part]:
    state, number = review.state, review.number
    deals = sorted(sorted(range(1, review.deals_finished + 1), key=lambda n: abs(n - number))[:DEALS_LISTED])
    choices = [Choice(t("Trick {number}", number=n), f"{number}:{n}") for n in range(1, TRICKS + 1) if n != page]
    choices += [Choice(t("Deal {number}: summary", number=n), f"{n}:0") for n in deals if page or n != number]
    turning = paging(t, lambda to: control(Verb.REVIEW, state.id, number, to), page, more=page < TRICKS)
    record = download_button(t, state) if state.status is Status.FINISHED else None
    return [*rows([*turning, record]), Select(control(Verb.REVIEW, state.id), t("Go to"), tuple(choices))]
