"""Work that a request asks for and that would hold up the event loop, such as replaying a game.

Short and long jobs have a lane each, so that no long one is ever ahead of a short one. Neither
shares a process with the CPUs and the coach.
"""

import asyncio
import hashlib
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar, cast

from hopstar_protocol.errors import Refusal
from hopstar_server import metrics
from hopstar_server.limits import Limits, TokenBucket
from hopstar_server.node.workers.cache import Cache, Fields, size_of
from hopstar_server.node.workers.fair_queue import Payer
from hopstar_server.node.workers.lane import Lane, Spawn

Result = TypeVar("Result")

LONG_MOVES = 500
_SHORT_HANG_SECONDS, _LONG_HANG_SECONDS = 15, 60
_LOOP_SHARE, _LOOP_BURST_SECONDS = 0.02, 0.1
# Sending a large result is work too, even one from the cache.
_FREE_BYTES, _BYTES_A_SECOND = 64 * 1024, 20e6


class Jobs:
    """`moves` is about how many moves a job replays. It only chooses the lane."""

    def __init__(self, limits: Limits, spawn: Spawn) -> None:
        seconds = limits.work_seconds_per_minute
        self._short = Lane(spawn, limits.short_jobs_waiting, seconds, _SHORT_HANG_SECONDS)
        self._long = Lane(spawn, limits.long_jobs_waiting, seconds, _LONG_HANG_SECONDS)
        self._spawn = spawn
        self._cache = Cache(limits.cache_bytes)
        self._in_progress: dict[bytes, asyncio.Task[Fields | Exception]] = {}
        self._loop_seconds = TokenBucket(_LOOP_SHARE, _LOOP_BURST_SECONDS)
        self._turns = asyncio.Lock()
        metrics.JOB_QUEUE.set_function(lambda: len(self._short.queue) + len(self._long.queue))

    async def run(self, payer: Payer, call: Callable[[], Result], moves: int) -> Result:
        return cast(Result, await self._lane(moves).run(payer, call))

    async def run_tiny(self, payer: Payer, call: Callable[[], Result]) -> Result:
        """A call of a few milliseconds. It needs a process only when there are many of them."""
        await self.take_turn()
        if self._loop_seconds.wait(0):
            return await self.run(payer, call, 0)
        began = time.thread_time()
        try:
            return call()
        finally:
            # A game's first use builds its tables, which is no sign of a crowd.
            self._loop_seconds.spend(min(time.thread_time() - began, _LOOP_BURST_SECONDS / 10))

    async def cached(
        self, payer: Payer, key: object, compute: Callable[[], Awaitable[Fields]], moves: int
    ) -> Fields:
        """What `compute` gives, computed once for all who ask with a key of the same `repr`."""
        lane, digest = self._lane(moves), hashlib.blake2b(repr(key).encode()).digest()
        fields = self._cache.get(digest)
        if fields is None:
            fields = await self._compute_once(lane, payer, digest, compute)
        elif size_of(fields) > _FREE_BYTES:
            lane.require_credit(payer)
        if size_of(fields) > _FREE_BYTES:
            lane.charge(payer, size_of(fields) / _BYTES_A_SECOND)
        await self.take_turn()
        return fields

    async def take_turn(self) -> None:
        """One caller goes on in each turn of the loop, so a move never waits for a crowd."""
        async with self._turns:
            await asyncio.sleep(0)

    def _lane(self, moves: int) -> Lane:
        return self._long if moves > LONG_MOVES else self._short

    async def _compute_once(
        self, lane: Lane, payer: Payer, digest: bytes, compute: Callable[[], Awaitable[Fields]]
    ) -> Fields:
        lane.require_credit(payer)
        if digest not in self._in_progress:
            lane.require_space(payer)
            self._in_progress[digest] = self._spawn(self._fill(digest, compute))
        # It goes on if the caller leaves, who will most likely connect and ask again.
        result = await asyncio.shield(self._in_progress[digest])
        if isinstance(result, Exception):
            raise result
        return result

    async def _fill(
        self, digest: bytes, compute: Callable[[], Awaitable[Fields]]
    ) -> Fields | Exception:
        """A refusal is returned, as a background task that raises one is logged as a failure."""
        try:
            fields = await compute()
        except Refusal as refusal:
            return refusal
        finally:
            del self._in_progress[digest]
        self._cache.put(digest, fields)
        return fields
