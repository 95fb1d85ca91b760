"""Moving from the archive's file to PostgreSQL."""

from contextlib import closing
from pathlib import Path

from sqlalchemy import func, select

from hopstar_server.archive import tables
from hopstar_server.archive.database import Database, upsert

_ROWS_AT_ONCE = 500


def copy(source: Path, target: Path | str) -> int:
    """Add to `target` whatever it lacks, all or nothing. Gives the number of games in `source`."""
    with (
        closing(Database(source)) as old,
        closing(Database(target)) as new,
        old.transaction() as reading,
        new.transaction(writing=True) as writing,
    ):
        for table in tables.metadata.sorted_tables:
            for rows in reading.execute(select(table)).mappings().partitions(_ROWS_AT_ONCE):
                upsert(writing, table, [dict(row) for row in rows], overwrite=False)
        return reading.scalar(select(func.count()).select_from(tables.games)) or 0
