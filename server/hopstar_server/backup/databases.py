"""A data folder's two files, and whether a copy of one is fit to use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from hopstar_server import archive
from hopstar_server.store.sqlite import tables

ROOMS = tables.FILE_NAME
ARCHIVE = archive.FILE_NAME
NAMES = ROOMS, ARCHIVE

FOREIGN = "is not a Hopstar backup"
DAMAGED = "is cut short or damaged"
NEWER = "is from a newer Hopstar. Upgrade this one"

_OWN_TABLES = {ROOMS: {"rooms", "entries", "chat", "claims"}, ARCHIVE: {"alembic_version"}}


class Unfit(Exception):
    """What is wrong with a file, in words that follow its name."""


def connect(path: Path, timeout: float = 10) -> sqlite3.Connection:
    """Unlike a plain connection, this never makes the file."""
    uri = f"{path.resolve().as_uri()}?mode=rw"
    return sqlite3.connect(uri, timeout=timeout, isolation_level=None, uri=True)


def check(copy: Path) -> None:
    """Raise `Unfit` unless a server of this version could start on this copy of one of `NAMES`."""
    try:
        with closing(connect(copy)) as db:
            (page_size,) = db.execute("PRAGMA page_size").fetchone()
            # SQLite would read the missing end of a page as zeros.
            if copy.stat().st_size % page_size:
                raise Unfit(DAMAGED)
            if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise Unfit(DAMAGED)
            found = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
            if not found >= _OWN_TABLES[copy.name]:
                raise Unfit(FOREIGN)
            if _is_newer(copy.name, db):
                raise Unfit(NEWER)
    except (sqlite3.DatabaseError, UnicodeError):
        raise Unfit(DAMAGED) from None


def _is_newer(name: str, db: sqlite3.Connection) -> bool:
    if name == ROOMS:
        return bool(db.execute("PRAGMA user_version").fetchone()[0] > tables.FORMAT)
    revisions = db.execute("SELECT version_num FROM alembic_version")
    return any(archive.is_newer(str(revision)) for (revision,) in revisions)
