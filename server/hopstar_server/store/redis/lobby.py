"""The lobby in Redis: rooms sorted by rank and by the end of their lease, and their listings."""

from collections.abc import Sequence

from hopstar_server.store.contract import LobbyStore
from hopstar_server.store.redis.router import Router
from hopstar_server.store.redis.scripts import LOBBY, NOW, key, script

_KEYS = tuple(key(LOBBY, part) for part in ("ranks", "leases", "listings"))

_REMOVE_EXPIRED = (
    NOW
    + """
local function remove(room)
  redis.call('ZREM', KEYS[1], room)
  redis.call('ZREM', KEYS[2], room)
  redis.call('HDEL', KEYS[3], room)
end
for _, room in ipairs(redis.call('ZRANGE', KEYS[2], '-inf', now, 'BYSCORE')) do remove(room) end
"""
)

# Arguments: room, listing or '', rank, lease.
_PUT = script(
    _REMOVE_EXPIRED
    + """
if ARGV[2] == '' then return remove(ARGV[1]) end
redis.call('ZADD', KEYS[1], ARGV[3], ARGV[1])
redis.call('ZADD', KEYS[2], now + ARGV[4], ARGV[1])
redis.call('HSET', KEYS[3], ARGV[1], ARGV[2])
for _, key in ipairs(KEYS) do
  redis.call('PEXPIRE', key, math.max(ARGV[4], redis.call('PTTL', key)))
end
"""
)

# Arguments: lease, rooms...
_RENEW = script(
    _REMOVE_EXPIRED
    + """
local missing = {}
for i = 2, #ARGV do
  if redis.call('HEXISTS', KEYS[3], ARGV[i]) == 1 then
    redis.call('ZADD', KEYS[2], now + ARGV[1], ARGV[i])
  else
    table.insert(missing, ARGV[i])
  end
end
for _, key in ipairs(KEYS) do redis.call('PEXPIRE', key, ARGV[1], 'GT') end
return missing
"""
)

# Arguments: first and last index.
_PAGE = script(
    _REMOVE_EXPIRED
    + """
local rooms = redis.call('ZRANGE', KEYS[1], ARGV[1], ARGV[2], 'REV')
local listings = #rooms > 0 and redis.call('HMGET', KEYS[3], unpack(rooms)) or {}
return {listings, redis.call('ZCARD', KEYS[1])}
"""
)


class RedisLobby(LobbyStore):
    def __init__(self, router: Router) -> None:
        self._router = router

    async def put(self, room: str, listing: bytes | None, rank: int, lease_ms: int) -> None:
        await self._router.evaluate(LOBBY, _PUT, _KEYS, (room, listing or b"", rank, lease_ms))

    async def renew(self, rooms: Sequence[str], lease_ms: int) -> list[str]:
        missing = await self._router.evaluate(LOBBY, _RENEW, _KEYS, (lease_ms, *rooms))
        return [room.decode() for room in missing]

    async def page(self, offset: int, count: int) -> tuple[list[bytes], int]:
        indexes = offset, offset + count - 1
        listings, total = await self._router.evaluate(LOBBY, _PAGE, _KEYS, indexes)
        return [listing for listing in listings if listing], total
