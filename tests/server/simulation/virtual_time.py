"""An event loop that jumps to its next timer instead of waiting for it."""

import asyncio
import selectors


class _Impatient(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "every task is waiting, and no timer is set"
        self.now += timeout
        return []


class VirtualLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._impatient = _Impatient()
        super().__init__(self._impatient)

    def time(self):
        return self._impatient.now
