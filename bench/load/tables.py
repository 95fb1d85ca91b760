"""Tables of three sockets that play scripted games."""

import asyncio
import itertools
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from typing import TypeVar

from bench.load import games
from hopstar_client.client import Client
from hopstar_client.room import Room
from hopstar_protocol.values import Pace

Item = TypeVar("Item")
Result = TypeVar("Result")

_AT_ONCE = 50
_DIFFERENT_GAMES = 8
# The default would have thousands of idle sockets ping every two seconds.
_HEARTBEAT_SECONDS = 60


def client_of(url: str) -> Client:
    return Client(url, heartbeat=_HEARTBEAT_SECONDS)


async def for_each(
    items: Iterable[Item], work: Callable[[Item], Awaitable[Result]]
) -> list[Result]:
    """A few at a time, so that setting up is no flood."""
    room_for = asyncio.Semaphore(_AT_ONCE)

    async def in_turn(item: Item) -> Result:
        async with room_for:
            return await work(item)

    return await asyncio.gather(*map(in_turn, items))


async def wait_for_a_cpu(url: str, level: str) -> None:
    """Keep the workers' start out of the figures."""
    async with client_of(url) as host:
        room = await host.create(games.GAME, [f"cpu:{level}", "me"], cpu_pace_ms=0)
        await room.wait_for(lambda: room.my_turn)


class Table:
    """Its seats take the nodes of `urls` in turn."""

    def __init__(self, urls: Sequence[str], script: games.Script, pace: Pace = "live") -> None:
        self.rooms: list[Room] = []
        self._script = script
        self._pace = pace
        self._clients = list(map(client_of, itertools.islice(itertools.cycle(urls), games.PLAYERS)))

    @property
    def ply(self) -> int:
        return self.rooms[0].state.ply

    @property
    def length(self) -> int:
        return len(self._script)

    async def open(self) -> None:
        for client in self._clients:
            await client.connect()
        await self._new_game()

    async def close(self) -> None:
        for client in self._clients:
            await client.close()

    async def move(self) -> float:
        """The seconds until the mover has an `ok` and every player has the move."""
        if self.ply == len(self._script):
            await self._new_game()
        ply = self.ply
        seat, move = self._script[ply]
        began = time.monotonic()
        await self.rooms[seat].move(move)
        for room in self.rooms:
            await _reach(room, ply + 1)
        return time.monotonic() - began

    async def _new_game(self) -> None:
        for room in self.rooms:
            await room.unwatch()
        host, *guests = self._clients
        first = await host.create(games.GAME, ["me", *["open"] * len(guests)], pace=self._pace)
        self.rooms = [first, *[await guest.join(first.code) for guest in guests]]


async def _reach(room: Room, ply: int) -> None:
    await room.wait_for(lambda: room.state.ply >= ply)


@asynccontextmanager
async def seated(
    count: int, urls: Sequence[str], seed: int, script: games.Script | None = None
) -> AsyncIterator[list[Table]]:
    tables = [
        Table(urls, script or games.ordinary(seed + number % _DIFFERENT_GAMES))
        for number in range(count)
    ]
    try:
        await for_each(tables, Table.open)
        yield tables
    finally:
        await for_each(tables, Table.close)
