import asyncio
import math
import os
import signal
from functools import partial
from pathlib import Path

import pytest

from hopstar_protocol.errors import Refusal
from hopstar_server.node.workers.fair_queue import Payer
from hopstar_server.node.workers.lane import Lane
from hopstar_server.room import engine
from tests.support.waiting import PATIENCE, eventually

pytestmark = pytest.mark.slow

ANN, BEN, CHO = Payer("school", "ann"), Payer("school", "ben"), Payer("home", "cho")


@pytest.fixture
async def new_lane():
    tasks = []

    def spawn(work):
        tasks.append(asyncio.create_task(work))
        return tasks[-1]

    yield partial(Lane, spawn, size=8, seconds_per_minute=math.inf, hang_seconds=PATIENCE)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


async def test_a_refusal_and_a_bug_both_come_back_and_the_worker_lives_on(new_lane):
    lane = new_lane()
    worker = await lane.run(ANN, os.getpid)
    with pytest.raises(Refusal, match="Unknown game"):
        await lane.run(ANN, partial(engine.set_up, "go", None))
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await lane.run(ANN, partial(divmod, 1, 0))
    assert await lane.run(ANN, os.getpid) == worker != os.getpid()


async def test_a_job_that_kills_its_workers_fails_alone(new_lane):
    lane = new_lane()
    jobs = lane.run(ANN, partial(os._exit, 1)), lane.run(BEN, partial(abs, -1))
    failure, result = await asyncio.gather(*jobs, return_exceptions=True)
    assert (failure.code, result) == ("internal", 1)


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
async def test_a_job_outlives_its_worker(new_lane, fault):
    lane = new_lane(hang_seconds=2)
    worker = await lane.run(ANN, os.getpid)
    os.kill(worker, fault)
    assert await lane.run(ANN, os.getpid) != worker
    assert not Path(f"/proc/{worker}").exists()  # noqa: ASYNC240


async def test_an_idle_worker_ends_and_the_next_job_starts_another(new_lane):
    lane = new_lane(idle_seconds=0.01)
    worker = await lane.run(ANN, os.getpid)
    await eventually(lambda: not Path(f"/proc/{worker}").exists())
    assert await lane.run(ANN, os.getpid) != worker


async def test_a_full_queue_refuses_those_who_filled_it(new_lane):
    lane = new_lane(size=2)
    jobs = [lane.run(payer, partial(abs, -1)) for payer in (ANN, ANN, BEN, CHO)]
    first, pushed_out, refused, other = await asyncio.gather(*jobs, return_exceptions=True)
    assert (first, pushed_out.reason, refused.reason, other) == (1, "busy", "busy", 1)


async def test_the_work_done_is_a_debt_of_the_player_and_then_of_the_address(new_lane):
    lane = new_lane(seconds_per_minute=1e-6)
    await lane.run(ANN, partial(sum, range(100_000)))
    for payer in (ANN, BEN):
        with pytest.raises(Refusal) as refused:
            await lane.run(payer, os.getpid)
        assert (refused.value.reason, refused.value.retry_after_ms > 0) == ("work", True)
    assert await lane.run(CHO, partial(abs, -1)) == 1
