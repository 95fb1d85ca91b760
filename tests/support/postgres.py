"""A real PostgreSQL server on a free loopback port."""

import itertools
import os
import pwd
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path
from typing import Self

import psycopg
from psycopg import sql

from tests.support.ports import HOST, free_port
from tests.support.process import Process

_ROLE = "hopstar"
_SETTINGS = (
    f"listen_addresses={HOST}",
    "unix_socket_directories=",
    "lc_messages=C",
    # Only processes die here, never the machine, so a commit is safe without syncing.
    "fsync=off",
    # Kept in the data folder, so that a killed server leaves nothing in /dev/shm.
    "dynamic_shared_memory_type=mmap",
)


class PostgresServer(Process):
    """It can be stopped and started again with the same port and data.

    `settings` override the defaults: `PostgresServer(folder, "fsync=on")`. Its children leave its
    process group, so to make it hang use a `Proxy`, not `freeze`.
    """

    def __init__(self, folder: Path, *settings: str, port: int | None = None) -> None:
        self.port = port or free_port()
        self._programs = _programs()
        self._numbers = itertools.count(1)
        self._as_user: tuple[str, ...] = ()
        self._own_folder: Path | None = None
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root, and nobody else may enter root's test folders.
            user = pwd.getpwnam("nobody")
            ids = f"--reuid={user.pw_uid}", f"--regid={user.pw_gid}"
            self._as_user = ("setpriv", *ids, "--clear-groups")
            folder = self._own_folder = Path(tempfile.mkdtemp(prefix="hopstar-postgres-"))
            os.chown(folder, user.pw_uid, user.pw_gid)
        folder.mkdir(parents=True, exist_ok=True)
        self.data = folder.resolve() / "data"
        options = (f"--{setting}" for setting in (*_SETTINGS, f"port={self.port}", *settings))
        super().__init__(self._command("postgres", "-D", self.data, *options))

    def start(self) -> Self:
        if not self.data.exists():
            flags = f"--username={_ROLE}", "--auth=trust", "--encoding=UTF8", "--locale=C"
            command = self._command("initdb", *flags, "--no-sync", self.data)
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL, cwd=self.data.parent)
        earlier = len(self.output())
        super().start()
        self.wait_until(lambda: "ready to accept connections" in self.output()[earlier:])
        return self

    def stop(self) -> None:
        """Stop at once, as in a crash: connections break, and the next start recovers."""
        if self.running:
            os.kill(self.pid, signal.SIGQUIT)
            self.wait()

    def close(self) -> None:
        self.stop()
        super().close()
        if self._own_folder:
            shutil.rmtree(self._own_folder, ignore_errors=True)

    def new_database(self) -> str:
        """The URL of a new, empty database."""
        name = f"test_{os.getpid()}_{next(self._numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def require_password(self, password: str) -> None:
        """Refuse any later connection without it. Make the databases first."""
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(sql.SQL(f"ALTER ROLE {_ROLE} PASSWORD {{}}").format(password))
        (self.data / "pg_hba.conf").write_text(f"host all all {HOST}/32 scram-sha-256\n")
        self.stop()
        self.start()

    def program(self, name: str) -> str:
        """The path of one of its tools, such as `pg_dump`."""
        return str(self._programs / name)

    def _url(self, database: str) -> str:
        return f"postgresql://{_ROLE}@{HOST}:{self.port}/{database}"

    def _command(self, program: str, *arguments: object) -> list[str]:
        return [str(word) for word in (*self._as_user, self._programs / program, *arguments)]


def _programs() -> Path:
    """The folder of `postgres` and `initdb`. Debian keeps them off PATH."""
    if found := shutil.which("postgres"):
        return Path(found).resolve().parent
    if debian := list(Path("/usr/lib/postgresql").glob("*/bin/postgres")):
        return max(debian, key=lambda program: float(program.parts[-3])).parent
    raise FileNotFoundError("postgres is not on PATH; scripts/test installs it.")
