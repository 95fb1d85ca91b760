"""Marks on a Cluster, where a script can write only to one slot.

Each room has a queue of its own, beside its log, and that is the truth. So that a poll need not
visit them all, nodes also note in one index when to look at each room. A note is only a hint: a
node can die before it is sent. A slow search of the keys finds the marks whose notes were lost.
"""

import asyncio
from collections.abc import AsyncIterator

from hopstar_server.store.contract import Mark, Unavailable, Unreadable
from hopstar_server.store.health import monotonic_ms
from hopstar_server.store.redis.marks import RedisMarks
from hopstar_server.store.redis.router import Router
from hopstar_server.store.redis.scripts import NOW, key, script

_TAG = "marks"
_INDEX = key(_TAG, "index")

_POPS = 20
_RETRY_MS = 1000
_SEARCH_STEP_MS = 250
_SEARCH_REST_MS = 10_000

# Keys: index. Arguments: room, time or '' for now.
_NOTE = script(NOW + "redis.call('ZADD', KEYS[1], 'LT', tonumber(ARGV[2]) or now, ARGV[1])")

# Keys: index. Arguments: count.
_POP = script(
    NOW
    + """
local rooms = redis.call('ZRANGE', KEYS[1], '-inf', now, 'BYSCORE', 'LIMIT', 0, ARGV[1])
for _, room in ipairs(rooms) do redis.call('ZREM', KEYS[1], room) end
return rooms
"""
)


class ClusterMarks(RedisMarks):
    def __init__(self, router: Router) -> None:
        super().__init__(router)
        self._search: AsyncIterator[list[str]] | None = None
        self._next_step_at = 0
        self._stepping = False

    def _keys(self, room: str) -> tuple[str, str]:
        return key(room, "marks"), key(room, "taken")

    def _announce(self, room: str, due_at: int | None = None) -> None:
        at = "" if due_at is None else due_at
        self._router.send(_TAG, ("EVALSHA", _NOTE.sha, 1, _INDEX, room, at))

    async def take(self, count: int, lease_ms: int) -> list[Mark]:
        await self._search_on()
        for _ in range(_POPS):
            rooms = await self._router.evaluate(_TAG, _POP, (_INDEX,), (count,))
            visits = await asyncio.gather(*(self._visit(room.decode(), lease_ms) for room in rooms))
            # Notes outlive their marks, so a full batch of notes may give nothing.
            if any(visits) or len(rooms) < count:
                break
        return [mark for marks in visits for mark in marks]

    async def _visit(self, room: str, lease_ms: int) -> list[Mark]:
        """The note was removed before this, so one that is made meanwhile is not lost."""
        try:
            marks, next_due = await self._take_from(room, 1, lease_ms)
        except (Unavailable, Unreadable):
            marks, next_due = [], self._router.clock.now() + _RETRY_MS
        if next_due is not None:
            self._announce(room, next_due)
        return marks

    async def _search_on(self) -> None:
        """Look through a few more keys, and note every room among them that has a mark."""
        if self._stepping or monotonic_ms() < self._next_step_at:
            return
        self._stepping, pause_ms = True, _SEARCH_STEP_MS
        self._search = self._search or self._router.tags("marks")
        try:
            for room in await anext(self._search):
                self._announce(room)
        except StopAsyncIteration:
            self._search, pause_ms = None, _SEARCH_REST_MS
        except Unavailable:
            self._search = None
        finally:
            self._stepping, self._next_step_at = False, monotonic_ms() + pause_ms
