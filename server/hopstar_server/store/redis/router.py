"""Which shard serves a room, kept true through failovers and resharding."""

import asyncio
import itertools
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any

import structlog
from redis.crc import key_slot
from redis.exceptions import AskError, RedisError, TryAgainError

from hopstar_server.store.contract import Unavailable, Unreadable
from hopstar_server.store.health import PROBE_SECONDS, Health, monotonic_ms
from hopstar_server.store.redis import scripts
from hopstar_server.store.redis.clock import RedisClock
from hopstar_server.store.redis.discovery import Discovery, Span
from hopstar_server.store.redis.inspection import warn_of_losses
from hopstar_server.store.redis.link import FAILURES, Command
from hopstar_server.store.redis.shard import Operation, Shard
from hopstar_server.store.redis.url import Address, RedisUrl

log = structlog.get_logger()

_REDIRECTIONS = 5
_TICK_SECONDS = 0.01
_TICKS_BEFORE_WARNING = 150
_SCAN_KEYS = 1000


class Router:
    def __init__(self, url: RedisUrl, node: bytes, replicas: int) -> None:
        self.clock = RedisClock()
        self.shards: list[Shard] = []
        self.on_restart: Callable[[], None] = lambda: None
        self._url = url
        self._node = node
        self._replicas = replicas
        self._discovery = Discovery(url)
        self._spans: list[Span] = []
        self._by_slot: list[Shard] = []
        self._follower: asyncio.Task[None] | None = None

    @property
    def ready(self) -> bool:
        return bool(self.shards) and all(shard.health.up for shard in self.shards)

    async def open(self) -> None:
        began, said = monotonic_ms(), set[str]()
        while not self.shards:
            try:
                await self._discovery.check_set_up()
                spans = await self._discovery.spans()
                await warn_of_losses(self._url, dict.fromkeys(span.primary for span in spans))
                # Players could not move while this node waited, so their clocks are owed the time.
                await self._arrange(spans, down_since=began if said else None)
            except FAILURES as error:
                if (cause := str(error) or "it does not answer") not in said:
                    said.add(cause)
                    log.warning("waiting for Redis", address=str(self._url), cause=cause)
                await asyncio.sleep(PROBE_SECONDS)
        if self._url.mode != "standalone":
            self._follower = asyncio.create_task(self._follow())
        for tick in itertools.count(1):
            if self.ready:
                break
            if tick == _TICKS_BEFORE_WARNING:
                causes = [shard.health.failure for shard in self.shards if not shard.health.up]
                log.warning("waiting for Redis", address=str(self._url), cause=causes[0])
            await asyncio.sleep(_TICK_SECONDS)

    async def close(self) -> None:
        if self._follower:
            self._follower.cancel()
            await asyncio.wait([self._follower])
        await self._discovery.close()
        await asyncio.gather(*(shard.close() for shard in self.shards))

    def shard_of(self, tag: str) -> Shard:
        if len(self.shards) == 1:
            return self.shards[0]
        if not self.shards:
            raise Unavailable
        return self._by_slot[key_slot(tag.encode())]

    def evaluate(
        self,
        tag: str,
        script: scripts.Script,
        keys: Sequence[str],
        arguments: Sequence[str | bytes | int],
        replicated: bool = False,
        repair: bool = False,
    ) -> Awaitable[Any]:
        command = ("EVALSHA", script.sha, len(keys), *keys, *arguments)
        return self.run(tag, Operation(command, replicated, repair))

    async def run(self, tag: str, operation: Operation) -> Any:
        for _ in range(_REDIRECTIONS):
            shard = self.shard_of(tag)
            try:
                return await shard.submit(operation)
            except (AskError, TryAgainError):
                # The slot has moved or is moving, and `_follow` is about to see it.
                await asyncio.sleep(PROBE_SECONDS)
            except RedisError as error:
                if "WRONGTYPE" in str(error):
                    raise Unreadable.damaged() from None
                shard.health.failed(error)
                break
        raise Unavailable

    def send(self, tag: str, command: Command) -> None:
        """Send a command that may be lost, and do not wait for its reply."""
        with suppress(Unavailable):
            self.shard_of(tag).submit(Operation(command)).add_done_callback(_ignore_result)

    async def tags(self, part: str) -> AsyncIterator[list[str]]:
        """The tag of each key that `scripts.key(tag, part)` names, in batches, some empty."""
        spans, (before, after) = self._spans, scripts.key("*", part).split("*")
        for shard in self.shards:
            outages, cursor = shard.health.outages, None
            while cursor != b"0":
                scan = ("SCAN", cursor or 0, "MATCH", f"{before}*{after}", "COUNT", _SCAN_KEYS)
                try:
                    cursor, keys = await shard.submit(Operation(scan))
                except RedisError:
                    raise Unavailable from None
                # A cursor means nothing to another server, and keys that move can be missed.
                if self._spans is not spans or shard.health.outages != outages:
                    raise Unavailable
                yield [key.decode(errors="replace")[len(before) : -len(after)] for key in keys]

    async def _follow(self) -> None:
        while True:
            await asyncio.sleep(PROBE_SECONDS)
            with suppress(*FAILURES):
                spans = await self._discovery.spans()
                if spans != self._spans:
                    await self._arrange(spans)
                    log.info("Redis has moved", primaries=[str(s.address) for s in self.shards])
                elif not self.ready:
                    # This seed may be the one that is cut off.
                    await self._discovery.try_another_seed()

    async def _arrange(self, spans: list[Span], down_since: int | None = None) -> None:
        """A new primary takes over the shard that had its slots, and so its record of outages."""
        primaries = {span.primary for span in spans}
        kept = {shard.address: shard for shard in self.shards if shard.address in primaries}
        spare = [shard for shard in self.shards if shard.address not in primaries]
        for span in spans:
            if span.primary not in kept and spare and self._by_slot[span.slots.start] in spare:
                kept[span.primary] = shard = self._by_slot[span.slots.start]
                spare.remove(shard)
                await shard.move_to(span.primary)
        for primary in primaries:
            if primary not in kept:
                kept[primary] = Shard(
                    self._url,
                    primary,
                    Health(down_since),
                    self._node,
                    self._replicas,
                    self.clock,
                    self._keeps_time,
                    self.on_restart,
                )
            kept[primary].own_keys = _keys_served_by(primary, spans)
        former, self.shards, self._spans = self.shards, list(kept.values()), spans
        self._by_slot = [kept[span.primary] for span in spans for _ in span.slots]
        for shard in former:
            self._move_subscriptions(shard)
        for shard in spare:
            await shard.close()

    def _move_subscriptions(self, shard: Shard) -> None:
        for channel, listener in list(shard.subscriber.listeners.items()):
            home = self._by_slot[key_slot(channel.encode())]
            if home is not shard:
                shard.subscriber.remove(channel)
                home.subscriber.add(channel, listener)

    def _keeps_time(self, shard: Shard) -> bool:
        """Every node reads the same shard's clock, so that they agree."""
        return not self.clock.is_set or shard is self.shard_of(scripts.LOBBY)


def _ignore_result(future: asyncio.Future[Any]) -> None:
    future.exception()


def _keys_served_by(primary: Address, spans: list[Span]) -> deque[str]:
    served = [span.slots for span in spans if span.primary == primary]
    tags = map(str, itertools.count())
    fitting = (tag for tag in tags if any(key_slot(tag.encode()) in slots for slots in served))
    return deque(scripts.key(tag, "barrier") for tag in itertools.islice(fitting, 2))
