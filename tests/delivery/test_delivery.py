import asyncio

from bot.delivery.api.backlog import Backlog, OptionalWork
from bot.delivery.api.rate_limiter import Priority, RateLimiter
from bot.delivery.api.renderer import PictureRenderer
from bot.pictures.scenes import RatingScene
from bot.screens.screen import Picture


async def test_the_limiter_serves_the_most_urgent_first_and_each_permit_once():
    limiter, served = RateLimiter(per_second=10), []
    assert limiter.permit(Priority.BOARD).done()
    wishes = {"board": Priority.BOARD, "hurried": Priority.BOARD, "alert": Priority.ALERT, "given up": Priority.TURN}
    permits = {name: limiter.permit(priority) for name, priority in wishes.items()}
    assert not any(permit.done() for permit in permits.values())
    permits.pop("given up").set_result(False)
    limiter.queue(permits["hurried"], Priority.TURN)
    for name, permit in permits.items():
        permit.add_done_callback(lambda _, name=name: served.append(name))
    await asyncio.gather(*permits.values())
    assert served == ["hurried", "alert", "board"]


async def test_boards_are_let_go_a_few_at_a_time_and_a_turn_does_not_wait_for_them():
    limiter = RateLimiter(per_second=40)
    boards = [limiter.permit(Priority.BOARD) for _ in range(19)]
    assert sum(permit.done() for permit in boards) == 6  # the burst that an idle limiter allows
    await boards[7]
    assert sum(permit.done() for permit in boards) >= 12
    await limiter.permit(Priority.TURN)
    assert not boards[-1].done()


async def test_a_burst_of_pictures_loses_the_last_and_leaves_no_backlog():
    backlog = Backlog(RateLimiter(1))
    renderer, picture = PictureRenderer(backlog), Picture(RatingScene((1.0, 2.0)), "")
    drawn = await asyncio.gather(*map(renderer.draw, [picture] * 17))
    assert [bool(png) for png in drawn] == [True] * 16 + [False]
    assert not backlog.jobs


async def test_either_backlog_costs_the_extras_first_and_one_table_none():
    def lost(jobs, requests):
        backlog = Backlog(limiter := RateLimiter(40))
        backlog.jobs.update(range(jobs))
        for _ in range(requests):
            limiter.permit(Priority.BOARD)
        return [work for work in OptionalWork if not backlog.allows(work)]

    extras, everything = [OptionalWork.EXTRAS], list(OptionalWork)
    assert lost(9, 12) == []
    assert [lost(jobs, 0) for jobs in (10, 15, 16)] == [extras, extras, everything]
    assert [lost(0, requests) for requests in (30, 40, 5000)] == [[], extras, extras]
    assert (lost(10, 500), lost(10, 700)) == (extras, everything)


async def test_a_request_counts_until_a_second_after_its_answer_unless_it_hangs():
    limiter, left, loop = RateLimiter(per_second=2), [], asyncio.get_running_loop()

    async def request(seconds):
        async with limiter.counted():
            left.append(loop.time())
            await asyncio.sleep(seconds)

    hung = asyncio.create_task(request(60))
    await asyncio.gather(request(0.3), request(0.9), request(0))
    hung.cancel()
    assert [each - left[0] >= least for each, least in zip(left, (0, 0, 1.29, 1.99), strict=True)] == [True] * 4
