"""A child process that can be killed, frozen and started again, and never outlives its parent."""

import os
import signal
import subprocess
import tempfile
from collections.abc import Callable, Mapping, Sequence
from typing import Self

from tests.support.waiting import PATIENCE, eventually_sync

# It shares the child's process group, and kills that when the pipe from the parent closes.
# No exit handler would do, as the parent may itself be killed.
_WATCHDOG = ("sh", "-c", "trap '' HUP INT TERM; read line; kill -s KILL 0")


class Process:
    """As a context manager it starts on entry and closes on exit."""

    def __init__(self, command: Sequence[str], env: Mapping[str, str] | None = None) -> None:
        self.command = list(command)
        self._env = env
        self._log = tempfile.TemporaryFile("a+b")  # noqa: SIM115
        self._child: subprocess.Popen[bytes] | None = None
        self._watchdog: subprocess.Popen[bytes] | None = None
        self._final_output = b""

    def __enter__(self) -> Self:
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def pid(self) -> int:
        return self._started.pid

    @property
    def running(self) -> bool:
        return self._child is not None and self._child.poll() is None

    def output(self) -> str:
        """All that it has printed on either stream, in every run."""
        return self._printed().decode(errors="replace")

    def start(self) -> Self:
        if self.running:
            raise RuntimeError(f"{self.command} is already running.")
        self._sweep()
        self._child = subprocess.Popen(
            self.command,
            env=self._env,
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=subprocess.STDOUT,
            process_group=0,
        )
        self._watchdog = subprocess.Popen(
            _WATCHDOG,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            process_group=self.pid,
        )
        return self

    def wait(self, timeout: float = PATIENCE) -> int:
        """The exit status."""
        return self._started.wait(timeout)

    def kill(self) -> None:
        """SIGKILL, to this process alone: its children are left to notice."""
        self._started.kill()
        self.wait()

    def terminate(self, wait: bool = True) -> int | None:
        """SIGTERM, and the exit status if it is waited for."""
        self._started.terminate()
        return self.wait() if wait else None

    def freeze(self) -> None:
        """SIGSTOP, to its children too."""
        assert self._watchdog is not None
        os.killpg(self.pid, signal.SIGSTOP)
        self._watchdog.send_signal(signal.SIGCONT)

    def thaw(self) -> None:
        os.killpg(self.pid, signal.SIGCONT)

    def close(self) -> None:
        """Kill it and all that it started, for good. `output` still works."""
        self._sweep()
        self._final_output = self._printed()
        self._log.close()

    def wait_until(self, condition: Callable[[], object], timeout: float = PATIENCE) -> None:
        """Wait for `condition`, and show the output if the process exits or takes too long."""
        try:
            eventually_sync(lambda: condition() or not self.running, timeout)
        except TimeoutError:
            raise TimeoutError(f"{self.command} took too long:\n{self.output()}") from None
        if not self.running and not condition():
            raise RuntimeError(f"{self.command} exited with {self.wait()}:\n{self.output()}")

    @property
    def _started(self) -> subprocess.Popen[bytes]:
        if self._child is None:
            raise RuntimeError(f"{self.command} was never started.")
        return self._child

    def _printed(self) -> bytes:
        if self._log.closed:
            return self._final_output
        log = self._log.fileno()
        return os.pread(log, os.fstat(log).st_size, 0)

    def _sweep(self) -> None:
        if self._watchdog is not None:
            # The watchdog is not yet reaped, so the group's id cannot have been reused.
            os.killpg(self.pid, signal.SIGKILL)
            self._watchdog.communicate()
            self._watchdog = None
            self.wait()
