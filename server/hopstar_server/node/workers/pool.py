"""The processes in which CPUs and the coach think."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

import structlog

from hopstar_engine import State
from hopstar_engine.bots import choose_move, is_compiled, levels
from hopstar_protocol.errors import Refusal
from hopstar_server import metrics
from hopstar_server.limits import Limits, TokenBuckets
from hopstar_server.node.workers import worker
from hopstar_server.node.workers.process import FAILURES, WorkerProcess, start_worker
from hopstar_server.node.workers.queue import THINK_SECONDS, CpuQueue, Job, Kind

log = structlog.get_logger()

Result = TypeVar("Result")

_HANG_SECONDS = 4.0
_LONGEST_HANG_SECONDS = 64.0
# A rank finishes its search however busy the machine is, and so may take many times its second.
_FIXED_SEARCH_SECONDS = 30.0
_POLL_SECONDS = 0.25
# A node's first seconds are its busiest, when it takes in the clients of one that has stopped.
_WARM_AFTER_SECONDS = 5.0


class CpuPool:
    def __init__(self, size: int, limits: Limits) -> None:
        self._size = size
        self._budgets = TokenBuckets(limits.cpu_seconds_per_minute, 60)
        self._queue = CpuQueue(size)
        self._hang_seconds = _HANG_SECONDS
        self._tasks: list[asyncio.Task[None]] = []

    def start(self) -> None:
        metrics.CPU_QUEUE.set_function(lambda: len(self._queue))
        self._tasks = [asyncio.create_task(self._supervise()) for _ in range(self._size)]

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def choose(self, state: State, level: str, payer: str) -> str:
        def work(seconds: float, _warm: bool) -> Callable[[], str]:
            return partial(choose_move, state, level, seconds)

        compiled = is_compiled(state.game, level)
        is_fixed_search = compiled and level not in levels(state.game)
        longest = _FIXED_SEARCH_SECONDS if is_fixed_search else THINK_SECONDS
        while True:
            if wait := self._budgets[payer].wait(0):
                await asyncio.sleep(wait)
                continue
            answer = asyncio.get_running_loop().create_future()
            move, seconds = await self._queue.run(Job(work, compiled, "live", answer, longest))
            self._budgets[payer].spend(seconds)
            if move:
                return cast(str, move)
            await asyncio.sleep(_POLL_SECONDS)

    async def hint(self, state: State) -> tuple[str, float]:
        def work(seconds: float, warm: bool) -> Callable[[], object]:
            # A weaker level's hint now is better than the best one after a compile.
            ready = [
                name for name in levels(state.game) if warm or not is_compiled(state.game, name)
            ]
            given.append(seconds)
            return partial(choose_move, state, ready[-1], seconds)

        given: list[float] = []
        return await self._coach(work, "hint"), given[-1]

    async def advise(self, call: Callable[[], Result]) -> Result:
        return cast(Result, await self._coach(lambda *_: call, "review"))

    async def _coach(self, work: Callable[[float, bool], Callable[[], object]], kind: Kind) -> Any:
        for _ in range(2):
            answer = asyncio.get_running_loop().create_future()
            result, _ = await self._queue.run(Job(work, kind == "review", kind, answer))
            if result is not None:
                return result
        raise Refusal("internal", "The coach failed at this position.")

    async def _supervise(self) -> None:
        while True:
            try:
                async with start_worker("cpu") as process:
                    await self._run_jobs(process)
            except FAILURES as error:
                log.error("replacing a CPU worker", cause=repr(error))
                metrics.CPU_RESTARTS.inc()
                if isinstance(error, TimeoutError):
                    # On an overloaded machine, a slow worker beats a string of new ones.
                    self._hang_seconds = min(2 * self._hang_seconds, _LONGEST_HANG_SECONDS)
            await asyncio.sleep(_POLL_SECONDS)

    async def _run_jobs(self, process: WorkerProcess) -> None:
        warm, warm_from = False, time.monotonic() + _WARM_AFTER_SECONDS
        while True:
            if not warm and (time.monotonic() >= warm_from or self._queue.needs_compiler):
                warm = await process.call(worker.is_warm, _LONGEST_HANG_SECONDS)
            if taken := self._queue.take(warm):
                await self._run_job(process, *taken, warm)
            else:
                await self._queue.wait_for_job(None if warm else _POLL_SECONDS)

    async def _run_job(self, process: WorkerProcess, job: Job, seconds: float, warm: bool) -> None:
        """The answer is the result and the seconds that it took, or None and 0 after a failure."""
        outcome, began = (None, 0.0), time.monotonic()
        try:
            result = await process.call(job.work(seconds, warm), job.seconds + self._hang_seconds)
            outcome = result, time.monotonic() - began
            self._queue.spent(job, outcome[1])
            self._hang_seconds = _HANG_SECONDS
        finally:
            if not job.answer.done():
                job.answer.set_result(outcome)
