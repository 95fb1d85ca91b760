"""The processes in which CPUs think, behind a bounded queue."""

import asyncio
import pickle
import sys
import time
from contextlib import suppress
from typing import NamedTuple

import structlog

from hopstar_engine import State
from hopstar_server import metrics
from hopstar_server.limits import Allowances, Limits
from hopstar_server.node import cpu_worker

log = structlog.get_logger()

_QUEUE_LENGTH = 256
_THINK_SECONDS = 1.0
_HANG_SECONDS = 4.0
_START_SECONDS = 60.0
_RESTART_SECONDS = 0.25


class Job(NamedTuple):
    state: State
    level: str
    payer: str
    answer: asyncio.Future[str | None]
    """The move, or None if the worker failed."""


class CpuPool:
    """A room has at most one job, and waits outside while the queue is full."""

    def __init__(self, size: int, limits: Limits) -> None:
        self._size = size
        self._allowances = Allowances(limits.cpu_seconds_per_minute, 60)
        self._queue = asyncio.Queue[Job](_QUEUE_LENGTH)
        self._tasks: list[asyncio.Task[None]] = []

    def start(self) -> None:
        metrics.CPU_QUEUE.set_function(self._queue.qsize)
        self._tasks = [asyncio.create_task(self._keep_a_worker()) for _ in range(self._size)]

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def choose(self, state: State, level: str, payer: str) -> str:
        while True:
            if wait := self._allowances[payer].wait(0):
                await asyncio.sleep(wait)
                continue
            job = Job(state, level, payer, asyncio.get_running_loop().create_future())
            await self._queue.put(job)
            if move := await job.answer:
                return move
            await asyncio.sleep(_RESTART_SECONDS)

    async def _keep_a_worker(self) -> None:
        while True:
            try:
                await self._run_worker()
            except (OSError, EOFError, RuntimeError, pickle.PickleError) as error:
                log.error("replacing a CPU worker", cause=repr(error))
                metrics.CPU_RESTARTS.inc()
            await asyncio.sleep(_RESTART_SECONDS)

    async def _run_worker(self) -> None:
        # -P keeps the working folder off the worker's import path.
        command = sys.executable, "-P", "-m", cpu_worker.__name__
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)
        try:
            await _exchange(process, b"", _START_SECONDS)
            while True:
                await self._work(process, await self._queue.get())
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    async def _work(self, process: asyncio.subprocess.Process, job: Job) -> None:
        if job.answer.done():
            return
        move, began = None, time.monotonic()
        try:
            request = cpu_worker.pack((job.state, job.level, _THINK_SECONDS))
            move = await _exchange(process, request, _THINK_SECONDS + _HANG_SECONDS)
            self._allowances[job.payer].spend(time.monotonic() - began)
        finally:
            if not job.answer.done():
                job.answer.set_result(move)


async def _exchange(
    process: asyncio.subprocess.Process, request: bytes, seconds: float
) -> str | None:
    assert process.stdin
    assert process.stdout
    async with asyncio.timeout(seconds):
        process.stdin.write(request)
        header = await process.stdout.readexactly(cpu_worker.LENGTH.size)
        answer: str | None = pickle.loads(
            await process.stdout.readexactly(*cpu_worker.LENGTH.unpack(header))
        )
        return answer
