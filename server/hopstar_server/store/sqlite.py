"""The embedded store: one process, with its rooms in an SQLite file."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

from hopstar_server.store.batching import Batcher
from hopstar_server.store.contract import Listener, Store, Tip, Unavailable, Unreadable
from hopstar_server.store.health import PROBE_SECONDS, Health
from hopstar_server.store.sqlite_tables import Tables

Result = TypeVar("Result")

_TIMEOUT_SECONDS = 2.5
_PURGE_SECONDS = 5


class SqliteStore(Store):
    """There is no other node, so there are no hints, and the lobby lives in memory."""

    def __init__(self, folder: Path) -> None:
        self._tables = Tables(folder)
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._batcher = Batcher(self._run)
        self._health = Health()
        self._lobby: dict[str, tuple[int, bytes, int]] = {}
        self._upkeep: asyncio.Task[None] | None = None

    async def open(self) -> None:
        self._health.answered(self.now())
        self._upkeep = asyncio.create_task(self._keep_up())

    async def close(self) -> None:
        if self._upkeep:
            self._upkeep.cancel()
        await self._batcher.finish()
        await asyncio.wrap_future(self._thread.submit(self._tables.close))

    @property
    def ready(self) -> bool:
        return self._health.up

    def now(self) -> int:
        return time.time_ns() // 1_000_000

    def outages(self, room: str) -> Sequence[tuple[int, int]]:
        if self._health.up:
            # A clock that has just leapt must be noticed before a flag can fall by it.
            self._health.answered(self.now())
        return self._health.outages

    async def append(self, room: str, tip: Tip, entries: Sequence[bytes], ttl_ms: int) -> bool:
        return await self._write(
            lambda: self._tables.append(room, tip, entries, ttl_ms, self.now())
        )

    async def read(self, room: str, tip: Tip) -> list[bytes] | None:
        return await self._do(lambda: self._tables.read(room, tip, self.now()))

    def subscribe(self, room: str, listener: Listener) -> None:
        pass

    def unsubscribe(self, room: str) -> None:
        pass

    async def attend(self, room: str, presence: bytes | None, lease_ms: int) -> list[bytes]:
        return []

    async def say(self, room: str, key: bytes, line: bytes) -> None:
        await self._write(lambda: self._tables.say(room, key, line, self.now()))

    async def chat(self, room: str) -> list[bytes]:
        return [line for _, line in await self._do(lambda: self._tables.chat(room, self.now()))]

    async def claim(self, name: str, value: str, ttl_ms: int, stale: str = "") -> str:
        return await self._write(lambda: self._tables.claim(name, value, ttl_ms, stale, self.now()))

    async def advertise(self, room: str, listing: bytes | None, rank: int, lease_ms: int) -> None:
        if listing is None:
            self._lobby.pop(room, None)
        else:
            self._lobby[room] = rank, listing, self.now() + lease_ms

    async def listings(self, offset: int, count: int) -> tuple[list[bytes], int]:
        now = self.now()
        self._lobby = {room: kept for room, kept in self._lobby.items() if kept[2] > now}
        ranked = sorted(self._lobby.values(), reverse=True)
        return [listing for _, listing, _ in ranked[offset : offset + count]], len(ranked)

    async def _write(self, work: Callable[[], Result]) -> Result:
        if not self._health.up:
            raise Unavailable
        return await self._do(work)

    async def _do(self, work: Callable[[], Result]) -> Result:
        # Only the caller stops waiting: a statement that has begun cannot be called back.
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                return cast(Result, await self._batcher.submit(work))
        except (sqlite3.Error, TimeoutError) as error:
            self._health.failed(error)
            raise Unavailable from None

    async def _run(self, batch: list[Callable[[], Any]]) -> list[Any]:
        return await asyncio.wrap_future(self._thread.submit(self._transact, batch))

    def _transact(self, batch: list[Callable[[], Any]]) -> list[Any]:
        """One transaction for the batch, less any operation that meets a damaged page."""
        db = self._tables.db
        results = []
        try:
            db.execute("BEGIN")
            for work in batch:
                results.append(work())
            db.execute("COMMIT")
        except Exception as error:
            db.rollback()
            failed = len(results)
            damaged = getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_CORRUPT
            if not damaged or failed == len(batch):
                raise
            results = self._transact(batch[:failed] + batch[failed + 1 :])
            results.insert(failed, Unreadable.damaged())
        return results

    async def _keep_up(self) -> None:
        purged = 0.0
        while True:
            await asyncio.sleep(PROBE_SECONDS)
            with suppress(Unavailable, Unreadable):
                if not self._health.up:
                    await self._do(self._tables.touch)
                self._health.answered(self.now())
                if time.monotonic() > purged + _PURGE_SECONDS:
                    purged = time.monotonic()
                    await self._do(lambda: self._tables.purge(self.now()))
