"""`hopstar offline install` when it cannot get exactly the pinned packages."""

import os
import subprocess
import sys

import pytest

from hopstar_server.offline.runtime import PYODIDE
from tests.support.waiting import PATIENCE


@pytest.mark.parametrize(
    ("npm", "cause"),
    [
        (f"echo other bytes > {PYODIDE.name}", f"does not have the SHA-256 {PYODIDE.sha256}"),
        ("echo No such version. >&2; exit 1", "It said: No such version."),
        (None, "npm is not on PATH"),
    ],
    ids=["other bytes", "npm fails", "no npm"],
)
def test_it_names_the_cause_and_installs_nothing(tmp_path, npm, cause):
    programs, folder = tmp_path / "bin", tmp_path / "runtime"
    programs.mkdir()
    folder.mkdir()
    if npm:
        (programs / "npm").write_text(f"#!/bin/sh\n{npm}\n")
        (programs / "npm").chmod(0o755)

    done = subprocess.run(
        [sys.executable, "-m", "hopstar_server", "offline", "install", "--offline-runtime", folder],
        env=os.environ | {"PATH": str(programs)},
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )

    assert done.returncode == 1
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
    assert list(folder.iterdir()) == []
