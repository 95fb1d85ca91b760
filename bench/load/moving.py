"""Scenarios on what a move costs: by the number of rooms, the game's length and the set-up."""

import asyncio
import time
from collections.abc import Sequence
from typing import get_args

from bench.load import games
from bench.load.driving import for_seconds, measure, percentile_ms, up_to_ply
from bench.load.report import Figures, Row
from bench.load.rig import Rig, StoreKind, rig
from bench.load.tables import Table, client_of, seated, wait_for_a_cpu
from hopstar_client.client import Client
from hopstar_protocol.events import Ended, Moved


async def rooms(sizes: Sequence[int], seconds: float, pace: float, seed: int) -> Figures:
    figures = {}
    for size in sizes:
        with rig() as servers:
            await _warm_up(servers, seed)
            empty = servers.node_kib()
            async with seated(size, servers.urls, seed) as tables:
                paced = await measure(servers, for_seconds(tables, seconds, pace))
                memory = {"KiB a room": (servers.node_kib() - empty) / size}
                # The first rush grows the node's heap, and the page faults are no move's cost.
                await for_seconds(tables, seconds / 10)
                flat_out = await measure(servers, for_seconds(tables, seconds / 3))
        figures[f"{size:,} rooms, paced"] = {"sockets": size * games.PLAYERS, **paced, **memory}
        figures[f"{size:,} rooms, flat out"] = flat_out
    return figures


async def long_game(count: int, length: int, seed: int) -> Figures:
    window, figures = max(1, length // 10), {}
    with rig(nodes=2) as servers:
        playing = Rig(servers.nodes[:1], servers.redis)
        await _warm_up(servers, seed)
        script = games.long(seed, length)
        for first in (0, length - window):
            # New tables, so that the second node has never seen their rooms.
            async with seated(count, playing.urls, seed, script) as tables:
                await up_to_ply(tables, first)
                row = await measure(playing, up_to_ply(tables, first + window))
                opening = await _open_afresh(tables, servers.urls[1])
            figures[f"moves {first + 1:,} to {first + window:,}"] = row | opening
    return figures


async def spread(count: int, seconds: float, pace: float, seed: int) -> Figures:
    with rig(nodes=games.PLAYERS) as servers:
        await _warm_up(servers, seed)
        together = Rig(servers.nodes[:1], servers.redis)
        return {
            **await _both_speeds("one node", together, count, seconds, pace, seed),
            **await _both_speeds("a node each", servers, count, seconds, pace, seed),
        }


async def stores(count: int, seconds: float, pace: float, seed: int) -> Figures:
    figures: Figures = {}
    for store in get_args(StoreKind):
        with rig(store) as servers:
            await _warm_up(servers, seed)
            figures |= await _both_speeds(store, servers, count, seconds, pace, seed)
    return figures


async def thinking(
    count: int, cpu_games: int, level: str, seconds: float, pace: float, seed: int
) -> Figures:
    with rig() as servers:
        async with seated(count, servers.urls, seed) as tables, client_of(servers.urls[0]) as host:
            await wait_for_a_cpu(servers.urls[0], level)
            alone = await measure(servers, for_seconds(tables, seconds, pace))
            cpu_moves: list[float] = []
            async with asyncio.TaskGroup() as group:
                hosting = [
                    group.create_task(_host_cpus(host, level, cpu_moves)) for _ in range(cpu_games)
                ]
                beside = await measure(servers, for_seconds(tables, seconds, pace))
                for task in hosting:
                    task.cancel()
    return {
        "alone": alone,
        f"with {cpu_games} {level} games": beside | {"CPU moves": len(cpu_moves)},
    }


async def _warm_up(servers: Rig, seed: int) -> None:
    async with seated(1, servers.urls, seed) as tables:
        await up_to_ply(tables, 30)


async def _both_speeds(
    name: str, servers: Rig, count: int, seconds: float, pace: float, seed: int
) -> Figures:
    async with seated(count, servers.urls, seed) as tables:
        return {
            f"{name}, paced": await measure(servers, for_seconds(tables, seconds, pace)),
            f"{name}, flat out": await measure(servers, for_seconds(tables, seconds)),
        }


async def _open_afresh(tables: Sequence[Table], url: str) -> Row:
    """`legal` is the first request to need the rules, for which the node replays the game."""
    watches, replays = [], []
    async with client_of(url) as client:
        for table in tables:
            began = time.monotonic()
            room = await client.watch(table.rooms[0].code)
            watches.append(time.monotonic() - began)
            await room.legal()
            replays.append(time.monotonic() - began - watches[-1])
    return {
        "watch on a new node, p50 ms": percentile_ms(watches, 50),
        "then legal, p50 ms": percentile_ms(replays, 50),
    }


async def _host_cpus(host: Client, level: str, moved_at: list[float]) -> None:
    while True:
        room = await host.create(games.GAME, [f"cpu:{level}"] * 2)
        async for message in room.messages():
            if isinstance(message, Moved):
                moved_at.append(time.monotonic())
            elif isinstance(message, Ended):
                await room.unwatch()
