"""Putting a backup in place of a stopped server's data."""

import filecmp
import itertools
import os
import shutil
import sqlite3
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from hopstar_server.backup import bundle, databases
from hopstar_server.backup.databases import ARCHIVE, NAMES, ROOMS
from hopstar_server.errors import StartupError

_UNFINISHED = b"A restore was cut off. Run `hopstar restore` again.\n"
"""It stands in for the rooms while the files change, so that no server starts on a mixture."""


class Restored(NamedTuple):
    """`replaced` is a backup of what the folder held, if it held anything."""

    names: list[str]
    changed: bool
    replaced: Path | None


def restore(file: Path, folder: Path) -> Restored:
    if not file.is_file():
        raise StartupError(f"There is no file {file}.")
    folder.mkdir(parents=True, exist_ok=True)
    lock, staging = folder / "server.lock", folder / ".restoring"
    with ExitStack() as stack:
        held = stack.enter_context(closing(sqlite3.connect(lock, timeout=0, isolation_level=None)))
        _give_to_owner(folder, lock)
        _require_unused(folder, held)
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir(0o700)
        stack.callback(shutil.rmtree, staging, ignore_errors=True)
        names = _unpack_and_check(file, staging)
        if all(_are_equal(staging / name, folder / name) for name in bundle.MEMBERS):
            return Restored(names, False, None)
        replaced = _keep_present_data(folder)
        _swap_in(staging, folder)
    return Restored(names, True, replaced)


def _require_unused(folder: Path, lock: sqlite3.Connection) -> None:
    """Take the server's lock, and see that nothing else has a database open.

    A node on Redis takes no lock, but may have its archive here.
    """
    busy = not _take_exclusively(lock)
    for path in filter(Path.exists, (folder / name for name in NAMES)):
        if not busy:
            with closing(databases.connect(path, timeout=0)) as db:
                busy = not _take_exclusively(db)
    if busy:
        raise StartupError(
            f"A server or another command is using {folder}, and would go on with the old data. "
            "Stop it, and restore again. Nothing was changed."
        )


def _take_exclusively(db: sqlite3.Connection) -> bool:
    """False only if another has the file: a damaged one is what a restore is for."""
    try:
        db.execute("PRAGMA locking_mode=EXCLUSIVE")
        db.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY
    return True


def _unpack_and_check(file: Path, staging: Path) -> list[str]:
    try:
        bundle.unpack(file, staging)
        names = [name for name in NAMES if (staging / name).exists()]
        for name in names:
            databases.check(staging / name)
    except databases.Unfit as unfit:
        raise StartupError(f"{file} {unfit}. Nothing was changed.") from None
    return names


def _are_equal(one: Path, other: Path) -> bool:
    if one.exists() and other.exists():
        return filecmp.cmp(one, other, shallow=False)
    return one.exists() == other.exists()


def _keep_present_data(folder: Path) -> Path | None:
    """Save the files byte for byte, damaged or not, under a name that nothing else has."""
    present = [folder / name for name in bundle.MEMBERS if (folder / name).exists()]
    if not present or _was_cut_off(folder):
        return None
    stem = time.strftime("replaced-%Y%m%d-%H%M%S")
    suffixes = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    file = next(path for end in suffixes if not (path := folder / f"{stem}{end}.zip").exists())
    bundle.write(file, present)
    return file


def _was_cut_off(folder: Path) -> bool:
    """If so, that restore has already saved what the folder held."""
    rooms = folder / ROOMS
    is_small = rooms.exists() and rooms.stat().st_size == len(_UNFINISHED)
    return is_small and rooms.read_bytes() == _UNFINISHED


def _swap_in(staging: Path, folder: Path) -> None:
    # SQLite would apply an old file's journal to the new one.
    for name, journal in itertools.product(NAMES, ("-wal", "-shm", "-journal")):
        (folder / f"{name}{journal}").unlink(missing_ok=True)
    (staging / "unfinished").write_bytes(_UNFINISHED)
    bundle.move_durably(staging / "unfinished", folder / ROOMS)
    for name in ARCHIVE, ROOMS:
        if (staging / name).exists():
            _give_to_owner(folder, staging / name)
            bundle.move_durably(staging / name, folder / name)
        else:
            (folder / name).unlink(missing_ok=True)


def _give_to_owner(folder: Path, path: Path) -> None:
    """After a restore by root, the server's own user must still be able to write."""
    if sys.platform != "win32" and os.geteuid() == 0 and (owner := folder.stat()).st_uid:
        os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
