"""The node's end of one worker."""

import asyncio
import pickle
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from hopstar_server import pipes
from hopstar_server.node.workers import worker

FAILURES = (OSError, EOFError, RuntimeError, pickle.PickleError)
"""What a call raises when the worker has crashed or hung."""

_START_SECONDS = 60.0


class WorkerProcess:
    def __init__(self, calls: asyncio.StreamWriter, results: asyncio.StreamReader) -> None:
        self._calls = calls
        self._results = results

    async def call(self, function: Callable[[], object], seconds: float) -> Any:
        self._calls.write(pipes.pack(function))
        return await self.result(seconds)

    async def result(self, seconds: float) -> Any:
        async with asyncio.timeout(seconds):
            return await pipes.receive(self._results)


@asynccontextmanager
async def start_worker(role: str) -> AsyncIterator[WorkerProcess]:
    """`role` only tells the workers apart in a list of processes."""
    async with pipes.child(worker.__name__, role) as (calls, results):
        started = WorkerProcess(calls, results)
        await started.result(_START_SECONDS)
        yield started
