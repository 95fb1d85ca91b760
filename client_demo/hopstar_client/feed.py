"""Messages for any number of readers, each at its own pace."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import Generic, TypeVar

Item = TypeVar("Item")
Value = TypeVar("Value")


class _Place(Generic[Item]):
    """Readers hold the chain's tail alive; with no reader, nothing is kept."""

    __slots__ = ("following",)

    def __init__(self) -> None:
        self.following: tuple[Item, _Place[Item]] | None = None


class Feed(Generic[Item]):
    __slots__ = ("_changed", "_end", "ending")

    def __init__(self) -> None:
        self.ending: Exception | None = None
        self._end: _Place[Item] = _Place()
        self._changed = asyncio.Event()

    def publish(self, item: Item) -> None:
        place, self._end = self._end, _Place()
        place.following = item, self._end
        self.wake()

    def wake(self) -> None:
        self._changed.set()
        self._changed.clear()

    def finish(self, ending: Exception) -> None:
        """Readers stop at the last item, and those who wait get `ending` raised."""
        self.ending = self.ending or ending
        self.wake()

    async def wait_for(self, condition: Callable[[], Value | None]) -> Value:
        while not (value := condition()):
            if self.ending:
                raise self.ending
            await self._changed.wait()
        return value

    def read(self, first: Item) -> AsyncIterator[Item]:
        """`first`, then each item published after this call."""
        start: _Place[Item] = _Place()
        start.following = first, self._end
        return _Reader(self, start)


class _Reader(AsyncIterator[Item]):
    """Unlike a generator, it survives a cancelled `anext`, such as one that timed out."""

    def __init__(self, feed: Feed[Item], place: _Place[Item]) -> None:
        self._feed = feed
        self._place = place

    async def __anext__(self) -> Item:
        await self._feed.wait_for(lambda: self._place.following or self._feed.ending)
        if self._place.following is None:
            raise StopAsyncIteration
        item, self._place = self._place.following
        return item
