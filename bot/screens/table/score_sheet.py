"""A game that is over: who won, the score deal by deal, and how it counted."""

from dataclasses import replace

from bot.engine.deal import SEATS, Seat
from bot.engine.ruleset import Unit
from bot.model.levels import Level
from bot.model.origin import InTournament
from bot.model.scores import NO_TAB, PEOPLE, DealScore, Forfeit, Scores, ScoreSheet
from bot.model.table import Status, TableState, Vote
from bot.pictures.scenes import MOST_SHEET_ROWS, SheetCell, SheetRow, SheetScene
from bot.screens.buttons import download_button, more_button, open_seats_button, review_button
from bot.screens.controls import Verb, control
from bot.screens.leaderboard_ids import leaderboard_button
from bot.screens.screen import Button, ButtonStyle, Part, Picture, Screen, plain, rows
from bot.screens.table import lines, seats
from bot.screens.table.result import outcome, tricks_taken_by
from bot.screens.table.scenes import labels, scene_contract, scene_player, score_text
from bot.screens.table.story import story_lines
from bot.text.cards import suit_name
from bot.text.catalogue import N_
from bot.text.formatter import Formatter
from bot.text.markup import small
from bot.text.names import name_in_seat
from bot.text.options import LEVEL_NAMES, house_rules_of, length_of, rules_name

MOST_DEALS = 40  # as text, which fits Discord's 4,000 characters
# Translators: a button under the final scores. A rematch is a whole new game with the same players.
OFFERS = {Vote.REMATCH: N_("Rematch"), Vote.ONE_MORE: N_("One more deal")}
FORFEITS = {
    Forfeit.AWAY: N_("{name} comes last, because the computer played most of the game for them."),
    Forfeit.SEAT_LOST: N_("{name} comes last, because they lost their seat during the game."),
    Forfeit.HINT: N_("{name} finished first but took a hint, so it does not count as a win."),
}
LOST_PLUSES = {
    # Translators: {deals} is a list such as "Ann in deal 2 and Bo in deal 3".
    Forfeit.AWAY: N_("The leaderboard gives no plus to {deals}, because the computer played most of the cards."),
    # Translators: {deals} is a list such as "Ann in deal 2 and Ann in deal 3".
    Forfeit.HINT: N_("The leaderboard gives no plus to {deals}, because a hint was used."),
}
MOST_LOST_PLUSES_NAMED = 12


def how_it_counted(t: Formatter, state: TableState, scores: Scores) -> str:
    """Says how a game counted, unless it simply counted on the server's leaderboard, which needs no saying."""
    if state.voided:
        return t("This game does not count, because a server manager voided it.")
    if not state.counts:
        return t("This game does not count on a leaderboard, because it was not played in a server.")
    if not scores.deals:
        return ""
    if scores.tab == NO_TAB:
        return t("This game does not count on the leaderboard.")
    notes = []
    if scores.tab != PEOPLE:
        notes.append(
            # Translators: {level} is "easy", "normal" or "hard".
            t(
                "This game counts on the leaderboard for solo games against {level} computers.",
                level=t(LEVEL_NAMES[Level(scores.tab)]),
            )
        )
    if state.status is Status.ENDED:
        # Translators: "it" is the game.
        notes.append(t("It was ended early, so nobody gets a win, but pluses (targets made) still count."))
    elif not any(score.tab for score in scores.game):
        # Translators: "it" is the game.
        notes.append(t("Nobody gets a win for it, but pluses (targets made) count."))
    return " ".join(notes)


def verdict(t: Formatter, sheet: ScoreSheet) -> str:
    """Returns the headline of a game that is over: who won, or why nobody did."""
    if sheet.state.status is Status.ENDED:
        return t("Game ended early")
    if not sheet.winners:
        # Translators: the headline of a finished game. The first is for a game that was only one deal long.
        return t("Deal over") if sheet.state.options.deal_limit == 1 else t("Game over, with no winner")
    names = [_starter_name(t, sheet.state, seat) for seat in sheet.winners]
    if len(names) > 1:
        return t("{names} share the win!", names=t.listed(names))
    is_reader = sheet.winners[0] == t.seat and not sheet.state.players[t.seat].newcomer
    # Translators: the game is over, and this is its winner.
    return t("You won!") if is_reader else t("{name} won!", name=names[0])


def _starter_name(t: Formatter, state: TableState, seat: Seat) -> str:
    """Returns the name of whoever began the game in that seat."""
    return name_in_seat(t, state.players, seat, state.starters[seat]) if state.players[seat].newcomer else t.name(seat)


