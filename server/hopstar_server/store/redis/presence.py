"""Presence in Redis: a hash for each room, with each node's report and the end of its lease."""

from typing import cast

from hopstar_server.store.contract import PresenceStore
from hopstar_server.store.redis import publications
from hopstar_server.store.redis.router import Router
from hopstar_server.store.redis.scripts import NOW, channel, key, script

# Keys: presence, channel. Arguments: node, report or '', lease, publication.
_REPORT = script(
    NOW
    + """
local others, before = {}, ''
local fields = redis.call('HGETALL', KEYS[1])
for i = 1, #fields, 2 do
  local expiry, presence = fields[i + 1]:match('^(%d+) (.*)$')
  if not expiry or tonumber(expiry) <= now then
    redis.call('HDEL', KEYS[1], fields[i])
  elseif fields[i] == ARGV[1] then
    before = presence
  else
    others[#others + 1] = presence
  end
end
if ARGV[2] == '' then
  redis.call('HDEL', KEYS[1], ARGV[1])
else
  redis.call('HSET', KEYS[1], ARGV[1], string.format('%d ', now + ARGV[3]) .. ARGV[2])
  redis.call('PEXPIRE', KEYS[1], math.max(ARGV[3], redis.call('PTTL', KEYS[1])))
end
if before ~= ARGV[2] and #others > 0 then redis.call('SPUBLISH', KEYS[2], ARGV[4]) end
return others
"""
)


class RedisPresence(PresenceStore):
    def __init__(self, router: Router, node: bytes) -> None:
        self._router = router
        self._node = node

    async def report(self, room: str, presence: bytes | None, lease_ms: int) -> list[bytes]:
        keys = key(room, "presence"), channel(room)
        arguments = self._node, presence or b"", lease_ms, publications.presence(self._node)
        return cast(list[bytes], await self._router.evaluate(room, _REPORT, keys, arguments))
