"""One game with many spectators, who are in a process of their own to leave the players' alone."""

import asyncio
import gc
import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor

import uvloop

from bench.load.driving import measure, percentile_ms
from bench.load.report import Figures
from bench.load.rig import rig
from bench.load.tables import Table, client_of, for_each, seated
from hopstar_client.client import Client
from hopstar_client.room import Room
from hopstar_protocol.events import Moved

MOST_MOVES = 60
"""Twice this many fit in any one game."""

_ARRIVAL_SECONDS = 120


async def crowd(spectators: int, moves: int, pace: float, seed: int) -> Figures:
    sent_at: dict[int, float] = {}
    spawning = multiprocessing.get_context("spawn")
    with rig() as servers, ProcessPoolExecutor(1, spawning) as stands:
        async with seated(1, servers.urls, seed) as [table]:
            alone = await measure(servers, _play(table, moves, pace, sent_at))
            room, most_seconds = table.rooms[0], _ARRIVAL_SECONDS + 2 * moves * pace
            watching = stands.submit(
                _fill_stands, servers.urls[0], room.code, spectators, 2 * moves, most_seconds
            )
            async with asyncio.timeout(_ARRIVAL_SECONDS):
                await room.wait_for(lambda: room.presence.watching == spectators)
            watched = await measure(servers, _play(table, moves, pace, sent_at))
            last_had_at = await asyncio.wrap_future(watching)
    delays = [at - sent_at[ply] for ply, at in last_had_at.items()]
    watched["last spectator, p50 ms"] = percentile_ms(delays, 50)
    watched["last spectator, worst ms"] = percentile_ms(delays, 100)
    return {"no spectators": alone, f"{spectators:,} spectators": watched}


async def _play(table: Table, moves: int, pace: float, sent_at: dict[int, float]) -> list[float]:
    latencies = []
    for _ in range(moves):
        await asyncio.sleep(pace)
        sent_at[table.ply] = time.monotonic()
        latencies.append(await table.move())
    return latencies


def _fill_stands(url: str, code: str, count: int, moves: int, seconds: float) -> dict[int, float]:
    """When the last spectator had each ply, on the monotonic clock that all processes share."""
    gc.disable()  # As in `measure`.
    # Real spectators have their own processors, and must not take the players' turn at these.
    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    return uvloop.run(asyncio.wait_for(_spectate(url, code, count, moves), seconds))


async def _spectate(url: str, code: str, count: int, moves: int) -> dict[int, float]:
    last_had_at = {}
    clients = [client_of(url) for _ in range(count)]

    async def follow(room: Room) -> None:
        async for message in room.messages():
            if isinstance(message, Moved):
                last_had_at[message.ply] = time.monotonic()
                if message.ply == moves - 1:
                    return

    async def arrive(client: Client) -> None:
        await client.connect()
        following.create_task(follow(await client.watch(code)))

    try:
        async with asyncio.TaskGroup() as following:
            await for_each(clients, arrive)
    finally:
        await for_each(clients, Client.close)
    return last_had_at
