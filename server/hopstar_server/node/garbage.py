"""Collecting garbage without stopping the games.

A node frees its rooms and connections by their reference counts, and a test holds it to that. A
full collection takes 0.7 s at 5,000 rooms, and Python would make one whenever a quarter of the heap
has been replaced. So its own schedule is turned off.
"""

import asyncio
import gc
import time
from collections.abc import Callable

_STEP_SECONDS = 0.25
_QUIET_SECONDS, _BUSY_SECONDS = 600, 86_400
_FEW_CONNECTIONS = 100


class GarbageCollector:
    """New objects are looked at once, soon, which finds the cycles that libraries and errors make.

    The whole heap is walked only in case a cycle has outlived that: when it is small, or else once
    a day. What exists at the start is mostly modules, and is exempt.
    """

    def __init__(self, connections: Callable[[], int]) -> None:
        gc.freeze()
        gc.disable()
        self._connections = connections
        self._walked_at = time.monotonic()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_STEP_SECONDS)
            self.step(time.monotonic())

    def step(self, now: float) -> None:
        is_quiet = self._connections() <= _FEW_CONNECTIONS
        if now < self._walked_at + (_QUIET_SECONDS if is_quiet else _BUSY_SECONDS):
            gc.collect(0)
        else:
            self._walked_at = now
            gc.collect()
