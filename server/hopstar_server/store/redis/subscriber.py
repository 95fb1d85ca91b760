"""A shard's one pub/sub connection, kept subscribed to the rooms that are watched here."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import structlog
from redis.asyncio import Connection

from hopstar_server.store.contract import Listener
from hopstar_server.store.health import PROBE_SECONDS
from hopstar_server.store.redis import publications
from hopstar_server.store.redis.link import FAILURES, TIMEOUT_SECONDS, Command, pack

log = structlog.get_logger()

_PING_SECONDS = 0.5


class Subscriber:
    """`marker` is a channel that only it subscribes to, which shows what server it is on."""

    def __init__(self, connect: Callable[[], Connection], node: bytes, marker: str | None) -> None:
        self.marker = marker
        self.listeners: dict[str, Listener] = {}
        self.confirmed: set[str] = set()
        """The channels whose subscription Redis has confirmed."""
        self._connect = connect
        self._node = node
        self._unsent: asyncio.Queue[Command] | None = None
        self._reconnecting = asyncio.Lock()
        self._task = asyncio.create_task(self._stay_connected())

    def add(self, channel: str, listener: Listener) -> None:
        self.listeners[channel] = listener
        self._send(("SSUBSCRIBE", channel))

    def remove(self, channel: str) -> None:
        self.confirmed.discard(channel)
        if self.listeners.pop(channel, None) is not None:
            self._send(("SUNSUBSCRIBE", channel))

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])

    async def reconnect(self) -> None:
        async with self._reconnecting:
            await self.close()
            self._task = asyncio.create_task(self._stay_connected())

    def _send(self, command: Command) -> None:
        if self._unsent:
            self._unsent.put_nowait(command)

    async def _stay_connected(self) -> None:
        while True:
            connection = self._connect()
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS) as silence:
                    await connection.connect()  # type: ignore[no-untyped-call]
                    await self._listen(connection, silence)
            except* FAILURES:
                pass
            except* Exception:
                log.exception("subscriber failed")
            finally:
                self._unsent = None
                self.confirmed.clear()
                with suppress(*FAILURES):
                    await connection.disconnect(nowait=True)
            await asyncio.sleep(PROBE_SECONDS)

    async def _listen(self, connection: Connection, silence: asyncio.Timeout) -> None:
        """Each reply postpones the `silence` timeout, so a half-open connection is dropped."""
        self._unsent = unsent = asyncio.Queue[Command]()
        if self.marker:
            unsent.put_nowait(("SSUBSCRIBE", self.marker))
        for channel in self.listeners:
            unsent.put_nowait(("SSUBSCRIBE", channel))
        loop = asyncio.get_running_loop()
        heard_at = 0.0
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(_write(connection, unsent))
            tasks.create_task(_ping(unsent))
            while True:
                reply = await connection.read_response()
                if (now := loop.time()) > heard_at + _PING_SECONDS / 2 and not silence.expired():
                    heard_at = now
                    silence.reschedule(now + 2 * _PING_SECONDS + TIMEOUT_SECONDS)
                if isinstance(reply, list):
                    self._receive(*reply)

    def _receive(self, kind: bytes, name: bytes, content: Any = None) -> None:
        channel = name.decode()
        if channel == self.marker:
            self.confirmed.add(channel)
        listener = self.listeners.get(channel)
        if listener is None:
            return
        if kind == b"smessage":
            if not content.startswith(self._node):
                publications.deliver(content, listener)
        elif kind == b"ssubscribe":
            self.confirmed.add(channel)
            listener.on_subscribed()
        elif kind == b"sunsubscribe":
            # Either the slot has left this shard, or this confirms an earlier `remove`.
            self.confirmed.discard(channel)
            self._send(("SSUBSCRIBE", channel))


async def _write(connection: Connection, unsent: asyncio.Queue[Command]) -> None:
    while True:
        commands = [await unsent.get()]
        commands.extend(unsent.get_nowait() for _ in range(unsent.qsize()))
        if not connection.is_connected:
            raise ConnectionResetError("the subscriber's connection has closed")
        await connection.send_packed_command(pack(commands), check_health=False)


async def _ping(unsent: asyncio.Queue[Command]) -> None:
    while True:
        unsent.put_nowait(("PING",))
        await asyncio.sleep(_PING_SECONDS)
