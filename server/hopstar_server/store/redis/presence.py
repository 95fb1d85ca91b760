"""Presence in Redis: a hash of reports for each room, and one sorted set of the nodes' leases.

A report is `EXPIRY CONTENT`, under the node's name. The expiry is far off, and only clears up
after dead nodes. The first release has no lease: it trusts the expiry alone, and keeps its own
12 s away. So do the other nodes, in any room where they find one of its reports.
"""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast

from redis.exceptions import RedisError

from hopstar_server import incidents
from hopstar_server.store.contract import HEAD_BYTES, LEASE_MS, Glance, PresenceStore, Unavailable
from hopstar_server.store.redis import publications
from hopstar_server.store.redis.link import Command
from hopstar_server.store.redis.router import Router
from hopstar_server.store.redis.scripts import NOW, channel, key, script
from hopstar_server.store.redis.shard import Operation, Shard

_NODES = "nodes"
_LIFE_MS, _UNLEASED_LIFE_MS = 600_000, 12_000
_RETURN_MS = 3000
_LEASED = b"L"
"""It ends the name of a node that has a lease."""

# Keys: leases. Arguments: node, lease.
_RENEW = script(f"""{NOW}
redis.call('ZADD', KEYS[1], now + ARGV[2], ARGV[1])
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now - {_LIFE_MS})
redis.call('PEXPIRE', KEYS[1], {_LIFE_MS})
return {{now, redis.call('ZRANGE', KEYS[1], 0, -1, 'WITHSCORES')}}
""")

# The first two arguments are this node's name and, run together, those whose leases have lapsed.
_READ = f"""{NOW}
local function read(fields)
  local found = {{others = {{}}, dead = {{}}, life = {_LIFE_MS}}}
  for i = 1, #fields, 2 do
    local node, expiry, presence = fields[i], fields[i + 1]:match('^(%d+) (.*)$')
    local left = expiry and expiry - now or 0
    if left > 0 and node == ARGV[1] then
      found.own, found.left = presence, left
    elseif left <= 0 or ARGV[2]:find(node, 1, true) then
      table.insert(found.dead, node)
    else
      table.insert(found.others, presence)
      if #node == {publications.SENDER_BYTES} then found.life = {_UNLEASED_LIFE_MS} end
    end
  end
  found.is_due = found.own and (found.life < {_LIFE_MS} or found.left < {_LIFE_MS} / 2)
  return found
end
"""

# Keys: presence, channel. Further arguments: report or '', publication.
_REPORT = script(f"""{_READ}
local found = read(redis.call('HGETALL', KEYS[1]))
local changed = (found.own or '') ~= ARGV[3]
for _, node in ipairs(found.dead) do redis.call('HDEL', KEYS[1], node) end
if ARGV[3] == '' then
  redis.call('HDEL', KEYS[1], ARGV[1])
elseif changed or found.is_due then
  redis.call('HSET', KEYS[1], ARGV[1], string.format('%d ', now + found.life) .. ARGV[3])
  redis.call('PEXPIRE', KEYS[1], math.max(found.life, redis.call('PTTL', KEYS[1])))
end
if changed and #found.others > 0 then redis.call('SPUBLISH', KEYS[2], ARGV[4]) end
return found.others
""")

# Further arguments: rooms. As keys they could not be in different slots. One whose slot has left
# this shard reads as empty, and so is looked at by itself.
_GLANCE = script(
    f"""{_READ}
local glances = {{}}
for i = 3, #ARGV do
  local prefix = 'hopstar:{{' .. ARGV[i] .. '}}:'
  local last = redis.pcall('LINDEX', prefix .. 'log', '-1')
  local found = read(redis.pcall('HGETALL', prefix .. 'presence'))
  local head = type(last) == 'string' and last:sub(1, {HEAD_BYTES}) or ''
  glances[i - 2] = {{head, found.is_due and '' or found.own or false, found.others}}
end
return glances
""",
    flags="no-writes,allow-cross-slot-keys",
)


class RedisPresence(PresenceStore):
    def __init__(self, router: Router, node: bytes) -> None:
        self._router = router
        self._name = node + _LEASED
        self._publication = publications.presence(node)
        self._leases: dict[bytes, float] = {}
        """Kept here too, so that a dead node stays dead if Redis loses the set."""
        self._lapsed = b""
        self._back_at = 0
        """When this node last renewed a lease that had lapsed."""

    async def renew(self, lease_ms: int = LEASE_MS) -> None:
        keys = (key(_NODES, "leases"),)
        now, found = await self._router.evaluate(_NODES, _RENEW, keys, (self._name, lease_ms))
        if self._leases.get(self._name, now) < now:
            self._back_at = now
        leases = self._leases | dict(zip(found[::2], map(float, found[1::2]), strict=True))
        self._leases = {node: end for node, end in leases.items() if end > now - _LIFE_MS}
        # If it was Redis that was away, the other nodes could not renew theirs either.
        if now >= self._back_at + _RETURN_MS:
            self._lapsed = b"".join(node for node, end in self._leases.items() if end <= now)

    async def report(self, room: str, presence: bytes | None) -> list[bytes]:
        if not self._leases:
            await self.renew()
        keys = key(room, "presence"), channel(room)
        arguments = self._name, self._lapsed, presence or b"", self._publication
        return cast(list[bytes], await self._router.evaluate(room, _REPORT, keys, arguments))

    async def glance(self, rooms: Sequence[str]) -> dict[str, Glance]:
        glances: dict[str, Glance] = {}

        async def read(shard: Shard, its_rooms: list[str]) -> None:
            command: Command = "EVALSHA", _GLANCE.sha, 0, self._name, self._lapsed, *its_rooms
            with suppress(Unavailable):
                try:
                    found = await shard.submit(Operation(command))
                except RedisError as error:
                    # Some managed services take only declared keys, of one slot.
                    incidents.warn("rooms are checked one by one", str(error))
                    found = await asyncio.gather(*map(self._glance_at, its_rooms))
                glances.update(zip(its_rooms, (Glance(*one) for one in found), strict=True))

        by_shard = defaultdict(list)
        for room in rooms:
            by_shard[self._router.shard_of(room)].append(room)
        await asyncio.gather(*(read(*each) for each in by_shard.items()))
        return glances

    async def _glance_at(self, room: str) -> Any:
        keys, arguments = (
            (key(room, "log"), key(room, "presence")),
            (self._name, self._lapsed, room),
        )
        return (await self._router.evaluate(room, _GLANCE, keys, arguments))[0]
