import subprocess
import sys

import pytest

from hopstar_server.cli import main
from tests.support.server import environment
from tests.support.waiting import PATIENCE


@pytest.fixture
def hopstar(tmp_path):
    """`hopstar(*arguments)` runs the command to its end, in an empty folder."""

    def run(*arguments, stdin=b""):
        command = [sys.executable, "-m", "hopstar_server", *map(str, arguments)]
        options = {"cwd": tmp_path, "env": environment({"HOPSTAR_DATA": "data"})}
        done = subprocess.run(
            command, input=stdin, capture_output=True, timeout=PATIENCE, check=False, **options
        )
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    return run


@pytest.fixture
def hopstar_here(monkeypatch, capsys, tmp_path):
    """The same in this process, which is far quicker, for what ends before a node starts."""

    def run(*arguments):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr("os.environ", environment({"HOPSTAR_DATA": "data"}))
        monkeypatch.setattr("sys.argv", ["hopstar", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code or 0, *capsys.readouterr()

    return run
