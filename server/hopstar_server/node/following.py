"""Pages that their followers see change: the lobby's, a club's and a tournament's."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from typing import Generic, TypeVar

import msgspec

from hopstar_protocol.errors import Refusal
from hopstar_protocol.notices import Notice
from hopstar_server.node.context import Context
from hopstar_server.node.watcher import Outgoing, Watcher

Page = TypeVar("Page", bound=Notice)

# A large page with many followers is sent less often, so that it never crowds out the moves.
_BYTES_A_SECOND = 4 * 1024 * 1024


class Following(Generic[Page]):
    """Each page is polled once, whatever the number of its followers. A watcher follows one."""

    def __init__(self, context: Context, poll_seconds: float) -> None:
        self._context = context
        self._poll_seconds = poll_seconds
        self._names: dict[Watcher, Hashable] = {}
        self._seen: dict[Hashable, dict[Watcher, Page]] = {}

    async def follow(
        self, watcher: Watcher, name: Hashable, read: Callable[[], Awaitable[Page]]
    ) -> Page:
        """The page as it is now. `read` must give the same for all who follow this `name`."""
        page = await read()
        self.unfollow(watcher)
        if name not in self._seen:
            self._seen[name] = {}
            self._context.spawn(self._poll(name, read))
        self._names[watcher], self._seen[name][watcher] = name, page
        return page

    def unfollow(self, watcher: Watcher) -> None:
        if watcher in self._names:
            del self._seen[self._names.pop(watcher)][watcher]

    async def _poll(self, name: Hashable, read: Callable[[], Awaitable[Page]]) -> None:
        followers, sent = self._seen[name], 0
        try:
            while followers:
                await asyncio.sleep(max(self._poll_seconds, sent / _BYTES_A_SECOND))
                # Whoever comes during the read has a later page than it gives.
                before, sent = dict(followers), 0
                with suppress(Refusal):
                    sent = _send_changes(followers, before, await read())
        finally:
            for watcher in list(followers):
                self.unfollow(watcher)
            del self._seen[name]


def _send_changes(followers: dict[Watcher, Page], before: dict[Watcher, Page], page: Page) -> int:
    """Gives about how many bytes that took."""
    outgoing, count = Outgoing(page), 0
    # Most followers have seen the very same object, which is compared once.
    differs = {key: seen != page for key, seen in {id(s): s for s in before.values()}.items()}
    for watcher, seen in before.items():
        if followers.get(watcher) is seen:
            followers[watcher] = page
            if differs[id(seen)]:
                watcher.send(outgoing, urgent=False)
                count += 1
    return count and count * len(msgspec.json.encode(page))
