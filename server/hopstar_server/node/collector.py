"""Collecting garbage in pauses that players do not feel.

A node frees nearly everything by reference counts, and Python's own schedule suits that badly. It
counts allocations less frees, so young objects pile up unnoticed in a steady state, and it walks
the whole heap whenever a quarter of it has been replaced. With thousands of rooms, either stops
every game for tenths of a second.
"""

import asyncio
import gc
import sys

_STEP_SECONDS = 0.5
_BURST_OBJECTS = 20_000
_NEVER, _USUAL_OLDER = 2**31 - 1, 10
_GROWTH = 1.25


class Collector:
    """Collects the young objects often, and all of them only when the heap has grown.

    What exists already is mostly modules, and is never looked at again.
    """

    def __init__(self) -> None:
        gc.freeze()
        self._least = sys.getallocatedblocks()
        """The heap's least size since the last full collection. 0 if Python cannot tell it."""
        older = _NEVER if self._least else _USUAL_OLDER
        gc.set_threshold(_BURST_OBJECTS, older, older)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_STEP_SECONDS)
            self.step()

    def step(self) -> None:
        gc.collect(0)
        blocks = sys.getallocatedblocks()
        if blocks > self._least * _GROWTH:
            gc.collect()
            self._least = sys.getallocatedblocks()
        else:
            self._least = min(self._least, blocks)
