"""Claims in Redis: a string with an expiry for each."""

from typing import cast

from hopstar_server.store.contract import ClaimStore
from hopstar_server.store.redis.router import Router
from hopstar_server.store.redis.scripts import key, script

# Keys: claim. Arguments: value, ttl, stale.
_CLAIM = script("""
local current = redis.call('GET', KEYS[1])
if current and current ~= ARGV[3] then return current end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return ARGV[1]
""")


class RedisClaims(ClaimStore):
    def __init__(self, router: Router) -> None:
        self._router = router

    async def claim(self, name: str, value: str, ttl_ms: int, stale: str = "") -> str:
        keys, arguments = (key(name, "claim"),), (value, ttl_ms, stale)
        current = await self._router.evaluate(name, _CLAIM, keys, arguments)
        return cast(bytes, current).decode(errors="replace")
