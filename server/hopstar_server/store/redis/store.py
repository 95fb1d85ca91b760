"""The store's contract, on Redis."""

import asyncio
import secrets
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from typing import Any, cast

from hopstar_server.store.contract import Listener, Store, Tip, Unavailable
from hopstar_server.store.redis import publications, scripts
from hopstar_server.store.redis.router import Router
from hopstar_server.store.redis.scripts import LOBBY, LOBBY_KEYS, Script, key
from hopstar_server.store.redis.shard import Operation
from hopstar_server.store.redis.url import RedisUrl


class RedisStore(Store):
    """With `replicas`, nobody learns of an entry until that many replicas have it."""

    def __init__(self, url: RedisUrl, replicas: int = 0) -> None:
        self._node = secrets.token_bytes(publications.SENDER_BYTES)
        self._replicas = replicas
        self._router = Router(url, self._node, replicas)

    async def open(self) -> None:
        await self._router.open()

    async def close(self) -> None:
        await self._router.close()

    @property
    def ready(self) -> bool:
        return self._router.ready

    def now(self) -> int:
        return self._router.clock.now()

    def outages(self, room: str) -> Sequence[tuple[int, int]]:
        return self._router.shard_of(room).health.outages

    async def append(self, room: str, tip: Tip, entries: Sequence[bytes], ttl_ms: int) -> bool:
        keys = _, channel, _ = _room_keys(room)
        subscriber = self._router.shard_of(room).subscriber
        own = subscriber.hears(channel)
        sender = b"" if self._replicas else self._node
        arguments: Sequence[bytes | int] = (tip.seq, tip.head, ttl_ms, sender, int(own), *entries)
        if not await self._run(room, scripts.APPEND, keys, arguments, replicated=True):
            return False
        # If this node stopped listening meanwhile, the script may have taken another for it.
        if self._replicas or (own and not subscriber.hears(channel)):
            with suppress(Unavailable):
                hint = publications.entries(self._node, tip.seq, entries)
                publish = Operation(("SPUBLISH", channel, hint))
                self._router.shard_of(room).submit(publish).add_done_callback(_ignore_result)
        return True

    async def read(self, room: str, tip: Tip) -> list[bytes] | None:
        keys, arguments = (key(room, "log"),), (tip.seq, tip.head)
        entries = await self._run(room, scripts.READ, keys, arguments, replicated=True)
        return cast(list[bytes] | None, entries)

    def subscribe(self, room: str, listener: Listener) -> None:
        self._router.shard_of(room).subscriber.add(_channel(room), listener)

    def unsubscribe(self, room: str) -> None:
        self._router.shard_of(room).subscriber.remove(_channel(room))

    async def attend(self, room: str, presence: bytes | None, lease_ms: int) -> list[bytes]:
        keys = key(room, "presence"), _channel(room)
        arguments = self._node, presence or b"", lease_ms, publications.presence(self._node)
        return cast(list[bytes], await self._run(room, scripts.ATTEND, keys, arguments))

    async def say(self, room: str, key: bytes, line: bytes) -> None:
        arguments = f"{key.hex()} ", line, publications.chat(self._node, line)
        await self._run(room, scripts.SAY, _room_keys(room), arguments)

    async def chat(self, room: str) -> list[bytes]:
        said = await self._router.run(room, Operation(("LRANGE", key(room, "chat"), 0, -1)))
        return [item.partition(b" ")[2] for item in said]

    async def claim(self, name: str, value: str, ttl_ms: int, stale: str = "") -> str:
        standing = await self._run(
            name, scripts.CLAIM, (key(name, "claim"),), (value, ttl_ms, stale)
        )
        return cast(bytes, standing).decode(errors="replace")

    async def advertise(self, room: str, listing: bytes | None, rank: int, lease_ms: int) -> None:
        await self._run(
            LOBBY, scripts.ADVERTISE, LOBBY_KEYS, (room, listing or b"", rank, lease_ms)
        )

    async def listings(self, offset: int, count: int) -> tuple[list[bytes], int]:
        page = offset, offset + count - 1
        listings, total = await self._run(LOBBY, scripts.LISTINGS, LOBBY_KEYS, page)
        return [listing for listing in listings if listing], total

    def _run(
        self,
        tag: str,
        script: Script,
        keys: Sequence[str],
        arguments: Sequence[str | bytes | int],
        replicated: bool = False,
    ) -> Awaitable[Any]:
        command = ("EVALSHA", script.sha, len(keys), *keys, *arguments)
        return self._router.run(tag, Operation(command, replicated))


def _channel(room: str) -> str:
    return _room_keys(room)[1]


def _room_keys(room: str) -> tuple[str, str, str]:
    """The log, the channel and the chat."""
    stem = key(room, "")
    return stem + "log", stem + "hints", stem + "chat"


def _ignore_result(future: asyncio.Future[Any]) -> None:
    future.exception()
