"""The two set-ups, and what their processes have used."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.databases import ARCHIVE_PROCESS, ArchiveSite, DatabaseKind, archive_site
from bench.load import usage
from bench.load.rig import Rig, rig

NAMES = {DatabaseKind.SQLITE: "embedded", DatabaseKind.POSTGRESQL: "two nodes"}


@dataclass(frozen=True)
class Servers:
    rig: Rig
    site: ArchiveSite

    def cpu_seconds(self) -> dict[str, float]:
        nodes, postgres = self.rig.nodes, self.site.postgres
        archives = [pid for node in nodes for pid in usage.children(node.pid, ARCHIVE_PROCESS)]
        used = {
            "nodes": self.rig.node_seconds(),
            "archive processes": sum(map(usage.cpu_seconds, archives)),
        }
        if postgres:
            used["Redis"] = self.rig.redis_seconds()
            used["PostgreSQL"] = usage.family_cpu_seconds(postgres.pid)
        return used | {"generator": time.process_time()}


@contextmanager
def servers(kind: DatabaseKind) -> Iterator[Servers]:
    """An SQLite archive goes with the embedded store, and PostgreSQL with two nodes on Redis."""
    with TemporaryDirectory() as folder, archive_site(kind, Path(folder), "fsync=on") as site:
        flags = "--no-rate-limits", "--cpu-workers", "1"
        if site.url:
            starting = rig("Redis everysec", 2, flags=(*flags, "--database", site.url))
        else:
            starting = rig("SQLite", flags=flags)
        with starting as running:
            yield Servers(running, site)
