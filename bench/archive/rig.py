"""One node, in the set-up that goes with each database."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from bench.databases import ARCHIVE_PROCESS, ArchiveSite, DatabaseKind
from bench.load import usage
from tests.support.redis import RedisServer
from tests.support.server import ServerProcess


@dataclass(frozen=True)
class Rig:
    node: ServerProcess
    redis: RedisServer | None
    site: ArchiveSite

    def cpu_seconds(self) -> dict[str, float]:
        """All that its processes have used so far, but for the workers, which only warm up here."""
        children = usage.children(self.node.pid, ARCHIVE_PROCESS)
        servers = {"Redis": self.redis, "PostgreSQL": self.site.postgres}
        return {
            "node": usage.cpu_seconds(self.node.pid),
            "archive process": sum(map(usage.cpu_seconds, children)),
            **{name: usage.family_cpu_seconds(one.pid) for name, one in servers.items() if one},
        }


@contextmanager
def rig(kind: DatabaseKind, site: ArchiveSite, archiving: bool = True) -> Iterator[Rig]:
    """An SQLite archive goes with the embedded store, and PostgreSQL with Redis."""
    with ExitStack() as stack:
        redis = None
        if kind is DatabaseKind.POSTGRESQL:
            folder = site.folder.with_name("redis")
            redis = stack.enter_context(RedisServer(folder, "--appendfsync", "everysec"))
        stored = ("--redis", redis.url) if redis else ()
        node = ServerProcess(*site.flags, *stored, "--no-rate-limits", "--cpu-workers", 1)
        if not archiving:
            node.command[node.command.index("hopstar_server")] = "bench.archive.unarchived"
        yield Rig(stack.enter_context(node), redis, site)
