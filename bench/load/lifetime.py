"""Scenarios on a node's life: how soon it is ready, and whether its memory grows."""

import statistics
import time

from bench.load import games
from bench.load.driving import up_to_ply
from bench.load.report import Figures
from bench.load.rig import StoreKind, rig
from bench.load.tables import for_each, seated

_STORES: tuple[StoreKind, ...] = "Redis everysec", "SQLite"
_READINGS = 5
_MOVES_A_ROOM = 3


async def startup(starts: int) -> Figures:
    figures = {}
    for store in _STORES:
        seconds = []
        for _ in range(starts):
            with rig(store, start=False) as servers:
                began = time.monotonic()
                servers.nodes[0].start()
                seconds.append(time.monotonic() - began)
        figures[str(store)] = {
            "ready, median ms": 1000 * statistics.median(seconds),
            "ready, worst ms": 1000 * max(seconds),
        }
    return figures


async def churn(rooms: int, seed: int) -> Figures:
    figures, opened = {}, 0
    with rig() as servers:

        async def visit(number: int) -> None:
            async with seated(1, servers.urls, seed, games.ordinary(seed)) as tables:
                await up_to_ply(tables, _MOVES_A_ROOM)

        for reading in range(_READINGS + 1):
            wanted = rooms * reading // _READINGS
            await for_each(range(opened, wanted), visit)
            opened = wanted
            figures[f"{opened:,} rooms"] = {"node MiB": servers.node_kib() / 1024}
    return figures
