"""Who of each club and tournament is connected, on this node and on the others."""

import asyncio
from collections import Counter
from collections.abc import Collection
from contextlib import suppress

from hopstar_server.node.context import Context
from hopstar_server.node.rooms.presence import LEASE_MS
from hopstar_server.store.contract import Unavailable, Unreadable

_RENEW_SECONDS = 4
_BATCH_SECONDS = 0.1


class Attendance:
    """A group is a club or a tournament, by its code. Its reports are leased as a room's are."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._local: dict[str, Counter[str]] = {}
        self._changed: set[str] = set()

    def arrive(self, player: str, groups: Collection[str]) -> None:
        for group in groups:
            self._local.setdefault(group, Counter())[player] += 1
        self._report_soon(groups)

    def depart(self, player: str, groups: Collection[str]) -> None:
        for group in groups:
            self._local[group] -= Counter([player])
            if not self._local[group]:
                del self._local[group]
        self._report_soon(groups)

    async def here(self, group: str) -> set[str]:
        report = " ".join(sorted(self._local.get(group, ()))).encode() or None
        others = await self._context.store.presence.report(f"group-{group}", report, LEASE_MS)
        return {*self._local.get(group, ()), *b" ".join(others).decode(errors="replace").split()}

    async def keep_renewing(self) -> None:
        while True:
            await asyncio.sleep(_RENEW_SECONDS)
            self._report_soon(self._local)

    def _report_soon(self, groups: Collection[str]) -> None:
        if groups and not self._changed:
            self._context.spawn(self._report_later())
        self._changed.update(groups)

    async def _report_later(self) -> None:
        await asyncio.sleep(_BATCH_SECONDS)
        groups, self._changed = self._changed, set()
        with suppress(Unavailable, Unreadable):
            await asyncio.gather(*map(self.here, groups))
