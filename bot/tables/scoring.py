"""What a deal or a game earns each player. Leaving never pays, and never robs those who stay."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise

from bot.engine.deal import SEATS, Seat, tricks_taken
from bot.engine.game import Game
from bot.model.origin import Sequel
from bot.model.scores import PEOPLE, STAND_IN, DealScore, GameScore, NewScores, ScoreSheet, TablePoints
from bot.model.table import MoveAuthor, MovedBy, Occupant, TableState
from bot.tables.tournaments.points import margins_in, points_for

MOST_OF_A_DEAL = Fraction(1, 2)
TOO_MUCH_OF_A_GAME = Fraction(1, 3)


def score_sheet(state: TableState, game: Game, authors: Sequence[MoveAuthor]) -> ScoreSheet:
    ends = accumulate((len(deal.moves) for deal in game.deals), initial=0)
    by_deal = tuple(_covered(state, authors, range(start, end), MOST_OF_A_DEAL) for start, end in pairwise(ends))
    gone = {s for s in SEATS if s in _covered(state, authors, _answers_for(state, authors, s), TOO_MUCH_OF_A_GAME)}
    gone |= {each.seat for each in state.handovers}
    away = {seat for seat in gone if game.finished and state.holders[seat].occupant is not Occupant.COMPUTER}
    winners, stayed = tuple(s for s in game.winners if s not in away), [s for s in SEATS if s not in away]
    if passed_on := bool(game.winners and stayed and not winners and not state.old_scoring):
        winners = tuple(seat for seat in stayed if game.totals[seat] == max(game.totals[s] for s in stayed))
    points = _points(state, game, authors, away) if game.finished and state.origin.sequel is Sequel.NEXT_ROUND else None
    return ScoreSheet(state, game.results, game.totals, winners, by_deal, away, passed_on, points)


def new_scores(state: TableState, game: Game, authors: Sequence[MoveAuthor]) -> NewScores:
    """For the deal that has just finished."""
    sheet, result = score_sheet(state, game, authors), game.results[-1]
    moves = range(len(authors) - len(game.deals[-1].moves), len(authors))
    players = [(seat, *each) for seat in SEATS for each in _players_of(state, authors, moves, seat)]
    deal = tuple(
        DealScore(
            deal=len(game.deals),
            seat=holder,
            tab=_tab(state, seat, sheet.away_for_deal[-1]),
            target=result.contract.targets[seat],
            tricks=result.tricks[seat],
            plus=result.pluses[seat] and played_it and not _forfeits(state, holder),
            won_auction=seat == result.contract.major if game.deals[-1].calls else None,
            wants_tricks=result.contract.wants_tricks,
        )
        for seat, holder, played_it in players
    )
    full_game = game.finished and state.options.is_full_game
    people = (state.holders[holder].user_id for _, holder, played_it in players if played_it)
    return NewScores(deal, _game_scores(sheet, authors) if full_game else (), tuple(filter(None, people)))


def misses(state: TableState, game: Game, authors: Sequence[MoveAuthor]) -> NewScores | None:
    """For the deal in which a game has just been ended. Those who gave up a seat in it have abandoned it too."""
    if not (game.deal and state.origin.counts):
        return None
    moves, contract = range(len(authors) - len(game.deal.moves), len(authors)), game.deal.contract
    away = _covered(state, authors, moves, MOST_OF_A_DEAL)
    deal = tuple(
        DealScore(
            deal=len(game.deals) + 1,
            seat=holder,
            tab=_tab(state, seat, away),
            target=contract.targets[seat] if contract and contract.trump else 0,
            tricks=tricks_taken(game.deal.tricks)[seat],
            plus=False,
            won_auction=None,
            wants_tricks=not contract or contract.wants_tricks,
            abandoned=True,
        )
        for seat in SEATS
        for holder in _quitters(state, authors, moves, seat)
    )
    return NewScores(deal, (), ()) if deal else None


def _quitters(state: TableState, authors: Sequence[MoveAuthor], moves: range, seat: Seat) -> list[int]:
    """Places in `holders`, one for each person. A newcomer who ends the game is one, however late they sat down."""
    holders, last = state.holders, state.holder_of(seat)
    gave_way = [holder for holder, _ in _players_of(state, authors, moves, seat) if holder != last]
    by_user = {holders[holder].user_id: holder for holder in (*gave_way, *[last] * holders[last].abandoned)}
    return [holder for user_id, holder in by_user.items() if user_id]


def _answers_for(state: TableState, authors: Sequence[MoveAuthor], seat: Seat) -> range:
    """The moves by which a seat's absence is judged. It is not a player's fault that their table ran out of time."""
    cut_off_at = state.played_out_from if state.players[seat].present else None
    return range(len(authors) if cut_off_at is None else cut_off_at)


def _points(state: TableState, game: Game, authors: Sequence[MoveAuthor], away: set[Seat]) -> TablePoints:
    """What the computer did for someone who was away can cost them a tie, but never win them one."""
    margins = margins_in(game)
    came = {author.seat for author in authors if author.by is MovedBy.PERSON}
    return TablePoints(
        tuple(player.user_id for player in state.holders[: len(SEATS)]),
        points_for(game.totals, margins, game.winners, away),
        tuple(min(margins[seat], 0) if seat in away else margins[seat] for seat in SEATS),
        (away - came) | {each.seat for each in state.handovers},
    )


def _choices(state: TableState, authors: Sequence[MoveAuthor], moves: range, seat: Seat) -> list[tuple[int, MovedBy]]:
    """For each of the seat's moves that needed choosing: who held the seat, and who chose."""
    chosen = (n for n in moves if authors[n].seat == seat and authors[n].by is not MovedBy.AUTOMATIC)
    return [(state.holder_of(seat, n), authors[n].by) for n in chosen]


