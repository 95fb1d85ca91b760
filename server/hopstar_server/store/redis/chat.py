"""Chat in Redis: a list for each room, whose items are a key, a space and a line."""

from collections.abc import Sequence

from hopstar_server.store.contract import CHAT_LINES, ChatStore
from hopstar_server.store.redis import publications, scripts
from hopstar_server.store.redis.router import Router
from hopstar_server.store.redis.shard import Operation

# Keys: log, channel, chat. Arguments: key and a space, line, publication.
_ADD = scripts.script(f"""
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

# Keys: channel, chat. Arguments: publication, keys...
_REMOVE = scripts.script("""
local unwanted = {}
for i = 2, #ARGV do unwanted[ARGV[i]] = true end
for _, said in ipairs(redis.call('LRANGE', KEYS[2], 0, -1)) do
  if unwanted[said:match('^%x*')] then redis.call('LREM', KEYS[2], 0, said) end
end
redis.call('SPUBLISH', KEYS[1], ARGV[1])
""")


class RedisChat(ChatStore):
    def __init__(self, router: Router, node: bytes) -> None:
        self._router = router
        self._node = node

    async def add(self, room: str, key: bytes, line: bytes) -> None:
        keys = scripts.key(room, "log"), scripts.channel(room), scripts.key(room, "chat")
        arguments = f"{key.hex()} ", line, publications.chat(self._node, line)
        await self._router.evaluate(room, _ADD, keys, arguments)

    async def recent(self, room: str) -> list[bytes]:
        read = Operation(("LRANGE", scripts.key(room, "chat"), 0, -1))
        return [item.partition(b" ")[2] for item in await self._router.run(room, read)]

    async def remove(self, room: str, keys: Sequence[bytes]) -> None:
        names = scripts.channel(room), scripts.key(room, "chat")
        arguments: Sequence[str | bytes] = (publications.ERASED, *(key.hex() for key in keys))
        await self._router.evaluate(room, _REMOVE, names, arguments, replicated=True)
