"""An archive of a run's own, on either database, and plain SQL on it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

import psycopg

from tests.support.postgres import PostgresServer

ARCHIVE_PROCESS = "hopstar_server.archive.process"


class DatabaseKind(StrEnum):
    SQLITE = "sqlite"
    POSTGRESQL = "postgresql"


@dataclass(frozen=True)
class ArchiveSite:
    """`folder` is the nodes' `--data`, and `url` their `--database`."""

    folder: Path
    postgres: PostgresServer | None = None
    url: str = ""

    @property
    def file(self) -> Path:
        return self.folder / "archive.sqlite3"

    @property
    def flags(self) -> tuple[object, ...]:
        return "--data", self.folder, *(("--database", self.url) if self.url else ())

    @contextmanager
    def connect(self) -> Iterator[Any]:
        """The driver's own connection. Each statement commits by itself."""
        connection = (
            psycopg.connect(self.url, autocommit=True)
            if self.url
            else sqlite3.connect(self.file, timeout=30, isolation_level=None)
        )
        with closing(connection):
            yield connection


@contextmanager
def archive_site(kind: DatabaseKind, folder: Path, *settings: str) -> Iterator[ArchiveSite]:
    """`settings` are PostgreSQL's."""
    if kind is DatabaseKind.SQLITE:
        yield ArchiveSite(folder / "data")
    else:
        with PostgresServer(folder / "postgres", *settings) as postgres:
            yield ArchiveSite(folder / "data", postgres, postgres.new_database())
