import asyncio

import pytest

from hopstar_engine import new_game
from hopstar_engine.bots import choose_move, ranks
from hopstar_server.limits import Limits
from hopstar_server.node.workers.pool import CpuPool
from hopstar_server.node.workers.queue import THINK_SECONDS


@pytest.mark.parametrize("rank", [ranks("diamond")[-1], ranks("diamond")[-10]])
async def test_a_rank_that_searches_waits_for_the_compiler_and_has_time_to_finish(rank):
    pool, state = CpuPool(1, Limits()), new_game("diamond")
    asking = asyncio.create_task(pool.choose(state, rank, "ann"))
    await asyncio.sleep(0)
    assert pool._queue.take(warm=False) is None
    job, _ = pool._queue.take(warm=True)
    call = job.work(0.02, True)
    assert (call.func, call.args[:2]) == (choose_move, (state, rank))
    assert job.seconds > 10 * THINK_SECONDS
    job.answer.set_result(("n1-l6", 0.0))
    assert await asking == "n1-l6"
