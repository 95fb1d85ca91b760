"""Collecting garbage only when there may be some, as a collection stops every game.

A node frees nearly everything by reference counts: only closed rooms leave cycles behind. Python
would still collect the whole heap whenever a quarter of it has been replaced, even if it has not
grown, so automatic collection is turned off.
"""

import asyncio
import gc
import sys

_STEP_SECONDS = 0.5
_GROWTH = 1.5


class GarbageCollector:
    """Collects when the heap has grown. What exists already is mostly modules, and is exempt."""

    def __init__(self) -> None:
        gc.freeze()
        self._least = sys.getallocatedblocks()
        """The heap's least size since the last collection. 0 if Python cannot tell it."""
        if self._least:
            gc.disable()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_STEP_SECONDS)
            self.step()

    def step(self) -> None:
        blocks = sys.getallocatedblocks()
        if blocks > self._least * _GROWTH:
            gc.collect()
            self._least = sys.getallocatedblocks()
        else:
            self._least = min(self._least, blocks)
