"""Lessons and second tries, which change no table, and the first game that follows the lessons."""

from dataclasses import replace
from itertools import accumulate
from random import Random

from bot.computer.players import choose
from bot.engine.cards import Cards
from bot.engine.deal import SEATS, Seat
from bot.engine.game import Game
from bot.engine.moves import Move
from bot.engine.view import view_of
from bot.model import lesson_hands as lessons
from bot.model.levels import Level
from bot.model.options import Pace, TableOptions, TableRequest
from bot.model.panel import PanelExtras
from bot.model.practice import Lesson, LessonStep, Retry
from bot.model.refusals import Refusal, Why
from bot.model.table import Occupant, Player, Status, TableState
from bot.model.venue import Caller
from bot.store import people
from bot.tables.computers import ComputerPool
from bot.tables.registry import Tables
from bot.tables.rules.lobby import COMPUTER
from bot.tables.use_cases import starting
from bot.tables.use_cases.coaching import advice_for, mistake_in, opponents_of, require_face_up
from bot.tables.use_cases.finding import table_for


async def use_up_offer_of_lessons(tables: Tables, caller: Caller) -> bool:
    """True once, for someone who has never played."""
    return await people.note_lessons_offered(tables.db, caller.user_id)


def lesson(caller: Caller, which: Lesson, move: Move | None = None, picked: Cards = ()) -> LessonStep:
    game = lessons.position_of(which)
    options = TableOptions(game.rules.id)
    state = TableState(
        venue=caller.venue, options=options, status=Status.PLAYING, players=_alone(caller, lessons.LEARNER)
    )
    step = LessonStep(which, state, view_of(game, lessons.LEARNER), PanelExtras(picked=picked))
    if move is None:
        return step
    after = game.after(move)
    if not lessons.is_right(which, move):
        return replace(step, wrong=move)
    return replace(step, view=view_of(after, lessons.LEARNER), solved=True)


async def first_game(tables: Tables, caller: Caller) -> TableRequest:
    """Against two `easy` computers. It takes the place of a lobby in which the caller is waiting alone."""
    here = await tables.in_channel(caller.venue.channel_id)
    if here and here.state.status is Status.LOBBY and here.state.user_ids == [caller.user_id]:
        await starting.leave_lobby(tables, caller, here.id)
    return await starting.request_for(tables, caller, computers=2, level=Level.EASY, pace=Pace.LIVE)


async def retry(
    tables: Tables,
    caller: Caller,
    game_id: int,
    move_count: int,
    moves: tuple[Move, ...] = (),
    *,
    move: Move | None = None,
    picked: Cards = (),
    hint: bool = False,
) -> Retry:
    """`moves` have been made since the decision, and bring the count to `move_count`. It ends with that deal."""
    table = await table_for(tables, caller, game_id)
    played, start = table.game, move_count - len(moves)
    index = sum(end <= start for end in accumulate(len(deal.moves) for deal in played.deals))
    require_face_up(tables, table, index + 1)
    real, seed = table.state, f"{game_id} {start}"

    def work() -> Retry:
        game = next((before for before, _ in played.decisions(index) if before.move_count == start), None)
        if game is None or game.turn is None:
            raise Refusal(Why.UNKNOWN_CONTROL)
        seat, first = game.turn.seat, view_of(game, game.turn.seat)
        state = TableState(
            id=game_id,
            venue=caller.venue,
            origin=real.origin,
            options=real.options,
            status=Status.PLAYING,
            players=_alone(caller, seat),
            carried=real.carried,
        )
        for made in moves:
            game = game.after(made)
        if not game.turn or game.turn.seat != seat:
            raise Refusal(Why.UNKNOWN_CONTROL)
        if move:
            game = _to_next_turn(tables.computers, game.after(move), seat, real.options.level, seed)
        view, opponents = view_of(game, seat), opponents_of(state, seat)
        mistake, sound = None, False
        if move and not moves:
            mistake = mistake_in(first, move, opponents, seed)
            # In other worlds than the review's, its narrowest mistakes can pass.
            sound = not mistake and move != tuple(played.moves)[start]
        return Retry(
            state,
            view,
            PanelExtras(picked=picked, advice=advice_for(view, opponents, seed) if hint else None),
            tuple(game.moves)[start:],
            played.results[index],
            mistake,
            sound,
        )

    return await tables.computers.coach(caller.user_id, work)


def _to_next_turn(computers: ComputerPool, game: Game, seat: Seat, level: Level, seed: str) -> Game:
    """Seeded, so that a doubled tap gets the same replies."""
    rng = Random(f"{seed} {game.move_count}")
    while game.turn and (game.automatic_move or game.turn.seat != seat):
        computers.give_way()
        game = game.after(game.automatic_move or choose(view_of(game, game.turn.seat), level, rng))
    return game


def _alone(caller: Caller, seat: Seat) -> tuple[Player, ...]:
    return tuple(Player(Occupant.PERSON, caller.user_id, caller.name) if each == seat else COMPUTER for each in SEATS)
