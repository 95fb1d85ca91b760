"""The store, on Redis."""

import secrets
from collections.abc import Sequence

from hopstar_server.store.contract import Glance, Listener, Store
from hopstar_server.store.redis import publications
from hopstar_server.store.redis.aliases import RedisAliases
from hopstar_server.store.redis.chat import RedisChat
from hopstar_server.store.redis.claims import RedisClaims
from hopstar_server.store.redis.cluster_marks import ClusterMarks
from hopstar_server.store.redis.lobby import RedisLobby
from hopstar_server.store.redis.log import RedisLog, RedisRepair
from hopstar_server.store.redis.marks import RedisMarks
from hopstar_server.store.redis.presence import RedisPresence
from hopstar_server.store.redis.router import Router
from hopstar_server.store.redis.scripts import channel
from hopstar_server.store.redis.url import RedisUrl


class RedisStore(Store):
    """`replicas` is how many must have an entry of a log before anybody learns of it."""

    def __init__(self, url: RedisUrl, replicas: int = 0) -> None:
        node = secrets.token_bytes(publications.SENDER_BYTES)
        self._router = router = Router(url, node, replicas)
        self.marks = marks = ClusterMarks(router) if url.mode == "cluster" else RedisMarks(router)
        self.lobby = RedisLobby(router)
        self.log = RedisLog(router, node, replicas, marks, self.lobby)
        self.repair = RedisRepair(router, node, marks)
        self.aliases = RedisAliases(router)
        self.presence = self._presence = RedisPresence(router, node)
        self.chat = RedisChat(router, node)
        self.claims = RedisClaims(router)

    async def open(self) -> None:
        await self._router.open()

    async def close(self) -> None:
        await self._router.close()

    async def glance(self, rooms: Sequence[str]) -> dict[str, Glance]:
        return await self._presence.glance(rooms)

    async def scrub(self) -> None:
        pass

    @property
    def ready(self) -> bool:
        return self._router.ready

    def now(self) -> int:
        return self._router.clock.now()

    def outages(self, room: str) -> Sequence[tuple[int, int]]:
        return self._router.shard_of(room).health.outages

    def subscribe(self, room: str, listener: Listener) -> None:
        self._router.shard_of(room).subscriber.add(channel(room), listener)

    def unsubscribe(self, room: str) -> None:
        self._router.shard_of(room).subscriber.remove(channel(room))
