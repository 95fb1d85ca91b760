"""Who of each club and tournament is connected, on this node and on the others."""

import asyncio
from collections import Counter
from collections.abc import Collection
from contextlib import suppress

from hopstar_server.node.context import Context
from hopstar_server.store.contract import Unavailable, Unreadable

_CHECK_SECONDS = 4
_BATCH_SECONDS = 0.1


class Attendance:
    """A group is a club or a tournament, by its code. It is reported as a room is."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._local: dict[str, Counter[str]] = {}
        self._changed: set[str] = set()
        self._reported: set[str] = set()
        """The groups of which the store may have a report from this node."""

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
        if report := self._report(group):
            self._reported.add(group)
        others = await self._context.store.presence.report(_subject(group), report)
        return {*self._local.get(group, ()), *b" ".join(others).decode(errors="replace").split()}

    async def keep_checking(self) -> None:
        """Report again wherever a report has failed or was lost."""
        while True:
            await asyncio.sleep(_CHECK_SECONDS)
            groups = {_subject(group): group for group in self._reported}
            glances = await self._context.store.glance(list(groups)) if groups else {}
            for subject, glance in glances.items():
                group = groups[subject]
                if glance.own != self._report(group):
                    self._report_soon([group])
                elif glance.own is None:
                    self._reported.discard(group)

    def _report(self, group: str) -> bytes | None:
        return " ".join(sorted(self._local.get(group, ()))).encode() or None

    def _report_soon(self, groups: Collection[str]) -> None:
        if groups and not self._changed:
            self._context.spawn(self._report_later())
        self._changed.update(groups)

    async def _report_later(self) -> None:
        await asyncio.sleep(_BATCH_SECONDS)
        groups, self._changed = self._changed, set()
        with suppress(Unavailable, Unreadable):
            await asyncio.gather(*map(self.here, groups))


def _subject(group: str) -> str:
    return f"group-{group}"
