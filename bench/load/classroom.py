"""A class on one CPU worker, within the default limits.

Every pupil plays the strongest CPU. At one moment, some ask for a hint and some for a review.
"""

import asyncio
import time
from contextlib import AsyncExitStack
from random import Random

from bench.load import games
from bench.load.driving import percentile_ms
from bench.load.report import Figures
from bench.load.rig import rig
from bench.load.tables import for_each, wait_for_a_cpu
from hopstar_client.client import Client
from hopstar_client.room import Room

_PATIENCE_SECONDS = 300


async def classroom(
    pupils: int, hints: int, reviews: int, level: str, pace: float, seed: int
) -> Figures:
    with rig(flags=("--cpu-workers", "1")) as servers:
        async with AsyncExitStack() as stack:
            url = servers.urls[0]
            clients = [
                await stack.enter_async_context(Client(url, patience=_PATIENCE_SECONDS))
                for _ in range(pupils)
            ]
            ended = [await _play_out(clients[-1 - n], seed + n) for n in range(reviews)]
            await wait_for_a_cpu(url, level)
            seats = ["me", f"cpu:{level}"]
            rooms = await for_each(clients, lambda client: client.create(games.GAME, seats))
            lesson = _Lesson(pace, Random(seed))
            await lesson.run(rooms, hints, ended)
    return {
        "hints": _spread(lesson.hints),
        "reviews": _spread(lesson.reviews),
        "CPUs' replies": _spread(lesson.replies),
    }


class _Lesson:
    """The seconds that each hint, review and CPU's reply took."""

    def __init__(self, pace: float, chance: Random) -> None:
        self.hints: list[float] = []
        self.reviews: list[float] = []
        self.replies: list[float] = []
        self._pace = pace
        self._chance = chance

    async def run(self, rooms: list[Room], hints: int, ended: list[Room]) -> None:
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(self._play(room)) for room in rooms[hints:]]
            await asyncio.gather(*map(self._take_turn, rooms[:hints]))
            reviewing = asyncio.gather(*map(self._review, ended))
            await asyncio.gather(*map(self._hint, rooms[:hints]))
            playing += [group.create_task(self._play(room)) for room in rooms[:hints]]
            await reviewing
            for task in playing:
                task.cancel()

    async def _play(self, room: Room) -> None:
        while room.my_turn:
            await self._take_turn(room)

    async def _take_turn(self, room: Room) -> None:
        await asyncio.sleep(self._chance.uniform(0, 2 * self._pace))
        await room.move(self._chance.choice((await room.legal()).moves))
        began = time.monotonic()
        await room.wait_for(lambda: room.my_turn or room.state.status == "ended")
        self.replies.append(time.monotonic() - began)

    async def _hint(self, room: Room) -> None:
        began = time.monotonic()
        await room.hint()
        self.hints.append(time.monotonic() - began)

    async def _review(self, room: Room) -> None:
        began = time.monotonic()
        await room.review()
        self.reviews.append(time.monotonic() - began)


async def _play_out(client: Client, seed: int) -> Room:
    room = await client.create(games.GAME, ["me"] * games.PLAYERS)
    for _, move in games.ordinary(seed):
        await room.move(move)
    return room


def _spread(seconds: list[float]) -> dict[str, float]:
    return {
        "count": len(seconds),
        "first ms": 1000 * min(seconds),
        "p50 ms": percentile_ms(seconds, 50),
        "p95 ms": percentile_ms(seconds, 95),
        "last ms": 1000 * max(seconds),
    }
