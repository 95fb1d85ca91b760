"""The servers under test."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from bench.load import usage
from tests.support.redis import RedisServer
from tests.support.server import ServerProcess

StoreKind = Literal["Redis everysec", "Redis always", "SQLite"]


@dataclass(frozen=True)
class Rig:
    nodes: list[ServerProcess]
    redis: RedisServer | None

    @property
    def urls(self) -> list[str]:
        return [node.url for node in self.nodes]

    def node_seconds(self) -> float:
        return sum(usage.cpu_seconds(node.pid) for node in self.nodes)

    def redis_seconds(self) -> float:
        return usage.cpu_seconds(self.redis.pid) if self.redis else 0

    def node_kib(self) -> int:
        return sum(usage.resident_kib(node.pid) for node in self.nodes)


@contextmanager
def rig(
    store: StoreKind = "Redis everysec",
    nodes: int = 1,
    start: bool = True,
    flags: Sequence[str] = ("--no-rate-limits",),
) -> Iterator[Rig]:
    """An empty store and its nodes. By default they have no rate limits: all share one address."""
    with TemporaryDirectory() as folder, ExitStack() as stack:
        redis = None
        if store != "SQLite":
            fsync = "--appendfsync", store.removeprefix("Redis ")
            redis = stack.enter_context(RedisServer(Path(folder), *fsync))
        stored = "--data", Path(folder, "data"), *(("--redis", redis.url) if redis else ())
        servers = [ServerProcess(*stored, *flags) for _ in range(nodes)]
        for server in servers:
            stack.callback(server.close)
        if start:
            for server in servers:
                server.start(wait=False)
            for server in servers:
                server.wait_until(server.ready)
        yield Rig(servers, redis)
