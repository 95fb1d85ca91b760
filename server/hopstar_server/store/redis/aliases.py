"""Aliases in Redis: a hash of each device's version and player, and the order of changes."""

from hopstar_server.store.contract import AliasStore
from hopstar_server.store.redis.router import Router
from hopstar_server.store.redis.scripts import NOW, key, script
from hopstar_server.store.redis.shard import Operation

_TAG = "aliases"
_PLAYERS, _CHANGES = key(_TAG, "players"), key(_TAG, "changes")

_LAST_CHANGE = "local last = tonumber(redis.call('ZRANGE', KEYS[1], -1, -1, 'WITHSCORES')[2]) or 0"

# Keys: changes, players. Arguments: device, player, version.
# Changes are numbered by the time, so that a failover that loses some does not reuse their numbers.
_PUT = script(f"""
local standing = redis.call('HGET', KEYS[2], ARGV[1])
if standing and tonumber(standing:match('^%S+')) >= tonumber(ARGV[3]) then return end
{NOW}
{_LAST_CHANGE}
redis.call('HSET', KEYS[2], ARGV[1], ARGV[3] .. ' ' .. ARGV[2])
redis.call('ZADD', KEYS[1], math.max(now, last + 1), ARGV[1])
""")

# Keys: changes. Arguments: cursor.
_CHANGED = script(
    f"""
{_LAST_CHANGE}
return {{last, redis.call('ZRANGE', KEYS[1], '(' .. ARGV[1], '+inf', 'BYSCORE')}}
""",
    flags="no-writes",
)


class RedisAliases(AliasStore):
    def __init__(self, router: Router) -> None:
        self._router = router

    async def get(self, device: str) -> str | None:
        found: bytes | None = await self._router.run(_TAG, Operation(("HGET", _PLAYERS, device)))
        return None if found is None else found.decode().partition(" ")[2]

    async def put(self, device: str, player: str, version: int) -> None:
        keys, arguments = (_CHANGES, _PLAYERS), (device, player, version)
        await self._router.evaluate(_TAG, _PUT, keys, arguments, replicated=True)

    async def changed(self, since: int | None) -> tuple[int, list[str]]:
        after = "inf" if since is None else since
        cursor, devices = await self._router.evaluate(_TAG, _CHANGED, (_CHANGES,), (after,))
        return cursor, [device.decode() for device in devices]
