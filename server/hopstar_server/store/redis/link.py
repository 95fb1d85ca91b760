"""One connection to Redis, used for whole pipelines with a time limit."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, cast

import hiredis
from redis._parsers import BaseParser
from redis.asyncio import Connection
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import InvalidResponse, RedisError, ResponseError

from hopstar_server.store.redis.url import Address, RedisUrl

Command = tuple[str | bytes | int, ...]

TIMEOUT_SECONDS = 1.2
"""Two attempts fit in the 3 s within which a request is answered."""

HELLO: Command = ("HELLO", 2)
"""It gives the server's version, mode and role. Unlike INFO, it is open to every user."""

FAILURES = (RedisError, OSError, TimeoutError)

_MORE = object()
_CLOSED = "Redis has closed the connection"

# Its stub takes a command for a tuple of one.
_pack_one = cast(Callable[[Command], bytes], hiredis.pack_command)


def pack(commands: Sequence[Command]) -> bytes:
    return b"".join(map(_pack_one, commands))


class Link:
    """`on_connect` is sent first on each new connection."""

    def __init__(self, connection: Connection, on_connect: Sequence[Command] = ()) -> None:
        self._connection = connection
        self._on_connect = on_connect
        self._replies: _Replies | None = None

    @property
    def is_connected(self) -> bool:
        return self._replies is not None

    async def exchange(self, commands: Sequence[Command]) -> list[Any]:
        """A reply for each command, with Redis's errors as values. Raises one of `FAILURES`."""
        try:
            if self._replies:
                return await self._replies.ask(commands)
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self._connection.connect()  # type: ignore[no-untyped-call]
                assert self._connection._writer
                self._replies = replies = _Replies(self._connection._writer.transport)
                require_success(await replies.ask(self._on_connect))
                return await replies.ask(commands)
        except BaseException:
            # A reply may be left unread, and would pass for that of the next command.
            await self.close()
            raise

    async def close(self) -> None:
        self._replies = None
        await self._connection.disconnect(nowait=True)


class _Replies(asyncio.Protocol):
    """It takes over a connection that redis-py has opened, and reads a whole pipeline at once."""

    def __init__(self, transport: asyncio.WriteTransport) -> None:
        self._transport = transport
        self._loop = asyncio.get_running_loop()
        self._reader = hiredis.Reader(InvalidResponse, BaseParser.parse_error, notEnoughData=_MORE)
        self._read: list[Any] = []
        self._wanted = 0
        self._answer: asyncio.Future[list[Any]] | None = None
        self._timer: asyncio.TimerHandle | None = None
        transport.set_protocol(self)

    def ask(self, commands: Sequence[Command]) -> asyncio.Future[list[Any]]:
        if self._transport.is_closing():
            raise ConnectionResetError(_CLOSED)
        self._transport.write(pack(commands))
        self._read, self._wanted = [], len(commands)
        answer = self._answer = self._loop.create_future()
        if commands:
            self._timer = self._loop.call_later(TIMEOUT_SECONDS, self._finish, TimeoutError)
        else:
            self._finish()
        return answer

    def data_received(self, data: bytes) -> None:
        reader, read = self._reader, self._read
        reader.feed(data)
        try:
            while (reply := reader.gets()) is not _MORE:
                # Such as a Redis that is still loading its data.
                if isinstance(reply, RedisConnectionError):
                    self._finish(reply)
                read.append(reply)
        except InvalidResponse as error:
            self._finish(error)
        if len(read) >= self._wanted:
            self._finish()

    def connection_lost(self, error: Exception | None) -> None:
        self._finish(ConnectionResetError(str(error or _CLOSED)))

    def _finish(self, error: Exception | type[Exception] | None = None) -> None:
        answer, self._answer = self._answer, None
        if self._timer:
            self._timer.cancel()
        if answer is None or answer.done():
            return
        if error:
            answer.set_exception(error)
        else:
            answer.set_result(self._read)


async def ask_once(
    url: RedisUrl, address: Address, commands: Sequence[Command], sentinel: bool = False
) -> list[Any]:
    """The replies, on a connection of their own. Raises one of `FAILURES`."""
    link = Link(url.connection(address, sentinel))
    try:
        return require_success(await link.exchange(commands))
    finally:
        await link.close()


def is_primary(hello: list[Any]) -> bool:
    return bool(hello[hello.index(b"role") + 1] == b"master")


def require_success(replies: list[Any]) -> list[Any]:
    for reply in replies:
        if isinstance(reply, ResponseError):
            raise reply
    return replies
