"""One connection to Redis, used for whole pipelines with a time limit."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, cast

import hiredis
from redis.asyncio import Connection
from redis.exceptions import RedisError, ResponseError

from hopstar_server.store.redis.url import Address, RedisUrl

Command = tuple[str | bytes | int, ...]

TIMEOUT_SECONDS = 1.2
"""Two attempts fit in the 3 s within which a request is answered."""

HELLO: Command = ("HELLO", 2)
"""It gives the server's version, mode and role. Unlike INFO, it is open to every user."""

FAILURES = (RedisError, OSError, TimeoutError)

# Its stub takes a command for a tuple of one.
_pack_one = cast(Callable[[Command], bytes], hiredis.pack_command)


def pack(commands: Sequence[Command]) -> bytes:
    return b"".join(map(_pack_one, commands))


class Link:
    """`on_connect` is sent first on each new connection."""

    def __init__(self, connection: Connection, on_connect: Sequence[Command] = ()) -> None:
        self._connection = connection
        self._on_connect = on_connect

    @property
    def is_connected(self) -> bool:
        return bool(self._connection.is_connected)

    async def exchange(self, commands: Sequence[Command]) -> list[Any]:
        """A reply for each command, with Redis's errors as values. Raises one of `FAILURES`."""
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                if not self._connection.is_connected:
                    await self._connection.connect()  # type: ignore[no-untyped-call]
                    require_success(await self._round_trip(self._on_connect))
                return await self._round_trip(commands)
        except BaseException:
            # A reply may be left unread, and would pass for that of the next command.
            await self.close()
            raise

    async def close(self) -> None:
        await self._connection.disconnect(nowait=True)

    async def _round_trip(self, commands: Sequence[Command]) -> list[Any]:
        await self._connection.send_packed_command(pack(commands), check_health=False)
        replies = []
        for _ in commands:
            try:
                replies.append(await self._connection.read_response())
            except ResponseError as error:
                replies.append(error)
        return replies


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
