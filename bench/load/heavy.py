"""A quiet room's latency beside imports and previews, all within the default limits.

Those who make the heavy requests are in a process of their own, and never decode a long reply.
"""

import asyncio
import itertools
import multiprocessing
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import AsyncExitStack

import msgspec
import uvloop
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from bench.load import games
from bench.load.driving import for_seconds, measure
from bench.load.report import Figures, Row
from bench.load.rig import rig
from bench.load.tables import Table, seated, wait_for_a_cpu
from hopstar_protocol import requests
from hopstar_protocol.encoding import MSGPACK

_SHORT_IMPORTS, _SHORT_MOVES = 40, 150
_PREVIEWS_A_SECOND = 10
"""All that a connection's rate allows."""
_MOST_SECONDS = 300
_STRETCH_SECONDS = 0.25


class _Reply(msgspec.Struct):
    type: str


async def heavy(
    imports: int, moves: int, connections: int, level: str, seconds: float, pace: float, seed: int
) -> Figures:
    played = games.dragonchess(seed, max(moves, _SHORT_MOVES))
    previews = [requests.Preview(id="1", game=games.GAME)] * int(seconds * _PREVIEWS_A_SECOND + 1)
    loads: dict[str, Sequence[Sequence[requests.Request]]] = {
        f"{imports} imports of {moves:,}": _imports(imports, played[:moves]),
        f"{_SHORT_IMPORTS} imports of {_SHORT_MOVES}": _imports(
            _SHORT_IMPORTS, played[:_SHORT_MOVES]
        ),
        f"{connections} previewing": [previews] * connections,
    }
    spawning = multiprocessing.get_context("spawn")
    with rig(flags=()) as servers, ProcessPoolExecutor(1, spawning) as others:
        url = servers.nodes[0].ws_url
        await asyncio.wrap_future(others.submit(_ask_all, url, []))
        await wait_for_a_cpu(servers.urls[0], level)
        async with seated(1, servers.urls, seed) as tables:
            figures = {"quiet": await measure(servers, for_seconds(tables, seconds, pace))}
            for name, load in loads.items():
                asking = asyncio.wrap_future(others.submit(_ask_all, url, load))
                row = await measure(servers, _play_until(asking, tables, pace))
                ratio = {"p99 to quiet": row["p99 ms"] / figures["quiet"]["p99 ms"]}
                figures[name] = row | ratio | await asking
    return figures


def _imports(count: int, moves: Sequence[str]) -> list[list[requests.Request]]:
    """Each has another event's name, so that none comes from the cache."""
    head = '[Hopstar "1"]\n[Game "dragonchess"]'
    texts = (f'{head}\n[Event "{n}"]\n\n{" ".join(moves)}\n' for n in range(count))
    return [[requests.Import(id="1", data=text.encode())] for text in texts]


async def _play_until(
    end: asyncio.Future[Row], tables: Sequence[Table], pace: float
) -> list[float]:
    latencies: list[float] = []
    while not (latencies and end.done()):
        latencies += await for_seconds(tables, _STRETCH_SECONDS, pace)
    return latencies


def _ask_all(url: str, load: Sequence[Sequence[requests.Request]]) -> Row:
    return uvloop.run(asyncio.wait_for(_connect_and_ask(url, load), _MOST_SECONDS))


async def _connect_and_ask(url: str, load: Sequence[Sequence[requests.Request]]) -> Row:
    """A connection for each list of requests. They all begin at the same moment."""
    async with AsyncExitStack() as stack:
        sockets, speaks = [], [Subprotocol(MSGPACK.subprotocol)]
        for _ in load:
            opening = connect(url, subprotocols=speaks, proxy=None, max_size=None)
            sockets.append(await stack.enter_async_context(opening))
            await _ask(sockets[-1], [requests.Hello(id="0")])
        began = time.monotonic()
        replies = list(itertools.chain(*await asyncio.gather(*map(_ask, sockets, load))))
        return {
            "answered": replies.count("ok"),
            "refused": replies.count("error"),
            "took, s": time.monotonic() - began,
        }


async def _ask(socket: ClientConnection, asked: Sequence[requests.Request]) -> list[str]:
    began, replies = time.monotonic(), []
    for number, request in enumerate(asked):
        await asyncio.sleep(began + number / _PREVIEWS_A_SECOND - time.monotonic())
        await socket.send(MSGPACK.encode(request))
        replies.append(msgspec.msgpack.decode(await socket.recv(decode=False), type=_Reply).type)
    return replies