def game_over(t: Formatter, sheet: ScoreSheet) -> Screen:
    """Returns the score sheet that is posted when a game ends, with the buttons for what may follow it."""
    state = sheet.state
    t = t.at_table(state.players)
    if isinstance(state.origin, InTournament):
        # Translators: a button: the scores of a tournament.
        standings = Button(t("Standings"), control(Verb.STANDINGS, state.origin.tournament_id), ButtonStyle.MAIN)
        return plain(*_sheet_parts(t, sheet), _dropped_line(t, sheet), (standings, *_review_buttons(t, sheet)))

    offers = {} if state.followed else OFFERS
    waiting_lines, offer_buttons = [], []
    for vote, label in offers.items():
        style = ButtonStyle.GO if vote is Vote.REMATCH else ButtonStyle.PLAIN
        offer_buttons.append(Button(t(label), control(Verb.AGAIN, state.id, vote), style))
        anyone_asked = any(player.vote is vote for player in state.players)
        if anyone_asked and (undecided := state.yet_to_agree(vote)):
            # Translators: {offer} is a button's label: "Rematch" or "One more deal".
            waiting_lines.append(
                t(
                    "Someone has tapped `{offer}`. Waiting for {names} to agree.",
                    offer=t(label),
                    names=t.names(undecided),
                )
            )
    if waiting_lines:
        waiting_lines.append(small(t("Don't want to wait? `Open seats` lets other people join instead.")))
        offer_buttons.append(open_seats_button(t, state))

    leaderboard = leaderboard_button(t, sheet.scores.tab) if state.venue.leaderboard_id else None
    return plain(
        *_sheet_parts(t, sheet),
        *waiting_lines,
        tuple(offer_buttons),
        *rows([leaderboard, *_review_buttons(t, sheet), more_button(t, state)]),
    )


def past_game(t: Formatter, sheet: ScoreSheet) -> Screen:
    """Returns a score sheet that is opened from someone's history. It makes no offer to play again."""
    return plain(*_sheet_parts(t.at_table(sheet.state.players), sheet, is_past=True), tuple(_review_buttons(t, sheet)))


def _review_buttons(t: Formatter, sheet: ScoreSheet) -> list[Button]:
    deals = len(sheet.results)
    return [review_button(t, sheet.state.id, deals), download_button(t, sheet.state)] if deals else []


def _sheet_parts(t: Formatter, sheet: ScoreSheet, *, is_past: bool = False) -> list[Part | None]:
    """Returns all of a score sheet but its buttons: the headline, the deals, the totals, the story and the notes."""
    state = sheet.state
    parts: list[Part | None] = [f"### {verdict(t, sheet)}"]
    parts += [
        t(FORFEITS[score.forfeit], name=_starter_name(t, state, score.seat))
        for score in sheet.scores.game
        if score.forfeit
    ]

    deals = _deal_lines(t, sheet, MOST_DEALS)
    parts.append(_picture(t, sheet, deals) if t.pictures and sheet.results else deals)

    if state.carried.deals:
        deals_in_all = state.carried.deals + len(sheet.results)
        parts.append(t.plural("**Total after {count} deal**", "**Total after {count} deals**", deals_in_all))
    totals = state.carried.plus(sheet.totals)
    for seat in SEATS:
        total = lines.total(t, state.options.rule_set, totals[seat])
        parts.append(t.join([f"{t.marked(seat)}: {total}", _points(t, sheet, seat)]))

    if state.counts:
        parts += story_lines(t, state, sheet.story, is_past=is_past)
    parts.append(small("\n".join(_notes(t, sheet))))
    return parts


def _points(t: Formatter, sheet: ScoreSheet, seat: Seat) -> str | None:
    """Writes the tournament points that a person earned, or returns None if the seat has none to show."""
    points = sheet.scores.game[seat].points if sheet.scores.game else None
    if points is None or sheet.state.voided or not sheet.state.players[seat].is_person:
        return None
    return t.plural("**{count} tournament point**", "**{count} tournament points**", points)


def _dropped_line(t: Formatter, sheet: ScoreSheet) -> str | None:
    """Returns the line that names anyone whom a tournament has dropped for being absent from this game."""
    absent = [score.seat for score in sheet.scores.game if score.dropped and sheet.state.players[score.seat].is_person]
    if not absent:
        return None
    return t(
        "Left out of later rounds for being absent, until they tap `I'm here` on the standings: {names}.",
        names=t.names(absent),
    )


def _notes(t: Formatter, sheet: ScoreSheet) -> list[str]:
    """Returns the small print: the game's options, how it counted, and anything unusual that happened."""
    state, options = sheet.state, sheet.state.options
    about = [t("Game {game}", game=state.id), rules_name(t, options.rules), length_of(t, options)]
    notes = [t.join([*about, *house_rules_of(t, options.rule_set, options.deal_limit)])]
    notes.append(how_it_counted(t, state, sheet.scores))
    if len(sheet.results) > (MOST_SHEET_ROWS if t.pictures else MOST_DEALS):
        notes.append(t("To see the earlier deals, tap `Review` or `Download`."))
    if state.counts:
        notes += _lost_pluses(t, sheet)
    if state.played_out:
        notes.append(t("The computers finished this game, so that the tournament could go on."))
    if isinstance(state.origin, InTournament) and any(score.points is None for score in sheet.scores.game):
        notes.append(t("This game earns no tournament points, because the tournament ended before its round did."))
    notes += seats.changes_of_seat(t, state)
    return list(filter(None, notes))


