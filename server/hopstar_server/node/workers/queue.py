"""Who thinks next, and for how long."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

THINK_SECONDS = 1.0
_LEAST_SECONDS = 0.02
_LENGTH = 256
_LOAD_DECAY = 0.9
_COACHING_SHARE = 0.25


class Job(NamedTuple):
    work: Callable[[float], Callable[[], object]]
    """Gives the call to make in the worker, from the seconds that the queue can spare."""
    compiled: bool
    coaching: bool
    answer: asyncio.Future[Any]


class CpuQueue:
    """Live games go first, in order. A room has one job at most, and waits outside a full queue."""

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._live: deque[Job] = deque()
        self._coaching: deque[Job] = deque()
        self._space = asyncio.Semaphore(_LENGTH)
        self._job_added = asyncio.Event()
        self._load = 1.0
        self._owed_to_coaching = 0.0

    def __len__(self) -> int:
        return len(self._live) + len(self._coaching)

    @property
    def needs_compiler(self) -> bool:
        return any(job.compiled for job in (*self._live, *self._coaching))

    async def run(self, job: Job) -> Any:
        if job.coaching:
            return await self._wait_in(self._coaching, job)
        async with self._space:
            return await self._wait_in(self._live, job)

    def take(self, warm: bool) -> tuple[Job, float] | None:
        """The next job that such a worker can do, and the seconds for it.

        All who wait share one second. The crowd is forgotten slowly, or the last in a long queue
        would each think for longer than the first.
        """
        owed = self._owed_to_coaching > 0
        for queue in (self._coaching, self._live) if owed else (self._live, self._coaching):
            for job in queue:
                if (warm or not job.compiled) and not job.answer.done():
                    if not job.coaching:
                        waiting = len(self._live) / self._workers
                        self._load = max(1, waiting, self._load * _LOAD_DECAY)
                    queue.remove(job)
                    return job, max(_LEAST_SECONDS, THINK_SECONDS / self._load)
        return None

    def spent(self, job: Job, seconds: float) -> None:
        """While both wait, coaching gets a small share, or two CPUs at play would starve it."""
        if job.coaching:
            self._owed_to_coaching = max(-THINK_SECONDS, self._owed_to_coaching - seconds)
        elif self._coaching:
            self._owed_to_coaching += seconds * _COACHING_SHARE
        else:
            self._owed_to_coaching = 0

    async def wait_for_job(self, seconds: float | None) -> None:
        """Wait for a new job, or for so long. After a real rest the crowd has gone."""
        self._job_added.clear()
        began = time.monotonic()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._job_added.wait()
        if time.monotonic() > began + THINK_SECONDS:
            self._load = 1

    async def _wait_in(self, queue: deque[Job], job: Job) -> Any:
        queue.append(job)
        self._job_added.set()
        try:
            return await job.answer
        finally:
            with suppress(ValueError):
                queue.remove(job)
