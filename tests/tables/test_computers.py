import asyncio
import threading
from random import Random

import pytest

from bot.model.levels import Level
from bot.model.refusals import Refusal
from bot.tables import computers as module
from bot.tables.computers import ComputerPool


@pytest.fixture
def gate():
    gate = threading.Event()
    yield gate
    gate.set()


@pytest.fixture
def computers(monkeypatch):
    """Each move is just the level that was asked for it."""
    monkeypatch.setattr(module.players, "choose", lambda view, level, rng: view(level) if view else level)
    monkeypatch.setattr(module.players, "warm_up", lambda: None)
    computers = ComputerPool()
    yield computers
    computers.close()


async def warm(computers):
    computers.warm_up()
    await computers.hard_move(None, Random())


async def test_normal_moves_while_the_search_warms_up_but_a_daily_deal_waits(computers, gate):
    computers.warm_up(gate.wait)
    patient = asyncio.create_task(computers.hard_move(None, Random()))
    assert await computers.move(None, Level.HARD) is Level.NORMAL
    assert not patient.done()
    gate.set()
    assert await patient is Level.HARD
    assert await computers.move(None, Level.HARD) is Level.HARD


async def test_normal_moves_when_the_search_fails(computers):
    await warm(computers)
    assert await computers.move(lambda level: 1 / 0 if level is Level.HARD else level, Level.HARD) is Level.NORMAL


@pytest.mark.logs_an_error
async def test_normal_moves_when_the_search_cannot_be_compiled(computers):
    computers.warm_up(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        await computers.hard_move(None, Random())
    assert await computers.move(None, Level.HARD) is Level.NORMAL


async def test_normal_moves_when_the_search_is_overloaded_or_stuck(computers, gate, monkeypatch):
    await warm(computers)
    monkeypatch.setattr(module, "MOST_SEARCHES_WAITING", 1)
    monkeypatch.setattr(module, "SEARCH_TIMEOUT", 0.2)
    stuck = asyncio.create_task(computers.move(lambda level: gate.wait() if level is Level.HARD else level, Level.HARD))
    await asyncio.sleep(0.01)
    assert await computers.move(None, Level.HARD) is Level.NORMAL
    assert not stuck.done()
    assert await stuck is Level.NORMAL


async def test_the_coach_gives_way_to_tables_and_has_a_limited_queue(computers, gate, monkeypatch):
    await warm(computers)
    monkeypatch.setattr(module, "LONGEST_COACH_WAIT", 30)
    monkeypatch.setattr(module, "MOST_COACH_JOBS", 1)
    search = asyncio.create_task(computers.hard_move(lambda level: gate.wait(), Random()))
    await asyncio.sleep(0.01)
    study = asyncio.create_task(computers.coach(1, lambda: list(computers.between_searches("ab"))))
    await asyncio.sleep(0.1)
    assert not study.done()
    with pytest.raises(Refusal, match="COACH_BUSY"):
        await computers.coach(2, list)
    gate.set()
    assert (await search, await study) == (True, ["a", "b"])


async def test_one_person_cannot_fill_the_coachs_queue(computers, gate):
    await warm(computers)
    greedy = [asyncio.create_task(computers.coach(1, gate.wait)) for _ in range(60)]
    other = asyncio.create_task(computers.coach(2, list))
    await asyncio.sleep(0.01)
    assert [isinstance(task.exception(), Refusal) for task in greedy if task.done()] == [True] * 58
    gate.set()
    assert await other == []
    assert await computers.coach(1, list) == []
