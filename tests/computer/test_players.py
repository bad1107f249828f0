import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from bot.computer.learned.network import WEIGHTS_FILE
from bot.computer.players import choose
from bot.engine.moves import Kind
from bot.engine.rules import RULE_SETS
from bot.engine.view import view_of
from bot.model.levels import Level
from tests.computer.tables import turns
from tests.support.games import rearranged

SEEDED_MOVES = """
from random import Random
from bot.computer.players import choose
from bot.model.levels import Level
from tests.computer.tables import turns
moves = [str(choose(view, level, Random(1))) for _, view in turns("classic", 3)[48:60] for level in LEVELS]
"""


def in_another_process(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, check=True).stdout


def some_turns(rules, seed):
    """Every decision before the first lead, and some of the cards."""
    return [
        (game, view) for game, view in turns(rules, seed) if view.turn.kind != Kind.PLAY or game.move_count % 9 == 0
    ]


@pytest.mark.parametrize("level", Level)
def test_every_kind_of_decision_gets_a_legal_move(level):
    kinds = set()
    for rules in RULE_SETS:
        for game, view in some_turns(rules, 0) if level is Level.HARD else turns(rules, 0, deals=12):
            move = choose(view, level, Random(game.move_count))
            assert game.after(move).move_count == game.move_count + 1
            kinds.add(move.kind)
    assert kinds == set(Kind) - {Kind.DEAL}


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_seeded_move_is_the_same_however_the_hidden_cards_lie(rules, level):
    for game, view in some_turns(rules, 1):
        twin = view_of(rearranged(game, view.seat, Random(game.move_count)), view.seat)
        assert choose(twin, level, Random(7)) == choose(view, level, Random(7))


def test_threads_do_not_disturb_one_another():
    views = [view for _, view in turns("auction", 2)[:16]]

    def move(view):
        return choose(view, Level.HARD, Random(5))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(move, views)) == list(map(move, views))


def test_another_process_makes_the_same_moves():
    here = {"LEVELS": Level}
    exec(SEEDED_MOVES, here)
    there = in_another_process(SEEDED_MOVES.replace("LEVELS", "Level") + "print(moves)", PYTHONHASHSEED="1234")
    assert there.strip() == str(here["moves"])


def test_easy_and_normal_load_no_compiler():
    code = SEEDED_MOVES.replace("LEVELS", "(Level.EASY, Level.NORMAL)")
    assert in_another_process(code + "import sys; print({'numba', 'numpy'} & set(sys.modules))").strip() == "set()"


def test_warming_up_leaves_nothing_to_compile():
    code = """
from random import Random
from bot.computer.players import choose, warm_up
from bot.model.levels import Level
warm_up()
from bot.computer.learned import observation, reading, simulator
from bot.computer.search import candidates, inference, rollouts, sampler
from bot.computer.advice import advise
from tests.computer.tables import turns
entries = sampler.draw_layouts, inference.weigh, rollouts.play_out, simulator.make, observation._observe_all
entries += reading._replay, candidates._thriftiest
print([len(entry.signatures) for entry in entries])
for _, view in turns("auction", 0)[:7] + turns("classic", 0)[44:56]:
    advise(view, Random(0))
print([len(entry.signatures) for entry in entries])
"""
    assert in_another_process(code).splitlines() == [str([1] * 7)] * 2


def test_the_weights_are_under_two_megabytes():
    assert WEIGHTS_FILE.stat().st_size < 2_000_000
