"""How soon players can go on after each fault: `python -m bench.recovery`.

Two nodes and a Redis that syncs every write run on loopback, and are mended between trials.
"""

import argparse
import asyncio
import math
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path

from hopstar_client import Client, Room
from hopstar_engine import new_game
from hopstar_engine.bots import choose_move
from tests.support.duel import Duel
from tests.support.redis import RedisServer
from tests.support.server import ServerProcess
from tests.support.wire import Wire

_ROOMS_ON_THE_NODE = 10, 100


def _opening(plies: int) -> list[str]:
    state, moves = new_game("diamond"), []
    for _ in range(plies):
        moves.append(choose_move(state, "easy", seed=1))
        state = state.play(moves[-1])
    return moves


_OPENING = _opening(30)


class Trials:
    def __init__(self, redis: RedisServer, node: ServerProcess, other: ServerProcess) -> None:
        self.seconds: dict[tuple[str, float | None], list[float]] = defaultdict(list)
        self._redis = redis
        self._node = node
        self._other = other

    async def each_once(self) -> None:
        for rooms in _ROOMS_ON_THE_NODE:
            await self._kill_node(rooms)
        await self._lose_redis("killed", self._redis.kill, self._redis.start)
        await self._lose_redis("frozen", self._redis.freeze, self._redis.thaw)
        await self._drain("with a game on", lambda duel: None)
        await self._drain("with a client not reading", _stop_reading)
        await self._drain("with Redis frozen", lambda duel: self._redis.freeze())

    async def _kill_node(self, count: int) -> None:
        """Both players of each game are on the node, and in each a move is made as it dies."""
        name = f"SIGKILL of a node with {count} games, to the opponent seeing the next move"
        async with AsyncExitStack() as stack:
            games = [await self._game(stack) for _ in range(count)]
            moves = [(await mover.legal()).moves[0] for mover, _ in games]

            async def play(mover: Room, opponent: Room, move: str) -> None:
                await mover.move(move)
                await opponent.wait_for(lambda: opponent.my_turn)
                self.seconds[name, 2].append(time.perf_counter() - killed_at)

            killed_at = time.perf_counter()
            self._node.kill()
            await asyncio.gather(*(play(*game, m) for game, m in zip(games, moves, strict=True)))
        self._node.start()

    async def _game(self, stack: AsyncExitStack) -> tuple[Room, Room]:
        """A game some way in, as the player to move and the other have it."""
        urls = self._node.url, self._other.url
        ann, ben = [await stack.enter_async_context(Client(*urls)) for _ in range(2)]
        first = await ann.create("diamond", ["me", "open"], moves=_OPENING)
        second = await ben.join(first.code)
        await first.wait_for(lambda: first.my_turn)
        return first, second

    async def _lose_redis(
        self, how: str, fail: Callable[[], object], recover: Callable[[], object]
    ) -> None:
        async with self._duel() as duel:
            request = duel.next_move()
            fail()
            with self._timing(f"Redis {how}, from a move to `unavailable`", 3):
                reply = await duel.mover.ask("move", **request)
            if reply.get("code") != "unavailable":
                raise RuntimeError(f"With Redis {how}, a move was answered with {reply}.")
            recover()
            with self._timing(f"Redis back after being {how}, to a move's `ok`", None):
                await duel.send(request)
        self._other.wait_until(self._other.ready)

    async def _drain(self, how: str, hinder: Callable[[Duel], object]) -> None:
        async with self._duel() as duel:
            hinder(duel)
            await duel.mover.send("move", **duel.next_move())
            with self._timing(f"SIGTERM {how}, to the exit", 5):
                status = await asyncio.to_thread(self._node.terminate)
        if status != 0:
            raise RuntimeError(f"The node exited with {status}:\n{self._node.output()}")
        self._redis.thaw()
        self._node.start()
        self._other.wait_until(self._other.ready)

    @asynccontextmanager
    async def _duel(self) -> AsyncIterator[Duel]:
        url = self._node.ws_url
        async with await Wire.open(url) as first, await Wire.open(url) as second:
            await first.hello()
            await second.hello()
            yield await Duel.begin(first, second, 2, clock={"total_ms": 600_000})

    @contextmanager
    def _timing(self, name: str, bound: float | None) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self.seconds[name, bound].append(time.perf_counter() - began)


def _stop_reading(duel: Duel) -> None:
    duel.wires[1].socket.transport.pause_reading()


async def measure(count: int) -> bool:
    """Print the table, and say whether every trial kept to its bound."""
    with (
        tempfile.TemporaryDirectory() as folder,
        RedisServer(Path(folder)) as redis,
        ServerProcess("--redis", redis.url, "--data", folder, "--no-rate-limits") as node,
        ServerProcess("--redis", redis.url, "--data", folder, "--no-rate-limits") as other,
    ):
        trials = Trials(redis, node, other)
        for _ in range(count):
            await trials.each_once()
    print("| From, to | Bound | Median | p95 | Worst |\n|---|---|---|---|---|")
    for (name, bound), seconds in trials.seconds.items():
        p95 = sorted(seconds)[math.ceil(0.95 * len(seconds)) - 1]
        figures = f"{statistics.median(seconds):.2f} s | {p95:.2f} s | {max(seconds):.2f} s"
        print(f"| {name} | {f'{bound} s' if bound else ''} | {figures} |")
    return all(max(times) <= bound for (_, bound), times in trials.seconds.items() if bound)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=5, help="of each fault (default: 5)")
    if not asyncio.run(measure(parser.parse_args().trials)):
        raise SystemExit("A trial took longer than its bound.")


if __name__ == "__main__":
    main()
