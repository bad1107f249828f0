"""Seats players at a table, plays duplicate deals and games, and times their moves."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import fmean, quantiles, stdev

from bot.computer.normal import normal_move
from bot.computer.players import choose
from bot.engine.chance import shuffled
from bot.engine.deal import SEATS
from bot.engine.game import Game
from bot.engine.moves import Kind, Move, Play
from bot.engine.ruleset import RuleSet
from bot.engine.view import View, view_of
from bot.model.levels import Level


@dataclass
class Player:
    name: str
    decide: Callable[[Game, View, Random], Move]
    seconds: list[float] = field(default_factory=list)  # of processor time, for each unforced move

    def move(self, game: Game, rng: Random) -> Move:
        assert game.turn is not None
        view = view_of(game, game.turn.seat)
        if is_forced(view):
            return Play(view.legal_cards[0])
        start = time.thread_time()
        move = self.decide(game, view, rng)
        self.seconds.append(time.thread_time() - start)
        return move

    @property
    def pace(self) -> str:
        mean, p99 = fmean(self.seconds), quantiles(self.seconds, n=100)[-1]
        return f"{self.name}: mean {mean * 1000:.2f} ms, p99 {p99 * 1000:.2f} ms over {len(self.seconds):,} moves"


def is_forced(view: View) -> bool:
    return len(view.legal_cards) == 1


def fair_player(name: str, decide: Callable[[View, Random], Move]) -> Player:
    """A player that is shown its view alone."""
    return Player(name, lambda _game, view, rng: decide(view, rng))


def computer(level: Level) -> Player:
    return fair_player(level, lambda view, rng: choose(view, level, rng))


def played(game: Game, players: Sequence[Player], seed: str) -> Game:
    """The finished game. The same seed deals the same cards, whoever is playing."""
    decks, choices = Random(f"decks {seed}"), Random(f"choices {seed}")
    while not game.finished:
        game = game.after(players[game.turn.seat].move(game, choices) if game.turn else shuffled(decks))
    return game


def each_seat(game: Game, tested: Player, opponent: Player, seed: str) -> Iterator[tuple[int, Game]]:
    for seat in SEATS:
        yield seat, played(game, [tested if other == seat else opponent for other in SEATS], seed)


def card_play_gain(rules: RuleSet, contract: Move | None, tested: Player, opponent: Player, seed: str) -> float:
    """Tricks better than an even share in one deal, played from each seat. `normal` prepares the deal for all."""
    game = Game(rules, 0, deal_limit=1).after(shuffled(Random(seed)))
    game = game.after(contract) if contract else game
    while game.turn and game.turn.kind is not Kind.PLAY:
        game = game.after(normal_move(view_of(game, game.turn.seat)))
    return fmean(ended.totals[seat] for seat, ended in each_seat(game, tested, opponent, seed))


def share_of_wins(rules: RuleSet, tested: Player, opponent: Player, seed: str) -> float:
    """One whole game, played from each seat with the same cards. A tie is a part of a win."""
    endings = each_seat(Game(rules, 0), tested, opponent, seed)
    return fmean((seat in ended.winners) / len(ended.winners) for seat, ended in endings)


def mean_and_error(samples: Sequence[float]) -> tuple[float, float]:
    return fmean(samples), stdev(samples) / len(samples) ** 0.5
