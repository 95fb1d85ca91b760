"""The keys in Redis, and the scripts that use them.

A room's keys and its channel share a hash tag, so Cluster keeps them together. The `#!lua` line
makes Redis refuse a script outright when it could not write (full disk, no memory, a replica),
so none ever stops half done.
"""

import hashlib
from typing import NamedTuple

from hopstar_server.store.contract import CHAT_LINES, HEAD_BYTES


def key(tag: str, part: str) -> str:
    return f"hopstar:{{{tag}}}:{part}"


LOBBY = "lobby"
LOBBY_KEYS = tuple(key(LOBBY, part) for part in ("ranks", "leases", "listings"))


class Script(NamedTuple):
    source: str
    sha: str


def _script(body: str, writes: bool = True) -> Script:
    source = ("#!lua\n" if writes else "#!lua flags=no-writes\n") + body
    return Script(source, hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest())


_NOW = """
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
"""

# Keys: any on the shard. It fails whenever a write would.
PROBE = _script(_NOW + "return now")

# Keys: log, channel, chat. Arguments: seq, head, ttl, sender or '', own subscriptions, entries...
# A hint is made only if another node would hear it. It is `publications.entries`, with
# MessagePack's heads written out because Redis's own encoder takes bytes for text.
APPEND = _script(f"""
if redis.call('LLEN', KEYS[1]) ~= tonumber(ARGV[1]) then return 0 end
if ARGV[1] ~= '0' and redis.call('LINDEX', KEYS[1], '-1'):sub(1, {HEAD_BYTES}) ~= ARGV[2] then
  return 0
end
for i = 6, #ARGV do redis.call('RPUSH', KEYS[1], ARGV[i]) end
redis.call('PEXPIRE', KEYS[1], ARGV[3])
redis.call('PEXPIRE', KEYS[3], ARGV[3])
if ARGV[4] ~= '' and redis.call('PUBSUB', 'SHARDNUMSUB', KEYS[2])[2] > tonumber(ARGV[5]) then
  local hint = {{ARGV[4], 'e', struct.pack('>BBI4BI4', 0x92, 0xce, ARGV[1], 0xdd, #ARGV - 5)}}
  for i = 6, #ARGV do hint[#hint + 1] = struct.pack('>BI4', 0xc6, #ARGV[i]) .. ARGV[i] end
  redis.call('SPUBLISH', KEYS[2], table.concat(hint))
end
return 1
""")

# Keys: log. Arguments: seq, head.
READ = _script(
    f"""
if ARGV[1] ~= '0' then
  local last = redis.call('LINDEX', KEYS[1], ARGV[1] - 1)
  if not last or last:sub(1, {HEAD_BYTES}) ~= ARGV[2] then return false end
end
return redis.call('LRANGE', KEYS[1], ARGV[1], -1)
""",
    writes=False,
)

# Keys: presence, channel. Arguments: node, presence or '', lease, hint.
ATTEND = _script(
    _NOW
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

# Keys: log, channel, chat. Arguments: key and a space, line, hint.
SAY = _script(f"""
local ttl = redis.call('PTTL', KEYS[1])
if ttl < 0 then return 0 end
for _, said in ipairs(redis.call('LRANGE', KEYS[3], 0, -1)) do
  if said:sub(1, #ARGV[1]) == ARGV[1] then return 0 end
end
redis.call('RPUSH', KEYS[3], ARGV[1] .. ARGV[2])
redis.call('LTRIM', KEYS[3], -{CHAT_LINES}, -1)
redis.call('PEXPIRE', KEYS[3], ttl)
redis.call('SPUBLISH', KEYS[2], ARGV[3])
return 1
""")

# Keys: claim. Arguments: value, ttl, stale.
CLAIM = _script("""
local standing = redis.call('GET', KEYS[1])
if standing and standing ~= ARGV[3] then return standing end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return ARGV[1]
""")

_PRUNED_LOBBY = (
    _NOW
    + """
local function remove(room)
  redis.call('ZREM', KEYS[1], room)
  redis.call('ZREM', KEYS[2], room)
  redis.call('HDEL', KEYS[3], room)
end
for _, room in ipairs(redis.call('ZRANGE', KEYS[2], '-inf', now, 'BYSCORE')) do remove(room) end
"""
)

# Keys: the lobby's. Arguments: room, listing or '', rank, lease.
ADVERTISE = _script(
    _PRUNED_LOBBY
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

# Keys: the lobby's. Arguments: first and last index.
LISTINGS = _script(
    _PRUNED_LOBBY
    + """
local rooms = redis.call('ZRANGE', KEYS[1], ARGV[1], ARGV[2], 'REV')
local listings = #rooms > 0 and redis.call('HMGET', KEYS[3], unpack(rooms)) or {}
return {listings, redis.call('ZCARD', KEYS[1])}
"""
)

# The commands, of one for each category, that the user's ACL forbids. Without this check a user
# with no channels, which is Redis's default, would fail only after each append had been made.
FORBIDDEN = _script(
    f"""
local key, forbidden = '{key("any", "key")}', {{}}
for _, command in ipairs({{
  {{'RPUSH', key, 1}}, {{'LRANGE', key, 0, 0}}, {{'SET', key, 1}}, {{'HSET', key, 1, 1}},
  {{'ZADD', key, 1, 1}}, {{'PEXPIRE', key, 1}}, {{'SPUBLISH', key, 1}}, {{'SSUBSCRIBE', key}},
  {{'PUBSUB', 'SHARDNUMSUB'}}, {{'TIME'}}, {{'PING'}}
}}) do
  if not redis.acl_check_cmd(unpack(command)) then forbidden[#forbidden + 1] = command[1] end
end
return forbidden
""",
    writes=False,
)

ALL = (PROBE, APPEND, READ, ATTEND, SAY, CLAIM, ADVERTISE, LISTINGS)
