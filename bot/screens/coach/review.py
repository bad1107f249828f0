"""A finished deal, face up: the player's biggest mistakes, then trick by trick."""

from dataclasses import replace

from bot.engine.cards import Cards, in_order
from bot.engine.deal import SEATS, TRICKS, Seat, tricks_taken
from bot.engine.records import Record
from bot.model.coaching import DealReview
from bot.model.table import Status, TableState
from bot.pictures.scenes import FaceUpScene, Pile, SceneTrick
from bot.screens.buttons import about_download, download_button, paging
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
    """Returns one page of a deal's review. Page 0 is the summary, and pages 1 to 16 are the tricks."""
    t = t.at_table(review.state.players, review.seat)
    # Translators: part of a review's title, above all three hands as they were dealt.
    stage = t.lower(lines.trick_title(t, page)) if page else t("starting hands")
    deal = lines.deal_title(t, review.state, review.number)
    # Translators: a title. {deal} is like "deal 2 of 9" or "daily deal".
    title = deal if page else t("Review: {deal}", deal=t.lower(deal))
    return plain(
        f"**{t.join([title, stage, t.trump(review.result.contract.trump)])}**",
        *(_trick_page(t, review, page) if page else _summary_page(t, review)),
        *_controls(t, review, page),
    )


def record_download(t: Formatter, record: Record, state: TableState) -> Screen:
    """Returns a game's record as a file. Computers have their English names in it, whoever asks."""
    names = [plain_name_of(Catalogue(), state.players, seat) for seat in SEATS]
    named = record.model_copy(update={"players": names})
    file = Download(f"sergeant-major-{state.id}.json", named.model_dump_json().encode())
    # Translators: keep the two commands in English.
    about = t(
        "This file has every move of the game. If you install the bot on your own computer, "
        "the commands `sergeant-major replay` and `sergeant-major review` can open it."
    )
    return plain(about, file)


def _summary_page(t: Formatter, review: DealReview) -> list[Part | None]:
    deal = review.deal
    calls = t.join(f"{t.name(call.seat)}: {lines.call(t, call)}" for call in deal.calls)
    # Translators: a player, and how many tricks their hand wins on average.
    averages = t.join(t("{name} {worth:.1f}", name=t.name(seat), worth=review.worths[seat]) for seat in SEATS)
    return [
        *(_result_line(t, review, seat) for seat in SEATS),
        # Translators: {averages} lists each player with a number of tricks, such as "Ann 4.1".
        small(
            t(
                "Tricks that each hand wins on average, if equally good players make every choice afresh: {averages}.",
                averages=averages,
            )
        ),
        _face_up(t, review, deal.dealt, 0),
        small("\n".join(filter(None, [calls, *(trade_line(t, trade) for trade in deal.trades)]))),
        *(verdict_parts(t, review, review.verdict) if review.verdict else ()),
    ]


def _result_line(t: Formatter, review: DealReview, seat: Seat) -> str:
    result = review.result
    # Translators: one player's result. {tricks} is tricks won against the target, such as "6/5". {outcome} is like
    # "target made", "2 short" or "up 1".
    return t(
        "{name}: {tricks}, {outcome}",
        name=t.marked(seat),
        tricks=tricks_taken_by(t, result, seat),
        outcome=outcome(t, review.deal.rules, result, seat),
    )


def _trick_page(t: Formatter, review: DealReview, page: int) -> list[Part | None]:
    """Returns one trick's page, with the hands as they were just before it."""
    deal = review.deal
    to_come = [play for later in deal.tricks[page - 1 :] for play in later.plays]
    hands = tuple(in_order(card for player, card in to_come if player == seat) for seat in SEATS)
    # Translators: {trick} lists each player with the card that they played.
    return [_face_up(t, review, hands, page), t("Played: {trick}", trick=t.trick(deal.tricks[page - 1]))]


def _face_up(t: Formatter, review: DealReview, hands: tuple[Cards, ...], page: int) -> Part:
    """Shows all three hands, the kitty and the discards, as a picture or as text to suit the reader."""
    deal = review.deal
    contract = review.result.contract
    spoken = t.aloud()
    taken = tricks_taken(deal.tricks[:page] if page else deal.tricks)

    def in_text(t: Formatter) -> str:
        text = []
        for seat in SEATS:
            text.append(f"{t.marked(seat)}, {lines.tricks_against(t, contract, seat, taken[seat])}")
            text.append(t.hand(hands[seat]))
        # Translators: {cards} lists the four cards that were dealt to nobody.
        text.append(t("Kitty (the four spare cards): {cards}", cards=t.cards(deal.kitty)))
        # Translators: {cards} lists the four cards that the Sergeant Major put aside.
        text.append(t("Discards: {cards}", cards=t.cards(deal.discards)))
        return "\n".join(text)

    players = tuple(
        replace(
            scene_player(spoken, review.state, seat),
            dealer=seat == deal.dealer,
            major=seat == contract.major,
            taken=taken[seat],
            target=contract.targets[seat],
        )
        for seat in SEATS
    )
    trick = SceneTrick(deal.tricks[page - 1].plays, deal.tricks[page - 1].winner) if page else SceneTrick()
    # Translators: a label on a pile of cards in a picture. Keep it short.
    piles = Pile(t("KITTY"), deal.kitty), Pile(t("DISCARDS"), deal.discards)
    scene = FaceUpScene(labels(t), players, hands, scene_contract(t, contract), *piles, trick)
    return Picture(scene, in_text(spoken), lambda: in_text(t)) if t.pictures else in_text(t)


def _controls(t: Formatter, review: DealReview, page: int) -> list[Part]:
    """Returns the paging buttons, and a select of every other trick and of the nearest deals' summaries."""
    state, number = review.state, review.number
    nearest_first = sorted(range(1, review.deals_finished + 1), key=lambda deal: abs(deal - number))
    other_tricks = [trick for trick in range(1, TRICKS + 1) if trick != page]
    # Translators: an entry in a menu of a review's pages.
    choices = [Choice(t("Trick {number}", number=trick), f"{number}:{trick}") for trick in other_tricks]
    for deal in sorted(nearest_first[:DEALS_LISTED]):
        is_this_page = deal == number and page == 0
        if not is_this_page:
            # Translators: an entry in a menu of a review's pages, for the first page of that deal.
            choices.append(Choice(t("Deal {number}: summary", number=deal), f"{deal}:0"))
    page_buttons = paging(t, lambda to: control(Verb.REVIEW, state.id, number, to), page, more=page < TRICKS)
    download = download_button(t, state) if state.status is Status.FINISHED else None
    # Translators: the prompt of a menu of a review's pages.
    pages = Select(control(Verb.REVIEW, state.id), t("Go to a trick or a deal"), tuple(choices))
    return [about_download(t) if download else "", *rows([*page_buttons, download]), pages]
