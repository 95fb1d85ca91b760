"""Python for the browser: two pinned packages, kept in a folder as their registries gave them."""

import hashlib
import io
import tarfile
from dataclasses import dataclass
from pathlib import Path

PYODIDE_VERSION = "314.0.8"
MSGSPEC_VERSION = "0.23.0"
PYTHON_VERSION = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"

_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)


@dataclass(frozen=True)
class Pin:
    name: str
    sha256: str

    def read(self, folder: Path) -> bytes | None:
        """None unless the folder has exactly this file."""
        try:
            body = (folder / self.name).read_bytes()
        except OSError:
            return None
        return body if hashlib.sha256(body).hexdigest() == self.sha256 else None


PYODIDE = Pin(
    f"pyodide-{PYODIDE_VERSION}.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
)
MSGSPEC = Pin(
    f"msgspec-{MSGSPEC_VERSION}-cp314-cp314-{PLATFORM}.whl",
    "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831",
)


@dataclass(frozen=True, repr=False)
class Runtime:
    pyodide: bytes
    msgspec: bytes

    def files(self) -> dict[str, bytes]:
        """What a browser needs of the packages, by name."""
        files = {}
        with tarfile.open(fileobj=io.BytesIO(self.pyodide)) as package:
            for name in _PYODIDE_FILES:
                member = package.extractfile(f"package/{name}")
                assert member
                files[name] = member.read()
        return files | {"msgspec.whl": self.msgspec}


def read_runtime(folder: Path) -> Runtime | None:
    """None if a package is missing, damaged or of another version."""
    pyodide, msgspec = PYODIDE.read(folder), MSGSPEC.read(folder)
    return Runtime(pyodide, msgspec) if pyodide and msgspec else None
