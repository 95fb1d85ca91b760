"""A real `hopstar serve` process on a free loopback port."""

import http.client
import os
import sys
import tempfile
from collections.abc import Mapping
from contextlib import closing
from typing import Self

from tests.support.ports import HOST, free_port
from tests.support.process import Process

# In place of the user's own, so that the servers on the run's shared Redis share an archive.
_DATA_HOME = tempfile.TemporaryDirectory(prefix="hopstar-data-")


class ServerProcess(Process):
    """The store is the caller's to choose: give `--redis` or `--data`.

    `env` adds to this process's environment, less any `HOPSTAR_` settings of its own.
    """

    def __init__(
        self, *flags: object, env: Mapping[str, str] | None = None, port: int | None = None
    ) -> None:
        self.port = port or free_port()
        self.url = f"http://{HOST}:{self.port}"
        self.ws_url = f"ws://{HOST}:{self.port}/ws"
        command = (sys.executable, "-m", "hopstar_server", "serve", "--port", self.port, *flags)
        super().__init__([str(word) for word in command], environment(env))

    def start(self, wait: bool = True) -> Self:
        super().start()
        if wait:
            self.wait_until(self.ready)
        return self

    def ready(self) -> bool:
        """Whether `/readyz` succeeds now."""
        try:
            with closing(http.client.HTTPConnection(HOST, self.port, timeout=5)) as connection:
                connection.request("GET", "/readyz")
                return connection.getresponse().status == 200
        except (OSError, http.client.HTTPException):
            return False


def environment(extra: Mapping[str, str] | None = None) -> dict[str, str]:
    """An environment for a Hopstar process that the developer's own settings cannot reach."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("HOPSTAR_")}
    return {**kept, "PYTHONUNBUFFERED": "1", "XDG_DATA_HOME": _DATA_HOME.name, **(extra or {})}
