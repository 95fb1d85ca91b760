"""A real `redis-server` on a free loopback port."""

import re
import shutil
from pathlib import Path
from typing import Self

from tests.support.ports import HOST, free_port
from tests.support.process import Process

# Read from the log, so that passwords, TLS and Sentinel need no client of their own here.
_READY = re.compile("Ready to accept connections|Sentinel ID is")


class RedisServer(Process):
    """It syncs every write, so it can be killed and started again with the same port and data.

    `extra_args` override the defaults. `config` starts its configuration file, which a Sentinel
    needs: `RedisServer(directory, "--sentinel", config="sentinel monitor ...")`.
    """

    def __init__(
        self, directory: Path, *extra_args: object, port: int | None = None, config: str = ""
    ) -> None:
        program = shutil.which("redis-server")
        if program is None:
            raise FileNotFoundError("redis-server is not on PATH; scripts/test installs it.")
        self.directory = directory.resolve()
        self.port = port or free_port()
        self.url = f"redis://{HOST}:{self.port}"
        self.directory.mkdir(parents=True, exist_ok=True)
        config_file = self.directory / "redis.conf"
        config_file.write_text(f"{config}\n")
        arguments = (
            *(program, config_file, "--bind", HOST, "--port", self.port, "--dir", self.directory),
            *("--appendonly", "yes", "--appendfsync", "always", "--save", ""),
            *extra_args,
        )
        super().__init__([str(argument) for argument in arguments])

    def start(self) -> Self:
        earlier = len(self.output())
        super().start()
        self.wait_until(lambda: _READY.search(self.output(), earlier))
        return self

    def stop(self) -> None:
        """Shut down cleanly."""
        if self.running:
            self.thaw()
            self.terminate()
