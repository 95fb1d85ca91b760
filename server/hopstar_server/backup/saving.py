"""Making a backup, while a server may be writing."""

import sqlite3
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from hopstar_server.backup import bundle, databases
from hopstar_server.errors import StartupError

_ATTEMPTS = 1000


def save(folder: Path, file: Path) -> list[str]:
    """Write the backup, and give the names of the databases in it."""
    names = [name for name in databases.NAMES if (folder / name).exists()]
    if not names:
        raise StartupError(f"{folder} has no rooms and no archive. Give the server's --data.")
    _require_replaceable(file, folder)
    with tempfile.TemporaryDirectory(prefix=".hopstar-", dir=file.parent) as scratch:
        copies = [Path(scratch) / name for name in names]
        _copy_at_one_moment([folder / name for name in names], copies)
        for copy in copies:
            try:
                databases.check(copy)
            except databases.Unfit as unfit:
                raise StartupError(f"{folder / copy.name} {unfit}. Nothing was saved.") from None
        bundle.write(file, copies)
    return names


def _require_replaceable(file: Path, folder: Path) -> None:
    if not file.parent.is_dir():
        raise StartupError(f"There is no folder {file.parent} to put the backup in.")
    if file.parent.samefile(folder) and file.name.startswith((*databases.NAMES, "server.lock")):
        raise StartupError(f"{file} is the server's own. Choose another name.")
    if file.exists() and not (file.is_file() and (bundle.is_bundle(file) or _is_empty(file))):
        raise StartupError(
            f"{file} exists, and `hopstar backup` did not make it. It is left alone."
        )


def _is_empty(file: Path) -> bool:
    return not file.stat().st_size


def _copy_at_one_moment(sources: Sequence[Path], copies: Sequence[Path]) -> None:
    """The copies are what a crash would have left, from which a server loses nothing.

    One file after the other is not enough. With the rooms first, the archive could be ahead of
    their logs. With the archive first, a game could be archived and expire between the two.
    """
    with ExitStack() as stack:
        readers = [stack.enter_context(closing(databases.connect(path))) for path in sources]
        witness = stack.enter_context(closing(databases.connect(sources[-1])))
        for _ in range(_ATTEMPTS):
            before = _version(witness)
            # In WAL mode a reader keeps the view that it began with, and holds up no writer.
            for reader in reversed(readers):
                reader.execute("BEGIN")
                reader.execute("SELECT count(*) FROM sqlite_master").fetchone()
            if len(readers) == 1 or _version(witness) == before:
                break
            for reader in readers:
                reader.rollback()
        else:
            raise StartupError("The archive was never still for a moment. Try again.")
        for reader, path in zip(readers, copies, strict=True):
            with closing(sqlite3.connect(path)) as copy:
                reader.backup(copy)
            reader.rollback()


def _version(db: sqlite3.Connection) -> object:
    """It changes whenever another connection commits."""
    return db.execute("PRAGMA data_version").fetchone()
