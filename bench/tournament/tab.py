"""A socket that asks what a player's browser asks, and spends little on what it is told."""

import asyncio
import itertools
import time
from typing import Any, Self

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from hopstar_protocol.errors import Refusal
from hopstar_protocol.values import Access

_RETRY_SECONDS = 1


class _Message(msgspec.Struct):
    """The rest of a message is skipped, as each of the real pages has a processor of its own."""

    type: str
    id: str | None = None
    access: Access | None = None
    code: str = ""
    message: str = ""


_decode = msgspec.json.Decoder(_Message).decode


class Tab:
    """`calls` has each table that it is called to and when, and `starts` when each game began."""

    def __init__(self, socket: ClientConnection) -> None:
        self.calls = asyncio.Queue[tuple[str, float]]()
        self.starts = asyncio.Queue[float]()
        self.ends = asyncio.Queue[None]()
        self.bytes_read = 0
        self._socket = socket
        self._called_to: set[str] = set()
        self._ids = map(str, itertools.count())
        self._replies: dict[str | None, asyncio.Future[bytes]] = {}

    @classmethod
    async def open(cls, url: str) -> Self:
        json = [Subprotocol("hopstar.v1.json")]
        return cls(await connect(url, subprotocols=json, proxy=None, ping_interval=None))

    async def ask(self, type: str, **fields: Any) -> bytes:
        """The `ok`, still encoded. It asks again while the server is too busy, as a page does."""
        id = next(self._ids)
        request = msgspec.json.encode({"type": type, "id": id, **fields})
        while True:
            reply = self._replies[id] = asyncio.Future[bytes]()
            await self._socket.send(request, text=True)
            try:
                return await reply
            except Refusal as refusal:
                if refusal.code != "unavailable":
                    raise
            await asyncio.sleep(_RETRY_SECONDS)

    async def listen(self) -> None:
        """Until it is cancelled. A lost socket is an error."""
        try:
            while True:
                data = await self._socket.recv(decode=False)
                self.bytes_read += len(data)
                self._hear(_decode(data), data)
        finally:
            self._socket.transport.abort()

    def _hear(self, message: _Message, data: bytes) -> None:
        match message.type:
            case "ok":
                self._replies.pop(message.id).set_result(data)
            case "error":
                self._replies.pop(message.id).set_exception(Refusal(message.code, message.message))
            case "started":
                self.starts.put_nowait(time.time())
            case "ended":
                self.ends.put_nowait(None)
            case "access" if message.access:
                for entered in message.access.tournaments:
                    if entered.room and entered.room not in self._called_to:
                        self._called_to.add(entered.room)
                        self.calls.put_nowait((entered.room, time.time()))
