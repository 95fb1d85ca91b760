"""Group commit: operations submitted during one round trip are sent together in the next."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic, TypeVar

Operation = TypeVar("Operation")

_LARGEST = 512


class Batcher(Generic[Operation]):
    """`run` gives a result or an exception for each operation, or raises for them all."""

    def __init__(self, run: Callable[[list[Operation]], Awaitable[Sequence[Any]]]) -> None:
        self._run = run
        self._operations: list[Operation] = []
        self._futures: list[asyncio.Future[Any]] = []
        self._task: asyncio.Task[None] | None = None

    def submit(self, operation: Operation) -> asyncio.Future[Any]:
        task = self._task = self._task or asyncio.create_task(self._drain())
        future = task.get_loop().create_future()
        self._operations.append(operation)
        self._futures.append(future)
        return future

    async def finish(self) -> None:
        if self._task:
            await self._task

    async def _drain(self) -> None:
        try:
            while self._operations:
                operations, futures = self._operations[:_LARGEST], self._futures[:_LARGEST]
                del self._operations[:_LARGEST], self._futures[:_LARGEST]
                try:
                    results = await self._run(operations)
                except Exception as error:
                    results = [error] * len(futures)
                for future, result in zip(futures, results, strict=True):
                    if future.done():
                        continue
                    if isinstance(result, Exception):
                        future.set_exception(result)
                    else:
                        future.set_result(result)
        finally:
            self._task = None
