"""A game that is over: who won, the score deal by deal, and how it counted."""

from dataclasses import replace

from bot.engine.deal import SEATS, Seat
from bot.engine.ruleset import Unit
from bot.model.levels import Level
from bot.model.origin import InTournament
from bot.model.scores import NO_TAB, PEOPLE, DealScore, Forfeit, Scores, ScoreSheet
from bot.model.table import Status, TableState, Vote
from bot.pictures.scenes import SheetCell, SheetRow, SheetScene
from bot.screens.buttons import download_button, more_button, open_seats_button, review_button
from bot.screens.controls import Verb, control
from bot.screens.rankings.leaderboard import leaderboard_button
from bot.screens.screen import Button, ButtonStyle, Part, Picture, Screen, plain, rows
from bot.screens.table import lines, seats
from bot.screens.table.result import outcome, tricks_taken_by
from bot.screens.table.scenes import labels, scene_contract, scene_player, score_text
from bot.text.cards import suit_name
from bot.text.catalogue import N_
from bot.text.formatter import Formatter
from bot.text.markup import small
from bot.text.names import name_in_seat
from bot.text.options import LEVEL_NAMES, house_rules_of, length_name, rules_name

MOST_DEALS = 40  # as text, which fits Discord's 4,000 characters
DEALS_PICTURED = 8
OFFERS = {Vote.REMATCH: N_("Rematch"), Vote.ONE_MORE: N_("One more deal")}
FORFEITS = {
    Forfeit.AWAY: N_("{name} left too much of the game to the computer, and so comes last."),
    Forfeit.SEAT_LOST: N_("{name} lost their seat, and so comes last."),
    Forfeit.HINT: N_("{name} finished on top but took a hint, so it is not counted as a win."),
}
LOST_PLUSES = {
    Forfeit.AWAY: N_("No plus on the leaderboard where the computer played most of the deal: {deals}."),
    Forfeit.HINT: N_("No plus on the leaderboard where a hint was taken: {deals}."),
}
MOST_LOST_PLUSES_NAMED = 12


def how_it_counted(t: Formatter, state: TableState, scores: Scores) -> str:
    """Says how a game counted, unless it simply counted on the server's leaderboard, which needs no saying."""
    if state.voided:
        return t("Not counted: a server manager voided it.")
    if not state.counts:
        return t("Not counted: it was not a game in a server.")
    if not scores.deals:
        return ""
    if scores.tab == NO_TAB:
        return t("Not counted.")
    notes = []
    if scores.tab != PEOPLE:
        notes.append(
            t("It counts on the leaderboard against {level} computers.", level=t(LEVEL_NAMES[Level(scores.tab)]))
        )
    if state.status is Status.ENDED:
        notes.append(t("It was ended early, so only its pluses count."))
    elif not any(score.tab for score in scores.game):
        notes.append(t("Only its pluses count."))
    return " ".join(notes)


def verdict(t: Formatter, sheet: ScoreSheet) -> str:
    if sheet.state.status is Status.ENDED:
        return t("Game ended early")
    if not sheet.winners:
        return t("Deal over") if sheet.state.options.deal_limit == 1 else t("Game over, with no winner")
    names = [_starter(t, sheet.state, seat) for seat in sheet.winners]
    if len(names) > 1:
        return t("A shared win: {names}", names=t.listed(names))
    is_reader = sheet.winners[0] == t.seat and not sheet.state.players[t.seat].newcomer
    return t("You won!") if is_reader else t("{name} won!", name=names[0])


def _starter(t: Formatter, state: TableState, seat: Seat) -> str:
    """Returns the name of whoever began the game in that seat."""
    return name_in_seat(t, state.players, seat, state.starters[seat]) if state.players[seat].newcomer else t.name(seat)


def game_over(t: Formatter, sheet: ScoreSheet) -> Screen:
    t, state = t.at_table(sheet.state.players), sheet.state
    if isinstance(state.origin, InTournament):
        standings = Button(t("Standings"), control(Verb.STANDINGS, state.origin.tournament_id), ButtonStyle.MAIN)
        return plain(*_sheet(t, sheet), _dropped(t, sheet), (standings, *_study(t, sheet)))
    offers = {} if state.followed else OFFERS
    waiting = [
        t("{offer}: waiting for {names}.", offer=t(label), names=t.names(others))
        for vote, label in offers.items()
        if any(player.vote is vote for player in state.players) and (others := state.yet_to_agree(vote))
    ]
    styles = {Vote.REMATCH: ButtonStyle.GO, Vote.ONE_MORE: ButtonStyle.PLAIN}
    again = tuple(Button(t(label), control(Verb.AGAIN, state.id, vote), styles[vote]) for vote, label in offers.items())
    ranks = leaderboard_button(t, sheet.scores.tab) if state.venue.leaderboard_id else None
    again += (open_seats_button(t, state),) if waiting else ()
    return plain(
        *_sheet(t, sheet),
        *waiting,
        again,
        *rows([ranks, *_study(t, sheet), more_button(t, state)]),
    )


def past_game(t: Formatter, sheet: ScoreSheet) -> Screen:
    return plain(*_sheet(t.at_table(sheet.state.players), sheet), tuple(_study(t, sheet)))


def _study(t: Formatter, sheet: ScoreSheet) -> list[Button]:
    deals = len(sheet.results)
    return [review_button(t, sheet.state.id, deals), download_button(t, sheet.state)] if deals else []


