"""What a process has used, as Linux tells it."""

import os
import time
from contextlib import suppress
from pathlib import Path


def cpu_seconds(pid: int) -> float:
    """User and system time of all its threads, without its children's."""
    # This is the clock that `clock_getcpuclockid` names. /proc counts only in hundredths.
    return time.clock_gettime(~pid << 3 | 2)


def family_cpu_seconds(pid: int) -> float:
    """That of the process and all its descendants, even those that have ended."""
    seconds = cpu_seconds(pid) + sum(map(int, _status(pid)[13:15])) / os.sysconf("SC_CLK_TCK")
    for child in children(pid):
        with suppress(OSError):
            seconds += family_cpu_seconds(child)
    return seconds


def children(pid: int, module: str = "") -> list[int]:
    """Its child processes, or those that run this Python module."""
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            is_child = int(_status(int(folder.name))[1]) == pid
            if is_child and module.encode() in (folder / "cmdline").read_bytes():
                found.append(int(folder.name))
    return found


def resident_kib(pid: int) -> int:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") // 1024


def data_kib(pid: int) -> int:
    """What `RLIMIT_DATA` limits."""
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmData:")[2].split()[0])


def _status(pid: int) -> list[str]:
    # The fields are counted from after the name, which may itself have spaces.
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
