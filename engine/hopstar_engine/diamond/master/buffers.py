"""Each thread's own workspace, beam and tree, and the timer that ends a search."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from hopstar_engine.diamond.master import tables
from hopstar_engine.diamond.master.beam import BEAM
from hopstar_engine.diamond.master.compiling import allocate
from hopstar_engine.diamond.master.moving import index_cells
from hopstar_engine.diamond.master.tree import TREE
from hopstar_engine.diamond.master.weights import Network
from hopstar_engine.diamond.master.workspace import WORKSPACE, Workspace
from hopstar_engine.diamond.state import DiamondState

NO_LIMIT = 1 << 62


class ThreadBuffers(threading.local):
    def __init__(self) -> None:
        self.work = allocate(WORKSPACE)
        self.beam = allocate(BEAM)
        self.tree = allocate(TREE)

    def set_up(self, state: DiamondState, network: Network) -> Workspace:
        work = self.work
        tables.load_rules(work, state.rules)
        network.load_into(work)
        work["cells"] = tables.encode(state.cells)
        work["node_limit"], work["noise"] = NO_LIMIT, 1
        index_cells(work)
        return work


BUFFERS = ThreadBuffers()


def is_stopped(work: Workspace) -> bool:
    return bool(work["nodes"] > work["node_limit"])


@contextmanager
def time_limit(work: Workspace, deadline: float) -> Iterator[None]:
    """Stop the search at this `perf_counter` time. Compiled code has no clock to read."""
    work["node_limit"] = NO_LIMIT
    seconds = deadline - time.perf_counter()
    timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), _stop, (work,))
    if seconds > 0:
        timer.start()
    else:
        _stop(work)
    try:
        yield
    finally:
        if seconds > 0:
            timer.cancel()
            # A timer that fired late would stop the next search.
            timer.join()
        work["node_limit"] = NO_LIMIT


def _stop(work: Workspace) -> None:
    work["node_limit"] = -1
