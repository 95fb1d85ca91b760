"""Keeping damaged cache files away from Numba.

Numba trusts its cache. A file that was cut short raises an error on every start, and one with
damaged machine code crashes the process, so catching errors would not be enough.
"""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def verified(folder: Path, name: str) -> Iterator[None]:
    """Delete a kernel's cache files if they fail their checksum, and record the new one afterwards.

    Processes that compile at the same time may delete each other's files. That costs only a
    second compile, as Numba takes a missing file for a cache miss.
    """
    record = folder / f"{name}.crc"
    recorded = record.read_bytes() if record.exists() else None
    if _checksum(folder, name) != recorded:
        for path in _files(folder, name):
            path.unlink(missing_ok=True)
    yield
    if (checksum := _checksum(folder, name)) != recorded:
        record.write_bytes(checksum)


def _files(folder: Path, name: str) -> list[Path]:
    """The kernel's index (`.nbi`) and data (`.nbc`) files."""
    return sorted(folder.glob(f"{name}-*.nb[ic]"))


def _checksum(folder: Path, name: str) -> bytes:
    checksum = 0
    for path in _files(folder, name):
        with suppress(FileNotFoundError):
            checksum = zlib.crc32(path.read_bytes(), checksum)
    return b"%08x" % checksum
