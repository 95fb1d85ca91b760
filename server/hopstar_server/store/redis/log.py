"""Rooms' logs in Redis: a list of entries for each."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Sequence
from typing import cast

from hopstar_server.store.contract import HEAD_BYTES, LobbyStore, LogStore, RepairStore, Tip
from hopstar_server.store.redis import publications
from hopstar_server.store.redis.marks import MARK, RedisMarks
from hopstar_server.store.redis.router import Router
from hopstar_server.store.redis.scripts import key, script

_MARKER_MS = 3_600_000
_COUNTS = b"0", b"1"

_REQUIRE_TIP = f"""
if redis.call('LLEN', KEYS[1]) ~= tonumber(ARGV[1]) then return 0 end
if ARGV[1] ~= '0' and redis.call('LINDEX', KEYS[1], '-1'):sub(1, {HEAD_BYTES}) ~= ARGV[2] then
  return 0
end
"""

# Keys: log, channel, chat, and for a new log its marker.
# Arguments: seq, head, ttl, sender or '', own subscriptions, entries...
# It publishes only if another node subscribes. The publication is that of `publications.entries`,
# with MessagePack's headers written by hand because Redis's own encoder takes bytes for text.
_EXTEND = f"""
for i = 6, #ARGV do redis.call('RPUSH', KEYS[1], ARGV[i]) end
redis.call('PEXPIRE', KEYS[1], ARGV[3])
redis.call('PEXPIRE', KEYS[3], ARGV[3])
if ARGV[1] == '0' then redis.call('SET', KEYS[4], 1, 'PX', math.min(ARGV[3], {_MARKER_MS})) end
if ARGV[4] ~= '' and redis.call('PUBSUB', 'SHARDNUMSUB', KEYS[2])[2] > tonumber(ARGV[5]) then
  local parts = {{ARGV[4], 'e', struct.pack('>BBI4BI4', 0x92, 0xce, ARGV[1], 0xdd, #ARGV - 5)}}
  for i = 6, #ARGV do parts[#parts + 1] = struct.pack('>BI4', 0xc6, #ARGV[i]) .. ARGV[i] end
  redis.call('SPUBLISH', KEYS[2], table.concat(parts))
end
return 1
"""

# The last two keys are the queue of marks and its leases. The room's code is in the log's name.
_MARK_ROOM = MARK + "mark(KEYS[#KEYS - 1], KEYS[#KEYS], KEYS[1]:match('{(.*)}'))\n"

_APPEND = script(_REQUIRE_TIP + _EXTEND)
_APPEND_AND_MARK = script(_REQUIRE_TIP + _MARK_ROOM + _EXTEND)

# Keys: log, channel, chat, marker, erased, queue, leases. Arguments: as for an append.
# It refuses what `_LOCATE` would have, as the log may have been replaced between the two.
_RESTORE = script(f"""
{_REQUIRE_TIP}
if ARGV[1] == '0' and redis.call('EXISTS', KEYS[4]) == 1 then return 0 end
if redis.call('SISMEMBER', KEYS[5], ARGV[#ARGV]:sub(1, {HEAD_BYTES})) == 1 then return 0 end
{_MARK_ROOM}
{_EXTEND}
""")

# Keys: log, channel, chat, marker, erased, presence, queue, leases.
# Arguments: seq, head, publication, entries...
_REPLACE = script(f"""
{_REQUIRE_TIP}
local expires_at = redis.call('PEXPIRETIME', KEYS[1])
for _, entry in ipairs(redis.call('LRANGE', KEYS[1], 0, -1)) do
  redis.call('SADD', KEYS[5], entry:sub(1, {HEAD_BYTES}))
end
redis.call('DEL', KEYS[1])
for i = 4, #ARGV do
  redis.call('RPUSH', KEYS[1], ARGV[i])
  redis.call('SREM', KEYS[5], ARGV[i]:sub(1, {HEAD_BYTES}))
end
redis.call('PEXPIRE', KEYS[5], {_MARKER_MS})
redis.call('SET', KEYS[4], 1, 'PX', {_MARKER_MS})
if expires_at > 0 then redis.call('PEXPIREAT', KEYS[1], expires_at) end
if #ARGV == 3 then redis.call('DEL', KEYS[3], KEYS[6]) end
{_MARK_ROOM}
redis.call('SPUBLISH', KEYS[2], ARGV[3])
return 1
""")

# Keys: log. Arguments: seq, head.
_READ = script(
    f"""
if ARGV[1] ~= '0' then
  local last = redis.call('LINDEX', KEYS[1], ARGV[1] - 1)
  if not last or last:sub(1, {HEAD_BYTES}) ~= ARGV[2] then return false end
end
return redis.call('LRANGE', KEYS[1], ARGV[1], -1)
""",
    flags="no-writes",
)

# Keys: log, marker, erased. Arguments: seq, head.
# It is not flagged read-only, so a replica refuses it.
_LOCATE = script(f"""
local entry = redis.call('LINDEX', KEYS[1], ARGV[1] - 1)
if entry and entry:sub(1, {HEAD_BYTES}) == ARGV[2] then return {{tonumber(ARGV[1]), ARGV[2]}} end
if redis.call('SISMEMBER', KEYS[3], ARGV[2]) == 1 then return false end
local last = redis.call('LINDEX', KEYS[1], '-1')
if last then return {{redis.call('LLEN', KEYS[1]), last:sub(1, {HEAD_BYTES})}} end
if redis.call('EXISTS', KEYS[2]) == 1 then return false end
return {{0, ''}}
""")


class RedisLog(LogStore):
    """With `replicas`, nobody learns of an entry until that many replicas have it."""

    def __init__(
        self, router: Router, node: bytes, replicas: int, marks: RedisMarks, lobby: LobbyStore
    ) -> None:
        self._router = router
        self._node = node
        self._replicas = replicas
        self._marks = marks
        self._lobby = lobby

    async def append(
        self, room: str, tip: Tip, entries: Sequence[bytes], ttl_ms: int, mark: bool = False
    ) -> bool:
        keys = _room_keys(room) if tip.seq else (*_room_keys(room), _marker(room))
        hints = keys[1]
        subscribed = self._router.shard_of(room).subscriber.confirmed
        own = hints in subscribed
        # The script would publish before the replicas have the entries.
        sender = b"" if self._replicas else self._node
        arguments: Sequence[bytes | int] = (
            tip.seq,
            tip.head,
            ttl_ms,
            sender,
            _COUNTS[own],
            *entries,
        )
        appending: Awaitable[int]
        if mark:
            appending = self._marks.evaluate(room, _APPEND_AND_MARK, keys, arguments)
        else:
            appending = self._router.evaluate(room, _APPEND, keys, arguments, replicated=True)
        if not await appending:
            return False
        # If this node unsubscribed meanwhile, the script may have mistaken another node's
        # subscription for this one's, and published nothing.
        if self._replicas or (own and hints not in subscribed):
            publication = publications.entries(self._node, tip.seq, entries)
            self._router.send(room, ("SPUBLISH", hints, publication))
        return True

    async def read(self, room: str, tip: Tip) -> list[bytes] | None:
        keys, arguments = (key(room, "log"),), (tip.seq, tip.head)
        entries = await self._router.evaluate(room, _READ, keys, arguments, replicated=True)
        return cast(list[bytes] | None, entries)

    async def replace(self, room: str, tip: Tip, entries: Sequence[bytes]) -> bool:
        keys = *_room_keys(room), _marker(room), _erased(room), key(room, "presence")
        arguments: Sequence[bytes | int] = (tip.seq, tip.head, publications.ERASED, *entries)
        if not (tip.seq and await self._marks.evaluate(room, _REPLACE, keys, arguments)):
            return False
        if not entries:
            await self._lobby.put(room, None, 0, 0)
        return True

    async def scan(self) -> AsyncIterator[list[str]]:
        async for rooms in self._router.tags("log"):
            if rooms:
                yield rooms


class RedisRepair(RepairStore):
    def __init__(self, router: Router, node: bytes, marks: RedisMarks) -> None:
        self._router = router
        self._node = node
        self._marks = marks
        self._restarted = asyncio.Event()
        self.restarts = 0
        router.on_restart = self._note_restart

    async def wait_for_restart(self, known: int) -> None:
        while self.restarts <= known:
            self._restarted.clear()
            await self._restarted.wait()

    async def locate(self, room: str, tip: Tip) -> Tip | None:
        keys, arguments = (key(room, "log"), _marker(room), _erased(room)), (tip.seq, tip.head)
        found = await self._router.evaluate(room, _LOCATE, keys, arguments, repair=True)
        return Tip(*found) if found else None

    async def restore(self, room: str, tip: Tip, entries: Sequence[bytes], ttl_ms: int) -> bool:
        keys = *_room_keys(room), _marker(room), _erased(room)
        arguments: Sequence[bytes | int] = (tip.seq, tip.head, ttl_ms, self._node, 0, *entries)
        return bool(await self._marks.evaluate(room, _RESTORE, keys, arguments, repair=True))

    def _note_restart(self) -> None:
        self.restarts += 1
        self._restarted.set()


def _room_keys(room: str) -> tuple[str, ...]:
    prefix = f"hopstar:{{{room}}}:"
    return prefix + "log", prefix + "hints", prefix + "chat"


def _marker(room: str) -> str:
    """A key that is made with the log, and so is lost with it, but is not deleted with it.

    It is named apart from the room's other keys, so that deleting those by pattern spares it.
    """
    return f"hopstar:opened:{{{room}}}"


def _erased(room: str) -> str:
    """The heads of the entries that a replacement took out, so that no node repairs them."""
    return f"hopstar:erased:{{{room}}}"
