import asyncio

from hopstar_server.node.workers.queue import THINK_SECONDS, CpuQueue, Job


async def queued(queue, *kinds):
    jobs = [Job(None, "compiled" in kind, "coaching" in kind, asyncio.Future()) for kind in kinds]
    tasks = [asyncio.create_task(queue.run(job)) for job in jobs]
    await asyncio.sleep(0)
    return jobs, tasks


def drain(queue, warm=True):
    return list(iter(lambda: queue.take(warm), None))


async def test_coaching_waits_behind_live_games():
    queue = CpuQueue(workers=1)
    (hint, first, second), _ = await queued(queue, "coaching", "live", "live")
    assert [job for job, _ in drain(queue)] == [first, second, hint]


async def test_a_cold_worker_passes_over_what_needs_the_compiler():
    queue = CpuQueue(workers=1)
    (master, easy), _ = await queued(queue, "compiled", "live")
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


async def test_cpus_that_never_stop_leave_coaching_a_fifth_of_the_time():
    queue = CpuQueue(workers=1)
    await queued(queue, *["coaching"] * 50, *["live"] * 100)
    taken = []
    for _ in range(50):
        job, _ = queue.take(warm=True)
        queue.spent(job, 0.1)
        taken.append(job.coaching)
    assert (taken[0], sum(taken)) == (False, 10)
