import asyncio

from hopstar_server.node.workers.queue import HINT_SECONDS, THINK_SECONDS, CpuQueue, Job


async def queued(queue, *kinds):
    jobs = [Job(None, "compiled" in kind, kind.split()[-1], asyncio.Future()) for kind in kinds]
    tasks = [asyncio.create_task(queue.run(job)) for job in jobs]
    await asyncio.sleep(0)
    return jobs, tasks


def drain(queue, warm=True):
    return list(iter(lambda: queue.take(warm), None))


def work_through(queue, count):
    """The kinds of the next jobs, when each takes an eighth of a second."""
    kinds = []
    for _ in range(count):
        job, _ = queue.take(warm=True)
        queue.spent(job, 0.125)
        kinds.append(job.kind)
    return kinds


async def test_a_hint_goes_first_and_a_review_waits_behind_live_games():
    queue = CpuQueue(workers=1)
    (review, first, second, hint), _ = await queued(queue, "review", "live", "live", "hint")
    assert [job for job, _ in drain(queue)] == [hint, first, second, review]


async def test_a_cold_worker_passes_over_what_needs_the_compiler():
    queue = CpuQueue(workers=1)
    (master, easy), _ = await queued(queue, "compiled live", "live")
    assert [job for job, _ in drain(queue, warm=False)] == [easy]
    assert queue.needs_compiler
    assert [job for job, _ in drain(queue)] == [master]


async def test_one_cpu_has_its_whole_second_and_a_crowd_shares_it():
    queue = CpuQueue(workers=1)
    await queued(queue, "live")
    assert [seconds for _, seconds in drain(queue)] == [THINK_SECONDS]
    await queued(queue, *["live"] * 10)
    shares = [seconds for _, seconds in drain(queue)]
    assert shares[0] == THINK_SECONDS / 10
    assert sum(shares) < 2 * THINK_SECONDS


async def test_the_queue_is_bounded_and_forgets_a_job_that_nobody_waits_for():
    queue = CpuQueue(workers=1)
    _, tasks = await queued(queue, *["live"] * 300)
    assert len(queue) == 256
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    assert (len(queue), queue.take(warm=True)) == (0, None)


async def test_cpus_that_never_stop_think_for_half_as_long_and_leave_a_review_half_the_time():
    queue = CpuQueue(workers=1)
    await queued(queue, *["review"] * 50, *["live"] * 20)
    assert queue.take(warm=True)[1] == THINK_SECONDS / 20 / 2
    assert work_through(queue, 20) == ["live", "review"] * 10


async def test_hints_that_never_stop_leave_live_games_half_the_time():
    queue = CpuQueue(workers=1)
    await queued(queue, *["hint"] * 60, *["live"] * 60)
    assert set(work_through(queue, 16)) == {"hint"}
    assert work_through(queue, 20).count("live") == 10


async def test_hints_that_wait_together_share_the_time_of_one():
    queue = CpuQueue(workers=1)
    await queued(queue, *["hint"] * 10)
    assert [seconds for _, seconds in drain(queue)] == [HINT_SECONDS / 10] * 10
    await queued(queue, "hint")
    assert [seconds for _, seconds in drain(queue)] == [HINT_SECONDS]
