"""Who thinks next, and for how long."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal, NamedTuple

THINK_SECONDS = 1.0
HINT_SECONDS = 0.4
_LEAST_SECONDS = 0.02
_LENGTH = 256
_LOAD_DECAY = 0.9

Kind = Literal["hint", "live", "review"]
_HEAD_START_SECONDS: dict[Kind, float] = {"hint": 2.0, "live": 0.0, "review": 0.0}


class Job(NamedTuple):
    work: Callable[[float, bool], Callable[[], object]]
    """Gives the call to make, from the seconds that can be spared and if the worker is warm."""
    compiled: bool
    kind: Kind
    answer: asyncio.Future[Any]
    seconds: float = THINK_SECONDS
    """The longest that it can take without being thought to hang."""


class CpuQueue:
    """Each kind of job waits in order, and the kind that has had the least time goes next.

    Hints have a head start, so they go first unless they never stop. A room has one live job at
    most, and waits outside a full queue.
    """

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._waiting: dict[Kind, deque[Job]] = {kind: deque() for kind in _HEAD_START_SECONDS}
        self._had = dict.fromkeys(_HEAD_START_SECONDS, 0.0)
        self._space = asyncio.Semaphore(_LENGTH)
        self._job_added = asyncio.Event()
        self._load = 1.0
        self._hint_load = 1.0

    def __len__(self) -> int:
        return sum(map(len, self._waiting.values()))

    @property
    def needs_compiler(self) -> bool:
        return any(job.compiled for queue in self._waiting.values() for job in queue)

    async def run(self, job: Job) -> Any:
        if job.kind != "live":
            return await self._wait(job)
        async with self._space:
            return await self._wait(job)

    def take(self, warm: bool) -> tuple[Job, float] | None:
        """The next job that such a worker can do, and the seconds for it."""
        for kind in sorted(self._had, key=lambda kind: self._had[kind] - _HEAD_START_SECONDS[kind]):
            for job in self._waiting[kind]:
                if (warm or not job.compiled) and not job.answer.done():
                    seconds = self._hint_seconds() if kind == "hint" else self._live_seconds(kind)
                    self._waiting[kind].remove(job)
                    return job, max(_LEAST_SECONDS, seconds)
        return None

    def spent(self, job: Job, seconds: float) -> None:
        """No kind saves up time while it does not wait, nor more than a turn while it does."""
        self._had[job.kind] += seconds
        least = min(
            had for kind, had in self._had.items() if kind == job.kind or self._waiting[kind]
        )
        for kind, had in self._had.items():
            self._had[kind] = min(max(had - least, 0), _HEAD_START_SECONDS[kind] + THINK_SECONDS)

    async def wait_for_job(self, seconds: float | None) -> None:
        """Wait for a new job, or for so long. After a real rest the crowd has gone."""
        self._job_added.clear()
        began = time.monotonic()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._job_added.wait()
        if time.monotonic() > began + THINK_SECONDS:
            self._load = 1

    def _live_seconds(self, kind: Kind) -> float:
        """All who wait share one second, of which a review takes half.

        The crowd is forgotten slowly, or the last in a long queue would each think for longer
        than the first.
        """
        if kind == "live":
            waiting = len(self._waiting["live"]) / self._workers
            self._load = max(1, waiting, self._load * _LOAD_DECAY)
        return THINK_SECONDS / self._load / (2 if self._waiting["review"] else 1)

    def _hint_seconds(self) -> float:
        """Hints that wait together share one hint's time, and none has more than a CPU's move."""
        waiting = len(self._waiting["hint"])
        load = max(self._hint_load, waiting / self._workers)
        self._hint_load = load if waiting > 1 else 1
        live = max(1, len(self._waiting["live"]) / self._workers)
        return min(HINT_SECONDS / load, THINK_SECONDS / live)

    async def _wait(self, job: Job) -> Any:
        queue = self._waiting[job.kind]
        queue.append(job)
        self._job_added.set()
        try:
            return await job.answer
        finally:
            with suppress(ValueError):
                queue.remove(job)
