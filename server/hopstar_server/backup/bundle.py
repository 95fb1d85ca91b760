"""The backup's file: a ZIP of the databases and a small manifest.

A copy of the rooms' file alone, which is how the first release was backed up, is read too.
"""

import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec

from hopstar_server.backup.databases import DAMAGED, FOREIGN, NAMES, NEWER, ROOMS, Unfit
from hopstar_server.version import VERSION

FORMAT = 1
MEMBERS = [f"{name}{suffix}" for name in NAMES for suffix in ("", "-wal")]

_MANIFEST = "hopstar-backup.json"
_MANIFEST_BYTES = 64 * 1024
_SQLITE, _ZIP = b"SQLite format 3\0", b"PK\3\4"
# All that zipfile raises for bad bytes. A `RuntimeError` is for a flag such as encryption.
_BAD_ZIP = BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError


class _Manifest(msgspec.Struct):
    format: int
    hopstar: str = ""
    files: tuple[str, ...] = ()


def write(file: Path, members: Iterable[Path]) -> None:
    """`file` appears whole or not at all, and only its owner can read it."""
    paths = {path.name: path for path in members}
    with tempfile.TemporaryDirectory(prefix=".hopstar-", dir=file.parent) as scratch:
        draft = Path(scratch) / "draft"
        draft.touch(0o600)
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as bundle:
            bundle.writestr(_MANIFEST, msgspec.json.encode(_Manifest(FORMAT, VERSION, (*paths,))))
            for name, path in paths.items():
                bundle.write(path, name)
        move_durably(draft, file)


def is_bundle(file: Path) -> bool:
    try:
        with ZipFile(file) as bundle:
            return _MANIFEST in bundle.namelist()
    except _BAD_ZIP:
        return False


def unpack(file: Path, folder: Path) -> None:
    """Put the backup's databases in an empty folder, or raise `Unfit`."""
    with file.open("rb") as opened:
        head = opened.read(len(_SQLITE))
    if head == _SQLITE:
        shutil.copyfile(file, folder / ROOMS)
        # A plain copy of a running server's file has its latest moves here.
        if (wal := file.with_name(f"{file.name}-wal")).exists():
            shutil.copyfile(wal, folder / f"{ROOMS}-wal")
    elif head.startswith(_ZIP):
        try:
            _unzip(file, folder)
        except (*_BAD_ZIP, msgspec.MsgspecError):
            raise Unfit(DAMAGED) from None
    else:
        raise Unfit(FOREIGN if head else "is empty")


def _unzip(file: Path, folder: Path) -> None:
    with ZipFile(file) as bundle:
        # Otherwise zipfile would seek to before the file's start, which is an `OSError`.
        if any(member.header_offset < 0 for member in bundle.infolist()):
            raise Unfit(DAMAGED)
        if _MANIFEST not in bundle.namelist():
            raise Unfit(FOREIGN)
        with bundle.open(_MANIFEST) as opened:
            manifest = msgspec.json.decode(opened.read(_MANIFEST_BYTES), type=_Manifest)
        if manifest.format > FORMAT:
            raise Unfit(NEWER)
        if not (set(manifest.files) <= set(MEMBERS) and set(manifest.files) & set(NAMES)):
            raise Unfit(DAMAGED)
        needed = sum(bundle.getinfo(name).file_size for name in manifest.files)
        if needed > shutil.disk_usage(folder).free:
            raise Unfit(f"needs {needed / 1e6:,.0f} MB, which the disk does not have free")
        bundle.extractall(folder, manifest.files)


def move_durably(source: Path, target: Path) -> None:
    """Replace `target` in one step, and so that a power cut does not undo it."""
    with source.open("rb+") as opened:
        os.fsync(opened.fileno())
    source.replace(target)
    if sys.platform != "win32":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