def _covered(state: TableState, authors: Sequence[MoveAuthor], moves: range, share: Fraction) -> set[Seat]:
    """The seats in which the computer stood in for more than `share` of these moves."""
    holders, covered = state.holders, set()
    for seat in SEATS:
        choices = _choices(state, authors, moves, seat)
        stood_in = sum(by is not MovedBy.PERSON and holders[n].occupant is not Occupant.COMPUTER for n, by in choices)
        if stood_in > share * len(choices):
            covered.add(seat)
    return covered


def _players_of(
    state: TableState, authors: Sequence[MoveAuthor], moves: range, seat: Seat
) -> Iterator[tuple[int, bool]]:
    """Those for whom a deal counts, and whether they played it themselves.

    They are whoever was dealt the hand, and anyone who took it over with most of its moves to come.
    """
    holders, choices = state.holders, _choices(state, authors, moves, seat)
    most, dealt_to = MOST_OF_A_DEAL * len(choices), state.holder_of(seat, moves.start)
    in_time = sorted({n for n, _ in choices if holders[n].user_id and sum(m >= n for m, _ in choices) > most})
    counted = {holders[n].user_id: n for n in reversed([dealt_to, *in_time])}  # once, if they sat down twice
    for user_id, holder in counted.items():
        own = sum(by is MovedBy.PERSON and holders[n].user_id == user_id for n, by in choices)
        yield holder, own >= most or holders[holder].occupant is Occupant.COMPUTER


def _forfeits(state: TableState, holder: int) -> bool:
    """Hints are for whoever began alone with two computers, who may since have left and sat down again."""
    holders = state.holders
    began = [holders[seat] for seat in SEATS if holders[seat].occupant is not Occupant.COMPUTER]
    same = (holders[holder] is each or (each.user_id and each.user_id == holders[holder].user_id) for each in began)
    return state.hinted and any(same)


def _tab(state: TableState, seat: Seat, covered: set[Seat]) -> str:
    if state.began_with_computers:
        return state.options.level
    return STAND_IN if covered == set(SEATS) - {seat} else PEOPLE


def _game_scores(sheet: ScoreSheet, authors: Sequence[MoveAuthor]) -> tuple[GameScore, ...]:
    state = sheet.state
    covered = _covered(state, authors, range(len(authors)), TOO_MUCH_OF_A_GAME)
    last = sheet.away_for_game | {seat for seat in SEATS if _forfeits(state, seat)}
    merit = [(False, False, 0) if s in last else (True, s in sheet.winners, sheet.totals[s]) for s in SEATS]
    return tuple(
        GameScore(
            seat=seat,
            tab=PEOPLE if seat in last and not state.began_with_computers else _tab(state, seat, covered),
            place=1 + sum(other > merit[seat] for other in merit),
            won=seat in sheet.winners and seat not in last,
        )
        for seat in SEATS
    )