def _sheet(t: Formatter, sheet: ScoreSheet) -> list[Part | None]:
    state, rules = sheet.state, sheet.state.options.rule_set
    deals = _deal_lines(t, sheet, MOST_DEALS)
    running, so_far = state.carried.plus(sheet.totals), state.carried.deals + len(sheet.results)
    return [
        f"### {verdict(t, sheet)}",
        *(t(FORFEITS[each.forfeit], name=_starter(t, state, each.seat)) for each in sheet.scores.game if each.forfeit),
        _picture(t, sheet, deals) if t.pictures and sheet.results else deals,
        t.plural("**Running total, {count} deal**", "**Running total, {count} deals**", so_far)
        if state.carried.deals
        else None,
        *(t.join([f"{t.marked(s)}: {lines.total(t, rules, running[s])}", _points(t, sheet, s)]) for s in SEATS),
        small("\n".join(_notes(t, sheet))),
    ]


def _points(t: Formatter, sheet: ScoreSheet, seat: Seat) -> str | None:
    points = sheet.scores.game[seat].points if sheet.scores.game else None
    if points is None or sheet.state.voided or not sheet.state.players[seat].is_person:
        return None
    return t.plural("**{count} point**", "**{count} points**", points)


def _dropped(t: Formatter, sheet: ScoreSheet) -> str | None:
    absent = [score.seat for score in sheet.scores.game if score.dropped and sheet.state.players[score.seat].is_person]
    if not absent:
        return None
    return t("Absent, and so out of later rounds unless they sign up again: {names}.", names=t.names(absent))


def _notes(t: Formatter, sheet: ScoreSheet) -> list[str]:
    state, options = sheet.state, sheet.state.options
    about = [t("Game {game}", game=state.id), rules_name(t, options.rules), length_name(t, options.deal_limit)]
    notes = [t.join([*about, *house_rules_of(t, options.rule_set, options.deal_limit)])]
    notes.append(how_it_counted(t, state, sheet.scores))
    if len(sheet.results) > (DEALS_PICTURED if t.pictures else MOST_DEALS):
        notes.append(t("Earlier deals are in Review and Download."))
    if state.counts:
        notes += _lost_pluses(t, sheet)
    if state.played_out:
        notes.append(t("The computers finished it, so that the tournament could go on."))
    notes += seats.changes_of_seat(t, state)
    return list(filter(None, notes))


def _lost_pluses(t: Formatter, sheet: ScoreSheet) -> list[str]:
    """Returns a note for each way in which the leaderboard differs from the pluses on the sheet."""
    state, notes = sheet.state, []

    def name(score: DealScore) -> str:
        return name_in_seat(t, state.players, 0, state.everyone[score.player])

    for forfeit, sentence in LOST_PLUSES.items():
        lost = [score for score in sheet.scores.deals if score.forfeit is forfeit][-MOST_LOST_PLUSES_NAMED:]
        deals = [t("{name} in deal {number}", name=name(each), number=state.carried.deals + each.deal) for each in lost]
        if deals:
            notes.append(t(sentence, deals=t.listed(deals)))
    if quitters := [name(score) for score in sheet.scores.deals if score.abandoned]:
        notes.append(t("The unfinished deal counts as a missed target for: {names}.", names=t.listed(quitters)))
    return notes


def _lost_plus_by_being_away(sheet: ScoreSheet, deal: int, seat: Seat) -> bool:
    player = sheet.state.who_sat(deal)[seat].newcomer or seat
    return any((each.deal, each.player, each.forfeit) == (deal, player, Forfeit.AWAY) for each in sheet.scores.deals)


def _picture(t: Formatter, sheet: ScoreSheet, instead: str) -> Picture:
    spoken, rules = t.aloud(), sheet.state.options.rule_set
    shown = [
        SheetRow(
            sheet.state.carried.deals + index + 1,
            scene_contract(t, result.contract),
            tuple(
                SheetCell(
                    result.tricks[seat],
                    result.contract.targets[seat],
                    score_text(rules, result.scores[seat]),
                    _lost_plus_by_being_away(sheet, index + 1, seat),
                )
                for seat in SEATS
            ),
        )
        for index, result in enumerate(sheet.results)
    ]
    players = tuple(
        replace(scene_player(spoken, sheet.state, seat), score=score_text(rules, sheet.totals[seat])) for seat in SEATS
    )
    scene = SheetScene(labels(t), players, tuple(shown[-DEALS_PICTURED:]), sheet.winners)
    return Picture(scene, _deal_lines(spoken, sheet, DEALS_PICTURED), instead)


def _deal_lines(t: Formatter, sheet: ScoreSheet, most: int) -> str:
    rules = sheet.state.options.rule_set

    def cell(index: int, seat: Seat) -> str:
        result = sheet.results[index]
        text = tricks_taken_by(t, result, seat)
        if rules.unit is Unit.TRICKS or t.words:
            text += f" {outcome(t, rules, result, seat) if t.words else score_text(rules, result.scores[seat])}"
        elif result.pluses[seat]:
            text += " ✓"
        return t("{tricks} away", tricks=text) if _lost_plus_by_being_away(sheet, index + 1, seat) else text

    def line(index: int) -> str:
        named, suit = sheet.results[index].contract.trump, sheet.results[index].contract.trump_suit
        assert named is not None
        trump = suit.symbol if suit and not t.words else f"{suit_name(t, named)}:"
        title = t("Deal {number}", number=sheet.state.carried.deals + index + 1)
        return f"{title} {trump} {t.join(cell(index, seat) for seat in SEATS)}"

    key = t("Tricks and targets: {names}", names=t.join(map(t.marked, SEATS)))
    return "\n".join([key, *map(line, range(len(sheet.results))[-most:])]) if sheet.results else ""
