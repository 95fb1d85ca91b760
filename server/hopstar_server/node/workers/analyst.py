"""Analyses, which share the reviews' part of the CPU workers' time."""

import asyncio
from collections import Counter
from collections.abc import Callable
from functools import partial

from hopstar_engine import State
from hopstar_engine.analysis import best_lines
from hopstar_engine.line import Line
from hopstar_protocol.errors import Refusal
from hopstar_server.node.context import Context

_QUEUED = 2
"""So few are in the workers' queue at once that a review's steps go on between them."""
_PER_PLAYER = 4


class Analyst:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._waiting: Counter[str] = Counter()
        self._places = asyncio.Semaphore(_QUEUED)

    async def analyse(self, state: State, player: str, pay: Callable[[], None]) -> tuple[Line, ...]:
        """`pay` is called, and may refuse, once there is space."""
        waiting = self._waiting
        is_full = waiting.total() >= self._context.limits.coach_requests_at_once
        if is_full or waiting[player] >= _PER_PLAYER:
            message = "Too many positions are waiting to be analysed. Try again shortly."
            raise Refusal("rate_limited", message, "coach", retry_after_ms=2000)
        pay()
        waiting[player] += 1
        try:
            async with self._places:
                return await self._context.cpus.advise(partial(best_lines, state))
        finally:
            waiting -= Counter([player])
