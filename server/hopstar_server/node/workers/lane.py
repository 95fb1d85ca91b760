"""One queue of jobs, and the process that does them. It runs only while there is work."""

import asyncio
import math
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import structlog

from hopstar_protocol.errors import Refusal
from hopstar_server import metrics
from hopstar_server.limits import TokenBuckets
from hopstar_server.node.workers import outcome
from hopstar_server.node.workers.fair_queue import FairQueue, Payer
from hopstar_server.node.workers.process import FAILURES, WorkerProcess, start_worker

log = structlog.get_logger()

Spawn = Callable[[Coroutine[Any, Any, Any]], asyncio.Task[Any]]

_IDLE_SECONDS = 120.0
_SHARES_PER_ADDRESS = 4
_RETRY_SECONDS = 2


@dataclass
class _Job:
    call: Callable[[], object]
    payer: Payer
    answer: asyncio.Future[Any]
    attempts_left: int = 2

    def settle(self, result: object, error: Exception | None) -> None:
        if self.answer.done():
            return
        if error:
            self.answer.set_exception(error)
        else:
            self.answer.set_result(result)

    def lose_attempt(self) -> None:
        self.attempts_left -= 1
        if not self.attempts_left:
            self.settle(None, Refusal("internal", "The server failed at this request."))


class Lane:
    def __init__(
        self,
        spawn: Spawn,
        size: float,
        seconds_per_minute: float,
        hang_seconds: float,
        idle_seconds: float = _IDLE_SECONDS,
    ) -> None:
        self.queue = FairQueue[_Job](size)
        self._spawn = spawn
        self._players = TokenBuckets(seconds_per_minute, 60)
        self._addresses = TokenBuckets(seconds_per_minute * _SHARES_PER_ADDRESS, 60)
        self._hang_seconds = hang_seconds
        self._idle_seconds = idle_seconds
        self._job_added = asyncio.Event()
        self._current: _Job | None = None
        self._supervisor: asyncio.Task[None] | None = None

    def require_credit(self, payer: Payer) -> None:
        """A job's cost is known only afterwards, so it is a debt that refuses the next one."""
        own, shared = self._players[payer.player], self._addresses[payer.address]
        if seconds := max(own.wait(0), shared.wait(0)):
            raise _refusal("Too many imports, exports and previews.", "work", seconds)

    def require_space(self, payer: Payer) -> None:
        if not self.queue.has_space(payer):
            raise _busy()

    def charge(self, payer: Payer, seconds: float) -> None:
        self._players[payer.player].spend(seconds)
        self._addresses[payer.address].spend(seconds)

    async def run(self, payer: Payer, call: Callable[[], object]) -> Any:
        self.require_credit(payer)
        self.require_space(payer)
        job = _Job(call, payer, asyncio.get_running_loop().create_future())
        if pushed_out := self.queue.put(payer, job):
            pushed_out.settle(None, _busy())
        self._job_added.set()
        if self._supervisor is None or self._supervisor.done():
            self._supervisor = self._spawn(self._supervise())
        return await job.answer

    async def _supervise(self) -> None:
        while self._next_job():
            try:
                async with start_worker("jobs") as process:
                    await self._run_jobs(process)
            except FAILURES as error:
                log.error("replacing a job worker", cause=repr(error))
                metrics.JOB_RESTARTS.inc()
                if self._current:
                    self._current.lose_attempt()

    def _next_job(self) -> _Job | None:
        """The job in hand, unless it has its answer or nobody waits for it, or else the next."""
        while self._current is None or self._current.answer.done():
            self._current = self.queue.take() if self.queue else None
            if self._current is None:
                break
        return self._current

    async def _run_jobs(self, process: WorkerProcess) -> None:
        while True:
            self._job_added.clear()
            while job := self._next_job():
                await self._run_job(process, job)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._job_added.wait(), self._idle_seconds)
            if not self.queue:
                return

    async def _run_job(self, process: WorkerProcess, job: _Job) -> None:
        began = time.monotonic()
        try:
            done = await process.call(partial(outcome.of, job.call), self._hang_seconds)
        except FAILURES:
            self.charge(job.payer, time.monotonic() - began)
            raise
        self.charge(job.payer, done.seconds)
        metrics.JOB_SECONDS.inc(done.seconds)
        job.settle(done.result, done.error)


def _busy() -> Refusal:
    return _refusal("The server has too many games to replay.", "busy", _RETRY_SECONDS)


def _refusal(cause: str, reason: str, seconds: float) -> Refusal:
    message = f"{cause} Try again in {math.ceil(seconds)} s."
    return Refusal("rate_limited", message, reason, retry_after_ms=math.ceil(seconds * 1000))
