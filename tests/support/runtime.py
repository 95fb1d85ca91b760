"""The runtime for offline play, installed once for a checkout by the command that operators run."""

import subprocess
import sys
from pathlib import Path

from hopstar_server.offline.runtime import read_runtime
from tests.support.paths import ROOT


def installed_runtime() -> Path:
    """The folder to give to `--offline-runtime`."""
    folder = ROOT / ".tools" / "offline"
    if not read_runtime(folder):
        command = "hopstar_server", "offline", "install", "--offline-runtime", folder
        subprocess.run([sys.executable, "-m", *command], check=True)
    return folder
