"""Stopping a node at a chosen step of making a round, which a fault from outside would seldom hit.

The run sets the wire by making a file named for the step. The first node to reach that step
renames the file, which only one can do, and stops itself for the run to kill or wake.
"""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from unittest.mock import patch

from msgspec.structs import replace

from hopstar_server.archive.client import Archive, QueryCall
from hopstar_server.archive.tournament_rows import Record
from hopstar_server.node.tournaments.tables import Tables

STEPS = "paired", "half opened", "stored", "opened", "called"
_TRIPPED = "tripped by "
_BEFORE_AND_AFTER = {
    ("rounds", "store"): ("paired", "stored"),
    ("rounds", "call"): ("opened", "called"),
}


class Tripwire:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @contextmanager
    def set(self, step: str) -> Iterator[None]:
        self.folder.mkdir(exist_ok=True)
        (self.folder / step).touch()
        try:
            yield
        finally:
            (self.folder / step).unlink(missing_ok=True)

    def tripped_by(self) -> int | None:
        """The process id of the node that has stopped, given once."""
        for file in self.folder.glob(f"{_TRIPPED}*"):
            file.unlink()
            return int(file.name.removeprefix(_TRIPPED))
        return None

    def lay(self) -> None:
        """In a node, before it starts."""
        call, open_tables = Archive._call, Tables.open

        async def watched_call(archive: Archive, query: object, *seconds: float) -> Any:
            steps = _BEFORE_AND_AFTER.get(query[:2]) if isinstance(query, QueryCall) else None
            if not steps:
                return await call(archive, query, *seconds)
            self._reach(steps[0])
            result = await call(archive, query, *seconds)
            self._reach(steps[1])
            return result

        async def watched_open(tables: Tables, record: Record, now: int) -> None:
            # A round's rooms are opened together, so the first is made to go ahead.
            new = [one for one in record.in_play() if one.round > record.round]
            if len(new) > 1 and (self.folder / "half opened").exists():
                await open_tables(tables, replace(record, pairings=(new[0],)), now)
                self._reach("half opened")
            await open_tables(tables, record, now)

        patch.object(Archive, "_call", watched_call).start()
        patch.object(Tables, "open", watched_open).start()

    def _reach(self, step: str) -> None:
        with suppress(FileNotFoundError):
            (self.folder / step).rename(self.folder / f"{_TRIPPED}{os.getpid()}")
            signal.raise_signal(signal.SIGSTOP)
