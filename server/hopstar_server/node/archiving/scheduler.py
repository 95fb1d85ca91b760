"""Opening the rooms that fall due with nobody watching. Their own timers then act."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from hopstar_protocol.errors import Refusal
from hopstar_server.node.context import Context
from hopstar_server.node.rooms.live_room import Hold
from hopstar_server.room import deadlines

# The others keep their marks, and come again.
_ROOMS_AT_ONCE = 200
_POLL_SECONDS = 0.5


class Scheduler:
    def __init__(self, context: Context, hold: Callable[[str], Hold]) -> None:
        self._context = context
        self._hold = hold
        self._open: set[str] = set()

    def settle_soon(self, code: str) -> None:
        if code not in self._open and len(self._open) < _ROOMS_AT_ONCE:
            self._open.add(code)
            task = self._context.spawn(self._settle(code))
            task.add_done_callback(lambda _: self._open.remove(code))

    async def _settle(self, code: str) -> None:
        """Hold the room open for as long as anything is due, such as while a CPU thinks."""
        with suppress(Refusal), self._hold(code) as live:
            await live.read_presence()
            with live.acting_unwatched():
                while not self._context.draining:
                    deadline = deadlines.unwatched_deadline(await live.current())
                    if deadline is None or deadline > self._context.store.now():
                        return
                    await asyncio.sleep(_POLL_SECONDS)
                    await live.read_presence()
