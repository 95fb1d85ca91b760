"""Making tables play, and what that costs the servers."""

import asyncio
import gc
import itertools
import math
import time
from collections.abc import Awaitable, Sequence

from bench.load.report import Row
from bench.load.rig import Rig
from bench.load.tables import Table


def percentile_ms(seconds: Sequence[float], percent: float) -> float:
    """By nearest rank."""
    return 1000 * sorted(seconds)[math.ceil(len(seconds) * percent / 100) - 1]


async def for_seconds(tables: Sequence[Table], seconds: float, pace: float = 0) -> list[float]:
    """Each move's latency. A table moves every `pace` seconds, or flat out with 0.

    A move that the one before has held up is timed from when it was due, so a stall counts
    against every move that it delays.
    """
    began, latencies = time.monotonic(), []

    async def play(number: int, table: Table) -> None:
        for turn in itertools.count():
            now = time.monotonic()
            due = began + (turn + number / len(tables)) * pace if pace else now
            if turn and max(due, now) >= began + seconds:
                return
            if due > now:
                await asyncio.sleep(due - now)
            latencies.append(max(0, now - due) + await table.move())

    await asyncio.gather(*itertools.starmap(play, enumerate(tables)))
    return latencies


async def up_to_ply(tables: Sequence[Table], ply: int) -> list[float]:
    """Each move's latency, flat out."""

    async def play(table: Table) -> list[float]:
        return [await table.move() for _ in range(table.ply, ply)]

    return [latency for some in await asyncio.gather(*map(play, tables)) for latency in some]


async def measure(rig: Rig, playing: Awaitable[list[float]]) -> Row:
    """A generator near 100% is itself the limit, and its queue is in the latencies."""
    began, generator = time.monotonic(), time.process_time()
    nodes, redis = rig.node_seconds(), rig.redis_seconds()
    # Among thousands of clients one collection takes seconds, which would pass for the server's.
    gc.disable()
    try:
        latencies = await playing
    finally:
        gc.enable()
    seconds, moves = time.monotonic() - began, len(latencies)
    return {
        "moves": moves,
        "moves/s": moves / seconds,
        "p50 ms": percentile_ms(latencies, 50),
        "p99 ms": percentile_ms(latencies, 99),
        "node µs/move": 1e6 * (rig.node_seconds() - nodes) / moves,
        "Redis µs/move": 1e6 * (rig.redis_seconds() - redis) / moves,
        "generator CPU %": 100 * (time.process_time() - generator) / seconds,
    }
