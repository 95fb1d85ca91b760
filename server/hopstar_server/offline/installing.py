"""Getting the runtime with npm and pip, which know the operator's mirrors and proxies."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from hopstar_server.errors import StartupError
from hopstar_server.offline import runtime
from hopstar_server.offline.runtime import MSGSPEC, PYODIDE, Pin

_COMPLAINT_LINES = 3


def install(folder: Path, tell: Callable[[str], None]) -> bool:
    """Whether anything was missing.

    Each package is checked and then renamed into place, so neither a server nor another installer
    can see a part of one.
    """
    clients = {PYODIDE: ("npm", _npm), MSGSPEC: ("pip", _pip)}
    missing = [
        (pin, client, command())
        for pin, (client, command) in clients.items()
        if not pin.read(folder)
    ]
    if not missing:
        return False
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".installing-", dir=folder) as name:
        staging = Path(name)
        for pin, client, words in missing:
            tell(f"Getting {pin.name} with {client}.")
            _fetch(pin, client, words, staging)
        for pin, _, _ in missing:
            # The server may run as another user.
            (staging / pin.name).chmod(0o644)
            (staging / pin.name).replace(folder / pin.name)
    return True


def _npm() -> list[str]:
    if not (npm := shutil.which("npm")):
        raise StartupError("npm is not on PATH. It comes with Node.js: install that and try again.")
    package = f"pyodide@{runtime.PYODIDE_VERSION}"
    return [npm, "pack", package, "--ignore-scripts", "--loglevel=error"]


def _pip() -> list[str]:
    if not find_spec("pip"):
        raise StartupError(f"This Python has no pip. Add it with: {sys.executable} -m ensurepip")
    return [
        *(sys.executable, "-m", "pip", "download", f"msgspec=={runtime.MSGSPEC_VERSION}"),
        *("--platform", runtime.PLATFORM, "--python-version", runtime.PYTHON_VERSION),
        *("--only-binary=:all:", "--no-deps", "--dest=.", "--quiet", "--disable-pip-version-check"),
    ]


def _fetch(pin: Pin, client: str, command: list[str], staging: Path) -> None:
    done = subprocess.run(
        command, cwd=staging, stdin=subprocess.DEVNULL, capture_output=True, errors="replace"
    )
    if done.returncode:
        said = " ".join(done.stderr.strip().splitlines()[:_COMPLAINT_LINES])
        raise StartupError(
            f"{client} could not get {pin.name}, so nothing was installed. "
            + (f"It said: {said}" if said else f"Its exit status was {done.returncode}.")
        )
    if not pin.read(staging):
        raise StartupError(
            f"The {pin.name} from {client} does not have the SHA-256 {pin.sha256}, so nothing was "
            f"installed. Check {client}'s registry and cache, and try again."
        )
