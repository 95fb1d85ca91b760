"""Waiting on a condition, in place of a sleep."""

import asyncio
import inspect
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

T = TypeVar("T")

PATIENCE = 40.0
_POLL = 0.01


async def eventually(
    condition: Callable[[], Awaitable[T | None] | T | None], timeout: float = PATIENCE
) -> T:
    """The first true value of `condition`, which may be a coroutine function."""
    deadline = time.monotonic() + timeout
    while True:
        result = condition()
        value = await result if inspect.isawaitable(result) else result
        if value:
            return value
        _give_up_after(deadline, condition)
        await asyncio.sleep(_POLL)


def eventually_sync(condition: Callable[[], T | None], timeout: float = PATIENCE) -> T:
    """`eventually` for code with no event loop."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        _give_up_after(deadline, condition)
        time.sleep(_POLL)
    return value


def _give_up_after(deadline: float, condition: object) -> None:
    if time.monotonic() > deadline:
        raise TimeoutError(f"This never came true: {condition!r}")
