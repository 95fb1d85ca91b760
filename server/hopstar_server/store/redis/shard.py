"""One primary: its commands, batched on a single connection, its subscriber and its health."""

import asyncio
import re
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec import Struct
from redis.exceptions import AskError, NoScriptError, RedisError

from hopstar_server.store.batching import Batcher
from hopstar_server.store.contract import Unavailable
from hopstar_server.store.health import PROBE_SECONDS, Health, monotonic_ms
from hopstar_server.store.redis import scripts
from hopstar_server.store.redis.clock import RedisClock
from hopstar_server.store.redis.link import (
    FAILURES,
    HELLO,
    Command,
    Link,
    is_primary,
    require_success,
)
from hopstar_server.store.redis.subscriber import Subscriber
from hopstar_server.store.redis.url import Address, RedisUrl

_REPLICA_WAIT_MS = 1000
REPAIR_MS = 1500
"""How long a shard stays down after a restart or a failover, while nodes repair their logs.

Another node may need a whole timeout and a probe to notice the new server.
"""
_REPLICATION_ID = re.compile(rb"master_replid:(\w+)")
# Keys: any on the shard. It gives Redis's time, and fails whenever a write would.
_PROBE_SCRIPT = scripts.script(scripts.NOW + "return now")
# What a former primary answers. The same address may by now lead to the new one.
_NO_LONGER_PRIMARY = ("READONLY", "MASTERDOWN", "NOREPLICAS")


class Operation(Struct, frozen=True, gc=False):
    command: Command
    replicated: bool = False
    """Whether its result must wait for the replicas, as it writes or shows a room's log."""
    repair: bool = False
    """Whether it is sent even while the shard counts as down."""


_PROBE = Operation((), replicated=True, repair=True)


