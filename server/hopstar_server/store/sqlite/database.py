"""Running statements on the SQLite file: in a thread, and many to a transaction."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import structlog

from hopstar_server.store.batching import Batcher
from hopstar_server.store.contract import Unavailable, Unreadable
from hopstar_server.store.health import PROBE_SECONDS, Health
from hopstar_server.store.sqlite.tables import Tables, is_damage

log = structlog.get_logger()

Result = TypeVar("Result")

_TIMEOUT_SECONDS = 2.5
_PURGE_SECONDS = 5
_PURGE_PAUSE_SECONDS = 0.005


def now() -> int:
    return time.time_ns() // 1_000_000


class Database:
    def __init__(self, folder: Path) -> None:
        self.tables = Tables(folder)
        self.health = Health()
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._batcher = Batcher(self._run_batch)
        self._scrubs = Batcher(self._scrub_once)
        self._upkeep: asyncio.Task[None] | None = None

    def open(self) -> None:
        self.health.answered(now())
        self._upkeep = asyncio.create_task(self._probe_and_purge())

    async def close(self) -> None:
        if self._upkeep:
            self._upkeep.cancel()
        await self._scrubs.finish()
        await self._batcher.finish()
        await asyncio.wrap_future(self._thread.submit(self.tables.close))

    async def write(self, work: Callable[[], Result]) -> Result:
        if not self.health.up:
            raise Unavailable
        return await self.run(work)

    async def run(self, work: Callable[[], Result]) -> Result:
        # Only the caller stops waiting: a statement that has begun cannot be cancelled.
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                return cast(Result, await self._batcher.submit(work))
        except (sqlite3.Error, TimeoutError) as error:
            self.health.failed(error)
            raise Unavailable from None

    async def scrub(self) -> None:
        await self._scrubs.submit(None)

    async def _scrub_once(self, callers: list[None]) -> list[None]:
        """Those who ask during one scrub share the next."""
        try:
            await self._purge()
            scrubbed = await asyncio.wrap_future(self._thread.submit(self.tables.scrub))
        except (sqlite3.Error, Unreadable) as error:
            log.error("the store cannot be scrubbed", cause=str(error))
            raise Unavailable from None
        if not (scrubbed and self.health.up):
            raise Unavailable
        return callers

    async def _run_batch(self, batch: list[Callable[[], Any]]) -> list[Any]:
        return await asyncio.wrap_future(self._thread.submit(self._transact, batch))

    def _transact(self, batch: list[Callable[[], Any]]) -> list[Any]:
        """One transaction for the batch, less any operation that meets a damaged page."""
        db = self.tables.db
        results = []
        try:
            db.execute("BEGIN")
            for work in batch:
                results.append(work())
            db.execute("COMMIT")
        except Exception as error:
            db.rollback()
            failed = len(results)
            if not is_damage(error) or failed == len(batch):
                raise
            results = self._transact(batch[:failed] + batch[failed + 1 :])
            results.insert(failed, Unreadable.damaged())
        return results

    async def _probe_and_purge(self) -> None:
        purged = 0.0
        while True:
            await asyncio.sleep(PROBE_SECONDS)
            with suppress(Unavailable, Unreadable):
                if not self.health.up:
                    await self.run(self.tables.touch)
                self.health.answered(now())
                if time.monotonic() > purged + _PURGE_SECONDS:
                    purged = time.monotonic()
                    await self._purge()

    async def _purge(self) -> None:
        """Work off any backlog in small transactions, between which moves have the file."""
        while self.health.up and await self.run(lambda: self.tables.purge(now())):
            await asyncio.sleep(_PURGE_PAUSE_SECONDS)
