"""One WebSocket: it pairs replies with requests, and drops itself when the server goes silent."""

import asyncio
import contextlib
from collections.abc import Callable
from ssl import SSLContext
from typing import Self

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed
from websockets.typing import Subprotocol

from hopstar_client.addresses import is_local, socket_url
from hopstar_client.decoding import Codec, Unknown
from hopstar_protocol.errors import Error
from hopstar_protocol.events import AnyEvent
from hopstar_protocol.messages import AnyNotice
from hopstar_protocol.replies import Ok

Push = AnyEvent | AnyNotice | Unknown
Outcome = bytes | Error | None
"""An `ok` still encoded, an error, or None if the socket was lost first."""

_LARGEST_MESSAGE = 32 * 2**20  # The export of the longest game is a few MiB.


class Channel:
    def __init__(self, socket: ClientConnection, codec: Codec, heartbeat: float) -> None:
        self._socket = socket
        self._codec = codec
        self._heartbeat = heartbeat
        self._loop = asyncio.get_running_loop()
        self._unanswered: dict[str | None, asyncio.Future[Outcome]] = {}
        self._heard_at = self._loop.time()
        self._watchman: asyncio.TimerHandle | asyncio.Task[None] | None = None

    @classmethod
    async def open(
        cls,
        server: str,
        codec: Codec,
        heartbeat: float,
        ssl: SSLContext | None,
        room: str | None = None,
    ) -> Self:
        socket = await connect(
            socket_url(server) + (f"?room={room}" if room else ""),
            subprotocols=[Subprotocol(codec.encoding.subprotocol)],
            ssl=(ssl or True) if server.startswith("https:") else None,
            proxy=None if is_local(server) else True,
            compression=None,
            open_timeout=None,
            ping_interval=None,
            close_timeout=1,
            max_size=_LARGEST_MESSAGE,
        )
        return cls(socket, codec, heartbeat)

    async def greet(self, hello: bytes) -> bytes | Error:
        """The first exchange, made before `listen`."""
        await self._send(hello)
        while True:
            data = await self._socket.recv(decode=False)
            reply = self._codec.decode(data)
            if isinstance(reply, Ok | Error):
                return reply if isinstance(reply, Error) else data

    async def exchange(self, request_id: str, request: bytes) -> Outcome:
        outcome: asyncio.Future[Outcome] = self._loop.create_future()
        self._unanswered[request_id] = outcome
        try:
            # If it has closed, `listen` is about to end and settle every request in order.
            with contextlib.suppress(ConnectionClosed):
                await self._send(request)
            return await outcome
        finally:
            self._unanswered.pop(request_id, None)

    async def listen(self, deliver: Callable[[Push], None]) -> None:
        """Pass on everything but replies, until the socket is lost."""
        self._heard_at = self._loop.time()
        self._check_silence()
        with contextlib.suppress(ConnectionClosed):
            while True:
                data = await self._socket.recv(decode=False)
                self._heard_at = self._loop.time()
                message = self._codec.decode(data)
                if isinstance(message, Ok):
                    self._settle(message.id, data)
                elif isinstance(message, Error):
                    # Replies come in order, so one with no id is for the oldest request.
                    self._settle(message.id or next(iter(self._unanswered), None), message)
                else:
                    deliver(message)

    async def say_goodbye(self) -> None:
        await self._socket.close()

    def drop(self) -> None:
        self._socket.transport.abort()
        if self._watchman:
            self._watchman.cancel()
        for request_id in list(self._unanswered):
            self._settle(request_id, None)

    async def _send(self, data: bytes) -> None:
        await self._socket.send(data, text=not self._codec.encoding.binary)

    def _settle(self, request_id: str | None, outcome: Outcome) -> None:
        waiting = self._unanswered.pop(request_id, None)
        if waiting and not waiting.done():
            waiting.set_result(outcome)

    def _check_silence(self) -> None:
        wait = self._heard_at + self._heartbeat - self._loop.time()
        if wait > 0.01:
            self._watchman = self._loop.call_later(wait, self._check_silence)
        else:
            self._watchman = self._loop.create_task(self._probe())

    async def _probe(self) -> None:
        # A WebSocket ping, because a `ping` request would queue behind one that waits for the
        # store, and a node whose store is down is still worth staying with.
        last_heard = self._heard_at
        try:
            async with asyncio.timeout(self._heartbeat):
                await (await self._socket.ping())
        except (TimeoutError, ConnectionClosed):
            if self._heard_at == last_heard:
                self._socket.transport.abort()
                return
        self._heard_at = self._loop.time()
        self._check_silence()
