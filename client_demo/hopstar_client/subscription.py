"""Standing requests, which each new socket must be given again."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from hopstar_client.connection import is_transient, retry_delay
from hopstar_protocol.errors import Refusal


class Subscription:
    """It never runs out of patience: only a final refusal, given to `refused`, ends it."""

    __slots__ = ("_ask", "_refused", "_renewal")

    def __init__(
        self, ask: Callable[[], Awaitable[object]], refused: Callable[[Refusal], object]
    ) -> None:
        self._ask = ask
        self._refused = refused
        self._renewal: asyncio.Task[None] | None = None

    def renew(self) -> None:
        self.pause()
        self._renewal = asyncio.create_task(self._insist())

    def pause(self) -> None:
        if self._renewal:
            self._renewal.cancel()
            self._renewal = None

    async def renewed(self) -> None:
        """Wait until a renewal that is under way has succeeded or been given up."""
        if self._renewal and not self._renewal.done():
            await asyncio.wait([self._renewal])

    async def _insist(self) -> None:
        began = time.monotonic()
        while True:
            try:
                await self._ask()
                return
            except Refusal as refusal:
                if not is_transient(refusal):
                    self._refused(refusal)
                    return
                await asyncio.sleep(retry_delay(time.monotonic() - began, refusal))