class Shard:
    """`own_keys` are keys that this shard serves, for commands that belong to no room.

    There are two, so that one is usable while the other's slot is moving.
    """

    def __init__(
        self,
        url: RedisUrl,
        address: Address,
        health: Health,
        node: bytes,
        replicas: int,
        clock: RedisClock,
        keeps_time: Callable[["Shard"], bool],
        on_restart: Callable[[], None],
    ) -> None:
        self.address = address
        self.own_keys = deque[str]()
        self.health = health
        # A cluster announces its failovers, and could move the marker's slot away.
        marker = None if url.mode == "cluster" else scripts.key(node.hex(), "node")
        self.subscriber = Subscriber(lambda: url.connection(self.address), node, marker)
        self._url = url
        self._replicas = replicas
        self._clock = clock
        self._keeps_time = keeps_time
        self._on_restart = on_restart
        self._replication_id: bytes | None = None
        # A node that has had to wait for Redis has seen it restart, like the others.
        self._owes_repair_time = health.failure is not None
        self._repairing_until = 0
        self._linked_to: Address | None = address
        self._link = self._new_link()
        self._batcher = Batcher(self._run)
        self._prober = asyncio.create_task(self._keep_probing())

    def submit(self, operation: Operation) -> asyncio.Future[Any]:
        if not (self.health.up or operation.repair):
            raise Unavailable
        return self._batcher.submit(operation)

    async def move_to(self, address: Address) -> None:
        """Follow a failover."""
        self.address = address
        await self.subscriber.reconnect()

    async def close(self) -> None:
        self._prober.cancel()
        await self.subscriber.close()
        await self._batcher.finish()
        await self._link.close()

    def _new_link(self) -> Link:
        load: list[Command] = [("SCRIPT", "LOAD", script.source) for script in scripts.ALL]
        # A replica refuses the probe. It would answer reads, though perhaps with rooms missing.
        probe = ("EVALSHA", _PROBE_SCRIPT.sha, 0)
        return Link(self._url.connection(self.address), on_connect=[*load, probe])

    async def _keep_probing(self) -> None:
        while True:
            asked_at = monotonic_ms()
            try:
                now = await self._batcher.submit(_PROBE)
            except RedisError as error:
                self._go_down(error)
            except Unavailable:
                pass
            else:
                if self._keeps_time(self):
                    self._clock.set(now, asked_at)
                if self._owes_repair_time:
                    self._owes_repair_time = False
                    self._repairing_until = monotonic_ms() + REPAIR_MS
                if monotonic_ms() >= self._repairing_until:
                    self.health.answered(self._clock.now())
                await self._bring_subscriber_along()
            await asyncio.sleep(PROBE_SECONDS)

    async def _bring_subscriber_along(self) -> None:
        """A subscriber left on a former primary gets no error there. It only hears nothing."""
        marker = self.subscriber.marker
        if marker and marker in self.subscriber.confirmed:
            with suppress(RedisError, Unavailable):
                count = Operation(("PUBSUB", "SHARDNUMSUB", marker), repair=True)
                _, subscribers = await self.submit(count)
                if not subscribers:
                    await self.subscriber.reconnect()

    async def _run(self, batch: list[Operation]) -> list[Any]:
        """Every command is safe to repeat, so a batch whose replies were lost goes once more."""
        if self.health.up:
            is_linked = self._linked_to is self.address and self._link.is_connected
            try:
                return await (self._exchange(batch) if is_linked else self._attempt(batch))
            except FAILURES:
                pass
        try:
            return await self._attempt(batch)
        except FAILURES as error:
            self._go_down(error)
            raise Unavailable from None

    def _go_down(self, cause: Exception) -> None:
        self.health.failed(cause)
        # Connect afresh: the address may lead elsewhere by now, or its name resolve differently.
        self._linked_to = None

    async def _attempt(self, batch: list[Operation]) -> list[Any]:
        if self.health.up or any(operation.repair for operation in batch):
            await self._connect()
        if self.health.up:
            return await self._exchange(batch)
        allowed = [operation for operation in batch if operation.repair]
        replies = iter(await self._exchange(allowed) if allowed else ())
        return [next(replies) if operation.repair else Unavailable() for operation in batch]

    async def _connect(self) -> None:
        """Connect if need be, and go down for repairs if this is not the server of before."""
        if self._linked_to != self.address:
            await self._link.close()
            self._linked_to = self.address
            self._link = self._new_link()
        if self._link.is_connected:
            return
        (info,) = await self._link.exchange([("INFO", "replication")])
        # Redis makes a new id when it starts and when it is promoted. For a user who may not ask,
        # every new connection must count as a restart.
        found = _REPLICATION_ID.search(info) if isinstance(info, bytes) else None
        before, self._replication_id = self._replication_id, found[1] if found else b""
        if before is not None and not (found and found[1] == before):
            self.health.failed("it has restarted or failed over, and logs are being checked")
            self._owes_repair_time = True
            self._on_restart()

    async def _exchange(self, batch: list[Operation]) -> list[Any]:
        own_key = self.own_keys[0]
        probe = ("EVALSHA", _PROBE_SCRIPT.sha, 1, own_key)
        commands = [operation.command or probe for operation in batch]
        probing = probe in commands
        if probing:
            # A replica that is set to take writes passes the probe, and then loses them.
            commands.append(HELLO)
        wait = self._replicas and any(operation.replicated for operation in batch)
        if wait:
            # WAIT waits for this connection's last write. With a write of its own first, it also
            # waits for whatever the batch has read, whichever node wrote that.
            commands.append(("SET", own_key, 1, "PX", 60_000))
            commands.append(("WAIT", self._replicas, _REPLICA_WAIT_MS))
        replies = await self._link.exchange(commands)
        for command, reply in zip(commands, replies, strict=True):
            if type(reply) is int or not isinstance(reply, RedisError):
                continue
            if isinstance(reply, AskError) and own_key in command:
                self.own_keys.rotate()
                raise reply
            if isinstance(reply, NoScriptError) or reply.status_code in _NO_LONGER_PRIMARY:
                await self._link.close()
                raise reply
        own_replies = require_success(replies[len(batch) :])
        if probing and not is_primary(own_replies[0]):
            raise RedisError("it is a replica")
        if wait and (reached := own_replies[-1]) < self._replicas:
            raise RedisError(f"{reached} of {self._replicas} replicas answered")
        return replies[: len(batch)]
