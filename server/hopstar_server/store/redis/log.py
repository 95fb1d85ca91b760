"""Rooms' logs in Redis: a list of entries for each."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast

from hopstar_server.store.contract import HEAD_BYTES, LogStore, Tip, Unavailable
from hopstar_server.store.redis import publications
from hopstar_server.store.redis.router import Router
from hopstar_server.store.redis.scripts import key, script
from hopstar_server.store.redis.shard import Operation

# Keys: log, channel, chat. Arguments: seq, head, ttl, sender or '', own subscriptions, entries...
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


class RedisLog(LogStore):
    """With `replicas`, nobody learns of an entry until that many replicas have it."""

    def __init__(self, router: Router, node: bytes, replicas: int) -> None:
        self._router = router
        self._node = node
        self._replicas = replicas

    async def append(self, room: str, tip: Tip, entries: Sequence[bytes], ttl_ms: int) -> bool:
        prefix = f"hopstar:{{{room}}}:"
        keys = _, channel, _ = prefix + "log", prefix + "hints", prefix + "chat"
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


def _ignore_result(future: asyncio.Future[Any]) -> None:
    future.exception()