def _lost_pluses(t: Formatter, sheet: ScoreSheet) -> list[str]:
    """Returns a note for each way in which the leaderboard differs from the pluses on the sheet."""
    state, notes = sheet.state, []

    def name(score: DealScore) -> str:
        return name_in_seat(t, state.players, 0, state.everyone[score.player])

    for forfeit, sentence in LOST_PLUSES.items():
        lost = [score for score in sheet.scores.deals if score.forfeit is forfeit][-MOST_LOST_PLUSES_NAMED:]
        # Translators: an item in a list of pluses that don't count.
        deals = [t("{name} in deal {number}", name=name(each), number=state.carried.deals + each.deal) for each in lost]
        if deals:
            notes.append(t(sentence, deals=t.listed(deals)))
    if quitters := [name(score) for score in sheet.scores.deals if score.abandoned]:
        notes.append(t("The unfinished deal counts as a missed target for {names}.", names=t.listed(quitters)))
    return notes


def _lost_plus_by_being_away(sheet: ScoreSheet, deal: int, seat: Seat) -> bool:
    player = sheet.state.who_sat(deal)[seat].newcomer or seat  # their key in `TableState.everyone`
    return any((each.deal, each.player, each.forfeit) == (deal, player, Forfeit.AWAY) for each in sheet.scores.deals)


def _picture(t: Formatter, sheet: ScoreSheet, instead: str) -> Picture:
    spoken = t.aloud()
    rules = sheet.state.options.rule_set
    players = tuple(
        replace(scene_player(spoken, sheet.state, seat), score=score_text(rules, sheet.totals[seat])) for seat in SEATS
    )
    deal_rows = tuple(_picture_row(t, sheet, deal) for deal in _latest_deals(sheet, MOST_SHEET_ROWS))
    scene = SheetScene(labels(t), players, deal_rows, sheet.winners)
    return Picture(scene, _deal_lines(spoken, sheet, MOST_SHEET_ROWS), lambda: instead)


def _latest_deals(sheet: ScoreSheet, most: int) -> range:
    """Returns the numbers of the last few finished deals, counted from 1."""
    return range(1, len(sheet.results) + 1)[-most:]


def _picture_row(t: Formatter, sheet: ScoreSheet, deal: int) -> SheetRow:
    result = sheet.results[deal - 1]
    cells = tuple(
        SheetCell(
            taken=result.tricks[seat],
            target=result.contract.targets[seat],
            score=score_text(sheet.state.options.rule_set, result.scores[seat]),
            away=_lost_plus_by_being_away(sheet, deal, seat),
        )
        for seat in SEATS
    )
    return SheetRow(sheet.state.carried.deals + deal, scene_contract(t, result.contract), cells)


def _deal_lines(t: Formatter, sheet: ScoreSheet, most: int) -> str:
    """Writes the last few deals as text, a line each, under a line that gives the order of the players."""
    if not sheet.results:
        return ""
    key = t("Tricks taken / target, for {names}", names=t.join(map(t.marked, SEATS)))
    return "\n".join([key, *(_deal_line(t, sheet, deal) for deal in _latest_deals(sheet, most))])


def _deal_line(t: Formatter, sheet: ScoreSheet, deal: int) -> str:
    contract = sheet.results[deal - 1].contract
    assert contract.trump is not None
    suit = contract.trump_suit
    trump = suit.symbol if suit and not t.words else f"{suit_name(t, contract.trump)}:"
    title = t("Deal {number}", number=sheet.state.carried.deals + deal)
    cells = t.join(_deal_cell(t, sheet, deal, seat) for seat in SEATS)
    return f"{title} {trump} {cells}"


def _deal_cell(t: Formatter, sheet: ScoreSheet, deal: int, seat: Seat) -> str:
    """Writes one seat's tricks and target in one deal, and what they scored."""
    rules = sheet.state.options.rule_set
    result = sheet.results[deal - 1]
    text = tricks_taken_by(t, result, seat)
    if t.words:
        text += " " + outcome(t, rules, result, seat)
    elif rules.unit is Unit.TRICKS:
        text += " " + score_text(rules, result.scores[seat])
    elif result.pluses[seat]:
        text += " ✓"
    # Translators: {tricks} is such as "6/5 ✓". The player had left the game, and the computer played for them.
    return t("{tricks} (away)", tricks=text) if _lost_plus_by_being_away(sheet, deal, seat) else text
