"""The node's end of one worker."""

import asyncio
import pickle
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from hopstar_server.node.workers import worker

FAILURES = (OSError, EOFError, RuntimeError, pickle.PickleError)
"""What a call raises when the worker has crashed or hung."""

_START_SECONDS = 60.0


class WorkerProcess:
    def __init__(self, calls: asyncio.StreamWriter, results: asyncio.StreamReader) -> None:
        self._calls = calls
        self._results = results

    async def call(self, function: Callable[[], object], seconds: float) -> Any:
        self._calls.write(worker.pack(function))
        return await self.result(seconds)

    async def result(self, seconds: float) -> Any:
        async with asyncio.timeout(seconds):
            (length,) = worker.LENGTH.unpack(await self._results.readexactly(worker.LENGTH.size))
            return pickle.loads(await self._results.readexactly(length))


@asynccontextmanager
async def start_worker(role: str) -> AsyncIterator[WorkerProcess]:
    """`role` only tells the workers apart in a list of processes."""
    # -P keeps the working folder off the worker's import path.
    command = sys.executable, "-P", "-m", worker.__name__, role
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)
    assert process.stdin
    assert process.stdout
    try:
        started = WorkerProcess(process.stdin, process.stdout)
        await started.result(_START_SECONDS)
        yield started
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
