"""A node's workers, found as an operator would find them."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support.process import Process
from tests.support.waiting import eventually_sync


def cpu_worker(node: Process) -> int:
    """The process id of the node's only worker."""
    (worker,) = eventually_sync(lambda: _children(node.pid, "workers.worker\0cpu"))
    return worker


def job_workers(node: Process) -> list[int]:
    return _children(node.pid, "workers.worker\0jobs")


def archive_process(node: Process) -> int:
    (process,) = eventually_sync(lambda: _children(node.pid, "archive.process"))
    return process


@contextmanager
def frozen(workers: list[int]) -> Iterator[None]:
    """Stop the one worker for a while, which stands for work that takes long."""
    (worker,) = workers
    os.kill(worker, signal.SIGSTOP)
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            os.kill(worker, signal.SIGCONT)


def _children(parent: int, command: str) -> list[int]:
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            is_child = f"\nPPid:\t{parent}\n" in (folder / "status").read_text()
            if is_child and command.encode() in (folder / "cmdline").read_bytes():
                found.append(int(folder.name))
    return found
