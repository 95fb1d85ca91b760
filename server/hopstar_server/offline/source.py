"""Our own Python, as one archive for the browser's worker."""

import io
import zipfile
from collections.abc import Iterator
from fnmatch import fnmatchcase
from importlib.resources import files
from importlib.resources.abc import Traversable

# Patterns of paths, in which `*` also matches a slash.
INCLUDED = ("hopstar_engine/*", "hopstar_protocol/*", "hopstar_server/*")
EXCLUDED = (
    *("*/__pycache__/*", "*.npz", "*.png"),
    *(f"hopstar_server/{name}/*" for name in ("backup", "cli", "http", "offline")),
    *(f"hopstar_server/archive/{name}/*" for name in ("index", "migrations", "tables")),
    *(f"hopstar_server/store/{name}/*" for name in ("redis", "sqlite")),
)


def source_archive() -> bytes:
    """The same bytes on every node. It is not deflated, as gzip does better on the whole."""
    packages = {pattern.partition("/")[0] for pattern in INCLUDED}
    found = {path: file for name in packages for path, file in _walk(files(name), name)}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(found):
            if _matches(path, INCLUDED) and not _matches(path, EXCLUDED):
                archive.writestr(zipfile.ZipInfo(path), found[path].read_bytes())
    return buffer.getvalue()


def _matches(path: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(path, pattern) for pattern in patterns)


def _walk(folder: Traversable, path: str) -> Iterator[tuple[str, Traversable]]:
    for item in folder.iterdir():
        if item.is_dir():
            yield from _walk(item, f"{path}/{item.name}")
        else:
            yield f"{path}/{item.name}", item
