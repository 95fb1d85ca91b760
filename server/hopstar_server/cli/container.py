"""What the container that this runs in allows it."""

import math
from pathlib import Path

_MEMORY_LIMIT = Path("/sys/fs/cgroup/memory.max")


def memory_for_rooms(workers: int, limit_file: Path = _MEMORY_LIMIT) -> float:
    """Each worker's part of a third of the memory. The rest is for the code and the CPU players."""
    try:
        return int(limit_file.read_text(encoding="ascii")) / 3 / workers
    except (OSError, ValueError):
        return math.inf
