"""Rooms' logs in Redis: a list of entries for each."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast

from hopstar_server.store.contract import HEAD_BYTES, LogStore, RepairStore, Tip, Unavailable
from hopstar_server.store.redis import publications
from hopstar_server.store.redis.router import Router
from hopstar_server.store.redis.scripts import key, script
from hopstar_server.store.redis.shard import Operation

_MARKER_MS = 3_600_000

# Keys: log, channel, chat, and for a new log its marker.
# Arguments: seq, head, ttl, sender or '', own subscriptions, entries...
# It publishes only if another node subscribes. The publication is that of `publications.entries`,
# with MessagePack's headers written by hand because Redis's own encoder takes bytes for text.
_APPEND = script(f"""
if redis.call('LLEN', KEYS[1]) ~= tonumber(ARGV[1]) then return 0 end
if ARGV[1] ~= '0' and redis.call('LINDEX', KEYS[1], '-1'):sub(1, {HEAD_BYTES}) ~= ARGV[2] then
  return 0
end
for i = 6, #ARGV do redis.call('RPUSH', KEYS[1], ARGV[i]) end
redis.call('PEXPIRE', KEYS[1], ARGV[3])
redis.call('PEXPIRE', KEYS[3], ARGV[3])
if KEYS[4] then redis.call('SET', KEYS[4], 1, 'PX', math.min(ARGV[3], {_MARKER_MS})) end
if ARGV[4] ~= '' and redis.call('PUBSUB', 'SHARDNUMSUB', KEYS[2])[2] > tonumber(ARGV[5]) then
  local parts = {{ARGV[4], 'e', struct.pack('>BBI4BI4', 0x92, 0xce, ARGV[1], 0xdd, #ARGV - 5)}}
  for i = 6, #ARGV do parts[#parts + 1] = struct.pack('>BI4', 0xc6, #ARGV[i]) .. ARGV[i] end
  redis.call('SPUBLISH', KEYS[2], table.concat(parts))
end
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
    writes=False,
)

# Keys: log, marker. Arguments: seq, head. It is not flagged read-only, so a replica refuses it.
_LOCATE = script(f"""
local entry = redis.call('LINDEX', KEYS[1], ARGV[1] - 1)
if entry and entry:sub(1, {HEAD_BYTES}) == ARGV[2] then return {{tonumber(ARGV[1]), ARGV[2]}} end
local last = redis.call('LINDEX', KEYS[1], '-1')
if last then return {{redis.call('LLEN', KEYS[1]), last:sub(1, {HEAD_BYTES})}} end
if redis.call('EXISTS', KEYS[2]) == 1 then return false end
return {{0, ''}}
""")


class RedisLog(LogStore):
    """With `replicas`, nobody learns of an entry until that many replicas have it."""

    def __init__(self, router: Router, node: bytes, replicas: int) -> None:
        self._router = router
        self._node = node
        self._replicas = replicas

    async def append(self, room: str, tip: Tip, entries: Sequence[bytes], ttl_ms: int) -> bool:
        keys = _append_keys(room, tip)
        channel = keys[1]
        subscribed = self._router.shard_of(room).subscriber.confirmed
        own = channel in subscribed
        # The script would publish before the replicas have the entries.
        sender = b"" if self._replicas else self._node
        arguments: Sequence[bytes | int] = (tip.seq, tip.head, ttl_ms, sender, int(own), *entries)
        if not await self._router.evaluate(room, _APPEND, keys, arguments, replicated=True):
            return False
        # If this node unsubscribed meanwhile, the script may have mistaken another node's
        # subscription for this one's, and published nothing.
        if self._replicas or (own and channel not in subscribed):
            self._publish(room, channel, publications.entries(self._node, tip.seq, entries))
        return True

    async def read(self, room: str, tip: Tip) -> list[bytes] | None:
        keys, arguments = (key(room, "log"),), (tip.seq, tip.head)
        entries = await self._router.evaluate(room, _READ, keys, arguments, replicated=True)
        return cast(list[bytes] | None, entries)

    def _publish(self, room: str, channel: str, publication: bytes) -> None:
        with suppress(Unavailable):
            publish = Operation(("SPUBLISH", channel, publication))
            self._router.shard_of(room).submit(publish).add_done_callback(_ignore_result)


class RedisRepair(RepairStore):
    def __init__(self, router: Router, node: bytes) -> None:
        self._router = router
        self._node = node
        self._restarted = asyncio.Event()
        self.restarts = 0
        router.on_restart = self._note_restart

    async def wait_for_restart(self, known: int) -> None:
        while self.restarts <= known:
            self._restarted.clear()
            await self._restarted.wait()

    async def locate(self, room: str, tip: Tip) -> Tip | None:
        keys, arguments = (key(room, "log"), _marker(room)), (tip.seq, tip.head)
        found = await self._router.evaluate(room, _LOCATE, keys, arguments, repair=True)
        return Tip(*found) if found else None

    async def restore(self, room: str, tip: Tip, entries: Sequence[bytes], ttl_ms: int) -> bool:
        arguments: Sequence[bytes | int] = (tip.seq, tip.head, ttl_ms, self._node, 0, *entries)
        keys = _append_keys(room, tip)
        return bool(await self._router.evaluate(room, _APPEND, keys, arguments, repair=True))

    def _note_restart(self) -> None:
        self.restarts += 1
        self._restarted.set()


def _append_keys(room: str, tip: Tip) -> tuple[str, ...]:
    prefix = f"hopstar:{{{room}}}:"
    keys = prefix + "log", prefix + "hints", prefix + "chat"
    return keys if tip.seq else (*keys, _marker(room))


def _marker(room: str) -> str:
    """A key that is made with the log, and so is lost with it, but is not deleted with it.

    It is named apart from the room's other keys, so that deleting those by pattern spares it.
    """
    return f"hopstar:opened:{{{room}}}"


def _ignore_result(future: asyncio.Future[Any]) -> None:
    future.exception()
