"""Marks in Redis: a queue of rooms sorted by when they can be taken, and a hash of their leases."""

import secrets
from collections.abc import Sequence
from typing import Any

from hopstar_server.store.contract import Mark, MarkStore
from hopstar_server.store.redis.router import Router
from hopstar_server.store.redis.scripts import NOW, Script, key, script

MARK = f"""
local function mark(queue, leases, room)
  {NOW}
  redis.call('ZADD', queue, 'LT', now, room)
  redis.call('HDEL', leases, room)
end
"""
"""A Lua function, for the scripts that change a log."""

# Keys: queue, leases. Arguments: room.
_ADD = script(MARK + "mark(KEYS[1], KEYS[2], ARGV[1])")

# Keys: queue, leases. Arguments: count, lease, its length.
# It gives the rooms, and when the queue is next due if it is not empty.
_TAKE = script(
    NOW
    + """
local rooms = redis.call('ZRANGE', KEYS[1], '-inf', now, 'BYSCORE', 'LIMIT', 0, ARGV[1])
for _, room in ipairs(rooms) do
  redis.call('ZADD', KEYS[1], now + ARGV[3], room)
  redis.call('HSET', KEYS[2], room, ARGV[2])
end
return {rooms, tonumber(redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2]) or false}
"""
)

# Keys: queue, leases, log, chat. Arguments: room, lease, due time or '', ttl or ''.
_FINISH = script("""
if redis.call('HGET', KEYS[2], ARGV[1]) ~= ARGV[2] then return 0 end
redis.call('HDEL', KEYS[2], ARGV[1])
if ARGV[3] == '' then
  redis.call('ZREM', KEYS[1], ARGV[1])
else
  redis.call('ZADD', KEYS[1], ARGV[3], ARGV[1])
end
if ARGV[4] ~= '' then
  redis.call('PEXPIRE', KEYS[3], ARGV[4])
  redis.call('PEXPIRE', KEYS[4], ARGV[4])
end
return 1
""")

_ALL_ROOMS = "all"


class RedisMarks(MarkStore):
    """One queue for all rooms, where one server has every key."""

    def __init__(self, router: Router) -> None:
        self._router = router

    async def evaluate(
        self,
        room: str,
        marking: Script,
        keys: Sequence[str],
        arguments: Sequence[str | bytes | int],
        repair: bool = False,
    ) -> Any:
        """Run a script that marks the room, with the queue and its leases as its last two keys."""
        keys = *keys, *self._keys(room)
        try:
            return await self._router.evaluate(room, marking, keys, arguments, not repair, repair)
        finally:
            self._announce(room)

    async def add(self, room: str) -> None:
        await self.evaluate(room, _ADD, (), (room,))

    async def take(self, count: int, lease_ms: int) -> list[Mark]:
        marks, _ = await self._take_from(_ALL_ROOMS, count, lease_ms)
        return marks

    async def finish(
        self, mark: Mark, due_at: int | None = None, ttl_ms: int | None = None
    ) -> bool:
        room = mark.room
        keys = *self._keys(room), key(room, "log"), key(room, "chat")
        times = ("" if time is None else time for time in (due_at, ttl_ms))
        try:
            return bool(
                await self._router.evaluate(room, _FINISH, keys, (room, mark.lease, *times))
            )
        finally:
            if due_at is not None:
                self._announce(room, due_at)

    def _keys(self, room: str) -> tuple[str, str]:
        """The queue and the leases that the room's mark goes in."""
        return key(_ALL_ROOMS, "marks"), key(_ALL_ROOMS, "taken")

    def _announce(self, room: str, due_at: int | None = None) -> None:
        """Tell takers that the room may have a mark. With one queue, they look there anyway."""

    async def _take_from(
        self, tag: str, count: int, lease_ms: int
    ) -> tuple[list[Mark], int | None]:
        lease = secrets.token_hex(8)
        arguments = count, lease, lease_ms
        rooms, next_due = await self._router.evaluate(tag, _TAKE, self._keys(tag), arguments)
        return [Mark(room.decode(), lease) for room in rooms], next_due
