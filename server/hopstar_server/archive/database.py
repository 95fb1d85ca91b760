"""The connection to the archive: its transactions, its migrations, and how a query is declared."""

import sqlite3
import threading
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from sqlalchemy import (
    URL,
    ColumnElement,
    Connection,
    Engine,
    Executable,
    Table,
    case,
    create_engine,
    event,
    inspect,
    make_url,
    text,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DatabaseError, DataError, IntegrityError, InterfaceError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from hopstar_server.archive import REVISION, is_newer
from hopstar_server.archive.rows import ArchiveDown

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

CONNECTIONS = 4
_WRITE_LOCK = 0x486F7073  # "Hops"
_POSTGRES_DEFAULTS = {
    "application_name": "hopstar",
    "connect_timeout": "3",
    # A host that has vanished is noticed in about ten seconds, and not in the system's two hours.
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
}
_SQLITE_PRAGMAS = "journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "secure_delete=ON"


class Query(Generic[Arguments, Result]):
    """A function of a connection, which runs in one transaction."""

    def __init__(
        self, run: Callable[Concatenate[Connection, Arguments], Result], writing: bool
    ) -> None:
        self.run = run
        self.writing = writing

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Awaitable[Result]:
        """Only a signature: it is how a node calls the query, through `Archive`."""
        raise TypeError("Call a query through `Archive`, or its `run` with a connection.")


def reads(run: Callable[Concatenate[Connection, Arguments], Result]) -> Query[Arguments, Result]:
    return Query(run, writing=False)


def writes(run: Callable[Concatenate[Connection, Arguments], Result]) -> Query[Arguments, Result]:
    """Writers take turns on both databases, so a query may read, decide and write with no race."""
    return Query(run, writing=True)


def upsert(
    db: Connection, table: Table, rows: Sequence[Mapping[str, Any]], overwrite: bool = True
) -> None:
    """Insert the rows. Where one's key is taken, overwrite the given columns or leave it alone."""
    if rows:
        db.execute(_upsert(db.dialect.name, table, tuple(rows[0]) if overwrite else ()), rows)


def next_version(version: ColumnElement[int], now: int) -> ColumnElement[int]:
    """A time, so that it is also higher than any that was given out after a restored backup."""
    return case((version < now, now), else_=version + 1)


@cache
def _upsert(dialect: str, table: Table, overwritten: tuple[str, ...]) -> Executable:
    """Building the statement takes longer than running it."""
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    key = table.primary_key.columns.keys()
    if not overwritten:
        return insert.on_conflict_do_nothing()
    new = {name: insert.excluded[name] for name in overwritten if name not in key}
    return insert.on_conflict_do_update(index_elements=key, set_=new)


class Database:
    """`location` is an SQLite file or a PostgreSQL URL. Any thread may call."""

    def __init__(self, location: Path | str) -> None:
        self._file = location if isinstance(location, Path) else None
        self._engine = _sqlite(location) if isinstance(location, Path) else _postgres(location)
        self._migrating = threading.Lock()
        self._is_current = False

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def transaction(self, writing: bool = False) -> Iterator[Connection]:
        """The first one makes the tables, or brings them up to date."""
        with _failures_as_down():
            if not self._is_current:
                self._migrate()
            with self._begin(writing) as db:
                yield db

    def scrub(self) -> None:
        """Leave no byte of what was deleted in the SQLite file. PostgreSQL's are its own affair."""
        if self._file:
            with _failures_as_down(), self._engine.connect() as db:
                # `secure_delete` misses the copies that are left when rows move between pages.
                db.exec_driver_sql("VACUUM")
                if db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                    raise ArchiveDown("another program is reading the file")

    @contextmanager
    def _begin(self, writing: bool) -> Iterator[Connection]:
        with self._engine.begin() as db:
            if self._file:
                db.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
            elif writing:
                # The limit frees the lock if this process freezes or is cut off while it holds it.
                limit = "set_config('idle_in_transaction_session_timeout', '15s', true)"
                db.exec_driver_sql(f"SELECT {limit}, pg_advisory_xact_lock({_WRITE_LOCK})")
            yield db

    def _migrate(self) -> None:
        with self._migrating:
            if self._file:
                self._file.parent.mkdir(parents=True, exist_ok=True)
                # It holds the push keys. SQLite gives its journal the same permissions.
                self._file.touch(mode=0o600)
            with self._begin(writing=True) as db:
                found = None
                if inspect(db).has_table("alembic_version"):
                    found = db.scalar(text("SELECT version_num FROM alembic_version"))
                if found != REVISION:
                    _upgrade(db, found)
            self._is_current = True


def _upgrade(db: Connection, found: str | None) -> None:
    # Alembic is slow to import, and seldom needed.
    from alembic.command import upgrade
    from alembic.config import Config

    if found and is_newer(found):
        raise ArchiveDown(f"it has revision {found}, but this version reads {REVISION}")
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", "hopstar_server.archive:migrations")
    upgrade(config, "head")


def _sqlite(path: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        # With no isolation level, the driver leaves it to `_begin` to begin.
        connect_args={"isolation_level": None, "timeout": 4},
        pool_size=CONNECTIONS,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in _SQLITE_PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgres(url: str) -> Engine:
    given = make_url(url)
    return create_engine(
        given.set(drivername="postgresql+psycopg", query={**_POSTGRES_DEFAULTS, **given.query}),
        pool_size=CONNECTIONS,
        pool_pre_ping=True,
        hide_parameters=True,
    )


@contextmanager
def _failures_as_down() -> Iterator[None]:
    try:
        yield
    except (IntegrityError, DataError):
        raise
    except (DatabaseError, InterfaceError) as error:
        raise ArchiveDown(" ".join(str(error.orig).split())) from None
    except (PoolTimeout, OSError) as error:
        raise ArchiveDown(str(error)) from None
