"""Loading rows into a new archive, by each database's fastest way."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bench.archive.models import Row
from bench.databases import ArchiveSite
from hopstar_server.archive import tables
from hopstar_server.archive.database import Database

_INDEXES = *tables.games.indexes, *tables.members.indexes
_SQLITE_PRAGMAS = "journal_mode=OFF", "synchronous=OFF", "cache_size=-500000"


def fill(site: ArchiveSite, batches: Iterable[Mapping[str, Sequence[Row]]]) -> int:
    """The server's own migrations make the tables. Returns the number of games in them."""
    database = Database(site.url or site.file)
    with database.transaction(writing=True) as schema:
        for index in _INDEXES:
            index.drop(schema)
    database.close()
    with site.connect() as db:
        for pragma in () if site.postgres else _SQLITE_PRAGMAS:
            db.execute(f"PRAGMA {pragma}")
        db.execute("BEGIN")
        for batch in batches:
            for table, rows in batch.items():
                (_copy if site.postgres else _insert)(db, table, rows)
        db.execute("COMMIT")
    with database.transaction(writing=True) as schema:
        for index in _INDEXES:
            index.create(schema)
    database.close()
    with site.connect() as db:
        if site.postgres:
            # PostgreSQL would otherwise do both by itself, in the middle of a measurement.
            db.execute("VACUUM ANALYZE")
            db.execute("CHECKPOINT")
        return int(db.execute("SELECT count(*) FROM games").fetchone()[0])


def _insert(db: Any, table: str, rows: Sequence[Row]) -> None:
    names, blanks = ", ".join(rows[0]), ", ".join("?" * len(rows[0]))
    values = (tuple(row.values()) for row in rows)
    db.executemany(f"INSERT INTO {table} ({names}) VALUES ({blanks})", values)


def _copy(db: Any, table: str, rows: Sequence[Row]) -> None:
    with db.cursor().copy(f"COPY {table} ({', '.join(rows[0])}) FROM STDIN") as copy:
        for row in rows:
            copy.write_row(tuple(row.values()))
