"""Work that many ask for at once, and that one run can do for all of them."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from hopstar_protocol.errors import Refusal

Result = TypeVar("Result")


class SharedRuns(Generic[Result]):
    """The runs of one key take turns, and begin at least `apart_seconds` apart."""

    def __init__(
        self,
        spawn: Callable[[Coroutine[Any, Any, Any]], asyncio.Task[Any]],
        apart_seconds: float = 0,
    ) -> None:
        self._spawn = spawn
        self._apart_seconds = apart_seconds
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._next: dict[Hashable, asyncio.Task[Result | Refusal]] = {}

    async def run(self, key: Hashable, work: Callable[[], Awaitable[Result]]) -> Result:
        """The outcome of a run that begins after this call, and so sees any change made before."""
        if key not in self._next:
            self._next[key] = self._spawn(self._run_in_turn(key, work))
        outcome = await asyncio.shield(self._next[key])
        if isinstance(outcome, Refusal):
            raise outcome.with_traceback(None)
        return outcome

    async def _run_in_turn(
        self, key: Hashable, work: Callable[[], Awaitable[Result]]
    ) -> Result | Refusal:
        """A refusal is returned, as a background task that raises one is logged as a failure."""
        loop, turn = asyncio.get_running_loop(), self._turns.setdefault(key, asyncio.Lock())
        await turn.acquire()
        del self._next[key]
        rested_at = loop.time() + self._apart_seconds
        try:
            return await work()
        except Refusal as refusal:
            return refusal
        finally:
            loop.call_at(rested_at, turn.release)
