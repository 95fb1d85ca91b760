"""Following the rooms' logs into the archive, by the marks that their appends leave.

A mark is finished only after the archive has what was read, and a save may be repeated. So each
game arrives exactly once, whichever process dies in between.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from hopstar_server import metrics
from hopstar_server.archive.client import Archive
from hopstar_server.node.archiving.pairing import NoArchive
from hopstar_server.node.archiving.projection import Projection, Reading, project_all
from hopstar_server.node.context import Context
from hopstar_server.node.rooms.chat import decode_lines
from hopstar_server.store.contract import EMPTY, Mark, Tip, Unreadable

_BATCH = 100
_LEASE_MS = 10_000
_DEADLINE_RETRY_MS = 15_000
_UNREADABLE_RETRY_MS = 600_000
_HOUR_MS = 3_600_000

Followed = dict[str, Projection | None]
"""Each room that has a log. None stands for one that cannot be read."""


class Follower:
    def __init__(
        self,
        context: Context,
        on_due: Callable[[str], None],
        on_notices: Callable[[], None],
        on_results: Callable[[], None],
    ) -> None:
        self._context = context
        self._on_due = on_due
        self._on_notices = on_notices
        self._on_results = on_results

    async def follow_marks(self) -> bool:
        """Follow a batch of the marked rooms. True if more may be waiting."""
        store, pairing = self._context.store, self._context.pairing
        if pairing.is_foreign:
            return False
        marks = await store.marks.take(_BATCH, _LEASE_MS)
        if marks:
            followed = await self.follow([mark.room for mark in marks])
            # Another archive may just have taken over, and then the marks are left to its nodes.
            await pairing.check()
            if pairing.is_foreign:
                return False
            await asyncio.gather(*(self._finish(mark, followed) for mark in marks))
        return len(marks) == _BATCH

    async def follow(self, rooms: Sequence[str]) -> Followed:
        followed = await self.project(rooms)
        # This comes first, so that flags fall while the database is down.
        for room, found in followed.items():
            if found and found.deadline and found.deadline <= self._context.store.now():
                self._on_due(room)
        games = [found.game for found in followed.values() if found]
        archive = await self._context.pairing.open()
        if await archive.games.save(games, [room for room in rooms if room not in followed]):
            self._on_notices()
        if any(game.tournament and game.summary.places for game in games):
            self._on_results()
        metrics.ARCHIVED.inc(len(games))
        return followed

    async def project(self, rooms: Sequence[str]) -> Followed:
        archive = self._context.pairing.archive
        if archive is None:
            raise NoArchive
        read = dict(zip(rooms, await asyncio.gather(*map(self._read, rooms)), strict=True))
        readings = [reading for reading in read.values() if reading and reading.stored]
        projected = await archive.compute(partial(project_all, readings))
        unreadable: Followed = {room: None for room, reading in read.items() if reading is None}
        return unreadable | dict(zip((one.room for one in readings), projected, strict=True))

    async def behind(self, tips: Mapping[str, tuple[int, bytes]]) -> list[str]:
        """Those of the rooms whose logs no longer end at these tips."""

        async def differs(room: str) -> bool:
            with suppress(Unreadable):
                return await self._context.store.log.read(room, Tip(*tips[room])) != []
            return False

        found = await asyncio.gather(*map(differs, tips))
        return [room for room, is_behind in zip(tips, found, strict=True) if is_behind]

    async def mark_unfollowed(self, archive: Archive) -> AsyncIterator[list[str]]:
        """Mark and give the rooms that the archive lacks, such as the first release's."""
        store = self._context.store
        async for rooms in store.log.scan():
            tips = await archive.games.tips(rooms)
            missing = [room for room in rooms if room not in tips]
            if unfollowed := missing + await self.behind(tips):
                await asyncio.gather(*map(store.marks.add, unfollowed))
                yield unfollowed

    async def _read(self, room: str) -> Reading | None:
        store = self._context.store
        at = store.now()
        try:
            await self._context.repair.check(room)
            stored, chat = await asyncio.gather(store.log.read(room, EMPTY), self._chat(room))
        except Unreadable:
            return None
        return Reading(room, at, stored or [], {line.player for line in decode_lines(chat)})

    async def _chat(self, room: str) -> list[bytes]:
        with suppress(Unreadable):
            return await self._context.store.chat.recent(room)
        return []

    async def _finish(self, mark: Mark, followed: Followed) -> None:
        marks, lifetimes = self._context.store.marks, self._context.lifetimes
        now, found = self._context.store.now(), followed.get(mark.room)
        if found is None:
            await marks.finish(mark, now + _UNREADABLE_RETRY_MS if mark.room in followed else None)
            return
        summary = found.game.summary
        expires_at = found.last_at + lifetimes.of(summary.status, summary.pace)
        if summary.status == "ended":
            await marks.finish(mark, ttl_ms=max(expires_at - now, lifetimes.revived))
            return
        # An unfinished game is looked at again as it expires, to take it out of the archive.
        due_at = expires_at + 1000 if expires_at > now else now + _HOUR_MS
        if deadline := found.deadline:
            due_at = min(
                due_at, deadline if deadline > found.game.read_at else now + _DEADLINE_RETRY_MS
            )
        await marks.finish(mark, due_at)
