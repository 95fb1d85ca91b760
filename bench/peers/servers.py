"""Starts each server that a sitting compares, afresh for every run."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.ports import free_port, is_listening
from tests.support.postgres import PostgresServer
from tests.support.process import Process
from tests.support.redis import RedisServer
from tests.support.server import ServerProcess

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Running:
    client: str
    """The module with which `load.js` talks to it."""
    port: int
    pids: list[int]
    """The processes whose CPU time and memory count, with their descendants'."""


@dataclass(frozen=True)
class Hopstar:
    program: Path
    fsync: str
    warm_up: float
    """Seconds for its CPU workers to finish starting, as they take a core until then."""

    @contextmanager
    def run(self) -> Iterator[Running]:
        with (
            TemporaryDirectory() as folder,
            RedisServer(Path(folder), "--appendfsync", self.fsync) as redis,
            PostgresServer(Path(folder), "fsync=on") as postgres,
        ):
            # The first release has no archive. It would refuse the flag, but ignores the variable.
            archive = {"HOPSTAR_DATABASE": postgres.new_database()}
            flags = "--redis", redis.url, "--data", folder, "--no-rate-limits"
            node = ServerProcess(*flags, env=archive)
            node.command[: node.command.index("serve")] = [str(self.program)]
            with node:
                time.sleep(self.warm_up)
                yield Running("hopstar", node.port, [node.pid, redis.pid, postgres.pid])


@dataclass(frozen=True)
class Peer:
    module: str

    @contextmanager
    def run(self) -> Iterator[Running]:
        port = free_port()
        command = ["node", str(FOLDER / "serve.js"), self.module, str(port)]
        with Process(command, {**os.environ, "NODE_ENV": "production"}) as peer:
            peer.wait_until(lambda: is_listening(port))
            # Its idle memory is read once it has finished starting.
            time.sleep(2)
            yield Running(self.module, port, [peer.pid])
