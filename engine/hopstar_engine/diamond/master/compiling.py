"""Turning annotated functions into machine code, with a disk cache that cannot go stale."""

import inspect
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np

from hopstar_engine.diamond.master.disk_cache import verified

_Function = TypeVar("_Function", bound=Callable[..., Any])

_SCALARS = {int: numba.int64, float: numba.float32, bool: numba.boolean, None: numba.void}
_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "fastmath": True,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
}
_CACHE_LINE = 64

single = cast(Callable[[float], float], np.float32)
"""Rounds to single precision, which is what `float` means in a kernel's signature."""


def kernel(function: _Function) -> _Function:
    """Compile now. An argument is a scalar, or a record annotated with its NumPy layout."""
    signature = inspect.signature(function)
    arguments = (_numba_type(each.annotation) for each in signature.parameters.values())
    types = _numba_type(signature.return_annotation)(*arguments)
    # Numba notices changes to a function's own file only, though it compiles in whatever the
    # function calls. It names cache files after the function, so a checksum of all the
    # kernels' files goes into the name.
    source = Path(inspect.getfile(function))
    folders = Path(__file__).parent, source.parent
    function.__qualname__ = f"v{_fingerprint(*folders):08x}.{function.__name__}"
    try:
        # Without types nothing is compiled yet, so this only asks where the cache is.
        cache_folder = cast(str, numba.njit(cache=True)(function).stats.cache_path)
        with verified(Path(cache_folder), f"{source.stem}.{function.__qualname__}"):
            compiled = numba.njit(types, cache=True, **_OPTIONS)(function)
    except (RuntimeError, OSError):
        # No folder for the cache is writable, or the disk is full.
        compiled = numba.njit(types, **_OPTIONS)(function)
    return cast(_Function, compiled)


def layout(**fields: Any) -> np.dtype[Any]:
    """A record's fields, each a type or a type and a shape.

    Kernels take records because one is passed as a bare pointer, with every shape a constant.
    """
    return np.dtype(list(fields.items()), align=True)


def allocate(fields: np.dtype[Any]) -> Any:
    """A record of zeros that starts on a cache line, as vector loads like."""
    memory = np.zeros(fields.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + fields.itemsize].view(fields).view(np.recarray)[0]


def _numba_type(annotation: Any) -> Any:
    if hasattr(annotation, "__metadata__"):
        return numba.from_dtype(annotation.__metadata__[0])
    return _SCALARS[annotation]


@cache
def _fingerprint(*folders: Path) -> int:
    sources = sorted({path for folder in folders for path in folder.glob("*.py")})
    texts = (path.read_bytes() for path in sources)
    return zlib.crc32(b"".join(text for text in texts if b"compiling import" in text))
