"""A raw connection that speaks plain dicts and never retries, for tests of the protocol itself.

It shares no code with the server: the encodings are those of `msgpack` and `json`.
"""

import asyncio
import contextlib
import json
import uuid
from collections.abc import Callable
from typing import Any, Literal, Self

import msgpack  # type: ignore[import-untyped]
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed
from websockets.typing import Subprotocol

from tests.support.waiting import PATIENCE

Message = dict[str, Any]
Encoding = Literal["msgpack", "json"]


class Wire:
    """`received` has every message in order. `player` and `token` are set by `hello`."""

    player: str
    token: str

    def __init__(self, socket: ClientConnection, encoding: Encoding) -> None:
        self.socket = socket
        self.encoding = encoding
        self.received: list[Message] = []
        self._taken: set[int] = set()
        self._news = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, ws_url: str, encoding: Encoding = "msgpack", **options: Any) -> Self:
        """Connect, and say nothing yet. `options` go to `websockets`."""
        settings: dict[str, Any] = {
            "subprotocols": [Subprotocol(f"hopstar.v1.{encoding}")],
            "proxy": None,
            "ping_interval": None,
            "max_size": None,
        }
        return cls(await connect(ws_url, **settings | options), encoding)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def hello(self, **fields: Any) -> Message:
        reply = await self.ok("hello", **fields)
        self.player, self.token = reply["player"], reply["token"]
        return reply

    async def send(self, type: str, **fields: Any) -> Any:
        """Send a request, with a new `id` unless one is given, and return the id."""
        message = {"type": type, "id": uuid.uuid4().hex, **fields}
        encode = json.dumps if self.encoding == "json" else msgpack.packb
        await self.socket.send(encode(message))
        return message["id"]

    async def reply(self, id: str | None) -> Message:
        """The next `ok` or `error` for that id."""
        return await self._take(
            lambda message: message["type"] in ("ok", "error") and message.get("id") == id,
            f"reply to {id}",
        )

    async def ask(self, type: str, **fields: Any) -> Message:
        """Send a request and return its reply, `ok` or `error`."""
        return await self.reply(await self.send(type, **fields))

    async def ok(self, type: str, **fields: Any) -> Message:
        """`ask`, for a request that must succeed."""
        reply = await self.ask(type, **fields)
        assert reply["type"] == "ok", reply
        return reply

    async def until(self, type: str, **match: Any) -> Message:
        """The earliest such message that no call has returned yet, waiting for it if need be."""
        wanted = {"type": type, **match}
        return await self._take(
            lambda message: all(message.get(name) == value for name, value in wanted.items()),
            str(wanted),
        )

    def all(self, type: str) -> list[Message]:
        """The messages of this type so far."""
        return [message for message in self.received if message["type"] == type]

    def forget(self) -> None:
        """Drop the messages so far, as each wait looks through them all."""
        self.received.clear()
        self._taken.clear()

    async def closed(self) -> int | None:
        """Wait until the server closes the connection, and return its close code."""
        await asyncio.wait_for(asyncio.shield(self._reader), PATIENCE)
        return self.socket.close_code

    async def close(self) -> None:
        """Drop the connection with no closing handshake, which a frozen server would hold up."""
        self.socket.transport.abort()
        await self._reader

    async def _read(self) -> None:
        decode = json.loads if self.encoding == "json" else msgpack.unpackb
        try:
            with contextlib.suppress(ConnectionClosed):
                async for data in self.socket:
                    assert isinstance(data, str) == (self.encoding == "json"), "wrong frame type"
                    self.received.append(decode(data))
                    self._news.set()
        finally:
            self._news.set()

    async def _take(self, wanted: Callable[[Message], bool], what: str) -> Message:
        index = 0
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while True:
                    if index < len(self.received):
                        if index not in self._taken and wanted(self.received[index]):
                            self._taken.add(index)
                            return self.received[index]
                        index += 1
                    elif self._reader.done():
                        self._reader.result()
                        code = self.socket.close_code
                        raise ConnectionError(f"Closed with {code} before any {what}.")
                    else:
                        self._news.clear()
                        await self._news.wait()
        raise TimeoutError(f"No {what} came. The last messages were {self.received[-5:]}")
