"""How strong and how quick the computers are: `python -m benchmarks.strength [MATCH ...]`."""

import argparse
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.opponents.other_install import hints_from
from benchmarks.opponents.whist import whist_move
from benchmarks.strength_table import Player, card_play_gain, computer, fair_player, mean_and_error, share_of_wins
from bot.computer.learned.reading import positions_in
from bot.computer.players import warm_up
from bot.computer.search.candidates import candidates_in
from bot.engine.cards import NoSuit
from bot.engine.chance import random_move
from bot.engine.game import Game
from bot.engine.moves import Move, Trump
from bot.engine.rules import RULE_SETS, rules_for
from bot.engine.view import View
from bot.model.levels import Level

# What a match is played over: the cards of single deals, or whole games.
MEASURES = {
    "cards": partial(card_play_gain, rules_for("classic"), None),
    "misere": partial(card_play_gain, rules_for("polish"), Trump(NoSuit.MISERE)),
    "no-trump": partial(card_play_gain, rules_for("polish"), Trump(NoSuit.NO_TRUMP)),
    "beat": partial(card_play_gain, rules_for("classic", {"duty": "beat"}), None),
    **{name: partial(share_of_wins, rules) for name, rules in RULE_SETS.items()},
    "binding": partial(share_of_wins, rules_for("auction", {"bids": "binding"})),
}
MATCHES = ("easy:random", "normal:easy", "normal:whist", "network:whist", "hard:whist", "hard:whist:misere")
FIRST_SIMULATIONS = 250
PACING = 0.002  # how much ISMCTS's budget moves after each of its moves


def _equal_time_ismcts(rival: Player) -> Player:
    """Its simulations a move are nudged all through the run, to keep its mean time level with the rival's."""
    from benchmarks.opponents.ismcts import ismcts_move

    simulations = float(FIRST_SIMULATIONS)

    def decide(game: Game, _view: View, rng: Random) -> Move:
        nonlocal simulations
        if rival.seconds and player.seconds:
            allowed = sum(rival.seconds) / len(rival.seconds)
            simulations *= 1 + PACING * max(1 - player.seconds[-1] / allowed, -3)
        return ismcts_move(game, round(simulations), rng)

    player = Player("ismcts", decide)
    return player


def _network_move(view: View, _rng: Random) -> Move:
    """The learned player with no search."""
    assert view.turn is not None
    return next(iter(candidates_in(positions_in(view)[-1:], view.turn)))


def _player(name: str, other_install: Path | None) -> Player:
    if name == "other":
        if other_install is None:
            raise SystemExit("The player 'other' needs --other.")
        return Player(name, hints_from(other_install))
    others = {"random": random_move, "whist": whist_move, "network": _network_move}
    return fair_player(name, others[name]) if name in others else computer(Level(name))


def run(match: str, deals: int, seed: str, other_install: Path | None) -> None:
    name, opposition, over, *_ = *match.split(":"), "cards"
    tested = _player(name, other_install)
    opponent = _equal_time_ismcts(tested) if opposition == "ismcts" else _player(opposition, other_install)
    mean, error = mean_and_error([MEASURES[over](tested, opponent, f"{seed} {number}") for number in range(deals)])
    if MEASURES[over].func is share_of_wins:
        print(f"{name} against two {opposition}, {over}: wins {mean:.1%} ± {error:.1%} of {deals} duplicate games")
    else:
        print(f"{name} against two {opposition}, {over}: {mean:+.2f} ± {error:.3f} tricks in {deals} duplicate deals")
    print("    " + "; ".join(player.pace for player in (tested, opponent) if player.name != "other"), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    about = f"PLAYER:OPPONENT[:OVER], such as {MATCHES[-1]}. OVER is one of {', '.join(MEASURES)}"
    parser.add_argument("matches", nargs="*", default=MATCHES, metavar="MATCH", help=about)
    parser.add_argument("--deals", type=int, default=300, help="duplicate deals or games a match")
    parser.add_argument("--seed", default="published", help="tune on any seed but the default")
    parser.add_argument(
        "--other", type=Path, help="another install's `sergeant-major`, whose hard is the player 'other'"
    )
    arguments = parser.parse_args()
    warm_up()
    for match in arguments.matches:
        run(match, arguments.deals, arguments.seed, arguments.other)


if __name__ == "__main__":
    main()
