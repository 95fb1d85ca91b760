"""Scenarios on a node under strain: its pauses among many rooms, and more load than fits."""

import asyncio
import gc
import itertools
import multiprocessing
import resource
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import uvloop
from websockets.exceptions import InvalidStatus

from bench.load import games, usage
from bench.load.driving import for_seconds, measure, percentile_ms, up_to_ply
from bench.load.report import Figures
from bench.load.rig import rig
from bench.load.tables import for_each, seated, wait_for_a_cpu
from tests.support.wire import Wire

_PROBE_SECONDS = 0.002
_MOVES_A_VISIT = 3
_MIB = 2**20


async def pauses(rooms: int, churn: float, seconds: float, pace: float, seed: int) -> Figures:
    spawning, visits = multiprocessing.get_context("spawn"), 0
    with rig() as servers, ProcessPoolExecutor(1, spawning) as prober:

        async def come_and_go() -> None:
            nonlocal visits
            began = time.monotonic()
            for visits in itertools.count():
                await asyncio.sleep(began + visits / churn - time.monotonic())
                async with seated(1, servers.urls, seed) as tables:
                    await up_to_ply(tables, _MOVES_A_VISIT)

        await wait_for_a_cpu(servers.urls[0], "master")
        async with seated(rooms, servers.urls, seed) as tables:
            await asyncio.wrap_future(prober.submit(_probe, servers.nodes[0].ws_url, 0))
            probing = prober.submit(_probe, servers.nodes[0].ws_url, seconds)
            churning = asyncio.create_task(come_and_go())
            row = await measure(servers, for_seconds(tables, seconds, pace))
            if not churning.cancel():
                churning.result()
            longest = 1000 * await asyncio.wrap_future(probing)
    row |= {"rooms come and gone": visits, "longest pause, ms": longest}
    return {f"{rooms:,} rooms": row | {"times the p99": longest / row["p99 ms"]}}


def _probe(url: str, seconds: float) -> float:
    """The longest wait for a ping's answer. It has a process of its own, with no other work."""

    async def ping() -> float:
        longest, until = 0.0, time.monotonic() + seconds
        async with await Wire.open(url) as wire:
            await wire.hello()
            while (began := time.monotonic()) < until:
                await wire.ok("ping")
                longest = max(longest, time.monotonic() - began)
                wire.forget()
                await asyncio.sleep(_PROBE_SECONDS)
        return longest

    gc.disable()  # As in `measure`.
    return uvloop.run(ping())


async def overload(rooms: int, times: int, mib: int, pace: float, seed: int) -> Figures:
    """The system ends the node if its data grows by more than it was told that it may."""
    outcomes, kept = Counter[str](), list[Wire]()
    with rig(flags=("--no-rate-limits", f"--limit=memory_bytes={mib * _MIB}")) as servers:
        (node,) = servers.nodes

        async def try_a_table(_: int) -> None:
            try:
                for _ in range(games.PLAYERS):
                    kept.append(wire := await Wire.open(node.ws_url))
                    await wire.hello()
            except InvalidStatus as refusal:
                outcomes[f"HTTP {refusal.response.status_code}"] += 1
            else:
                reply = await wire.ask("create", game=games.GAME, seats=["me"] * games.PLAYERS)
                outcomes[reply.get("reason", "opened")] += 1

        await wait_for_a_cpu(node.url, "master")
        idle_kib = usage.data_kib(node.pid)
        resource.prlimit(node.pid, resource.RLIMIT_DATA, (1024 * idle_kib + mib * _MIB,) * 2)
        async with seated(rooms, servers.urls, seed) as tables:
            usual = await measure(servers, for_seconds(tables, 2 * pace, pace))
            flood = asyncio.create_task(for_each(range(rooms * (times - 1)), try_a_table))
            flooded = await measure(servers, for_seconds(tables, 3 * pace, pace))
            await flood
            # Whole games take more memory than their first moves.
            latencies = await up_to_ply(tables, min(table.length for table in tables) - 1)
            grown = (usage.data_kib(node.pid) - idle_kib) / 1024
        await for_each(kept, Wire.close)
    if not outcomes["HTTP 503"]:
        sys.exit("The node was never full. Give it less memory, or more load.")
    return {
        f"{rooms:,} tables": usual,
        f"{times} times as many": flooded | outcomes,
        "to the games' ends": {
            "moves": len(latencies),
            "p99 ms": percentile_ms(latencies, 99),
            "node's growth, MiB": grown,
        },
    }
