"""One archive for each live store. The store remembers which."""

import asyncio
from pathlib import Path

import structlog

from hopstar_protocol.errors import Refusal
from hopstar_server.archive.client import Archive
from hopstar_server.archive.rows import ArchiveDown
from hopstar_server.store.contract import FOREVER_MS, Store

log = structlog.get_logger()

_CLAIM = "archive"
_FIRST_CHECK_SECONDS = 15


class NoArchive(Refusal):
    def __init__(self) -> None:
        message = "This server keeps no history. Its operator must give it the shared --database."
        super().__init__("unavailable", message, "no_archive")


class Pairing:
    """Nodes on several machines may each have a file, and only one of those can be the archive.

    With `adopt`, this one becomes the store's archive whichever was before.
    """

    def __init__(self, store: Store, archive: Archive | None, adopt: bool = False) -> None:
        self.archive = archive
        self.is_foreign = archive is None
        """Whether this node is known not to have the store's archive."""
        self.adoptions = 0
        """How often the store turned out not to know this archive, as after losing its data."""
        self._store = store
        self._adopt = adopt
        self._name: str | None = None
        self._is_own = False
        self._checking: asyncio.Task[None] | None = None

    async def open(self) -> Archive:
        """The store's archive, or a refusal with the code `unavailable`."""
        if not (self._is_own or self.is_foreign):
            await self.check()
        if self.archive is None or not self._is_own:
            raise NoArchive
        return self.archive

    async def check(self) -> None:
        """Ask the store again. Callers who come together share one check."""
        if self._checking is None or self._checking.done():
            self._checking = asyncio.create_task(self._check())
            self._checking.add_done_callback(lambda task: task.cancelled() or task.exception())
        checking = self._checking
        await asyncio.wait([checking], timeout=_FIRST_CHECK_SECONDS)
        if not checking.done():
            raise ArchiveDown("it is still being opened")
        checking.result()

    async def close(self) -> None:
        if self._checking:
            self._checking.cancel()
        if self.archive:
            await self.archive.close()

    async def _check(self) -> None:
        if self.archive is None:
            return
        kind = "file" if isinstance(self.archive.location, Path) else "database"
        name = self._name = self._name or f"{kind} {await self.archive.prepare()}"
        # Claiming the empty value only reads, as any other value replaces it.
        known = await self._store.claims.claim(_CLAIM, "", 1)
        outranks = kind == "database" and known.startswith("file")
        if known != name and (not known or outranks or self._adopt):
            known = await self._store.claims.claim(_CLAIM, name, FOREVER_MS, stale=known)
            self.adoptions += 1
        if known != name and not self.is_foreign:
            log.error(
                "this node has not the store's archive, and serves only tables",
                advice="give every node the same --database, or run `hopstar admin adopt-archive`",
            )
        self._is_own, self.is_foreign = known == name, known != name
