"""Each thread's own desk and beam, set up for a position, and the alarm that ends a search."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from hopstar_engine.diamond.master import tables
from hopstar_engine.diamond.master.beam import BEAM
from hopstar_engine.diamond.master.compiling import allocate
from hopstar_engine.diamond.master.desk import DESK, Desk
from hopstar_engine.diamond.master.moving import take_stock
from hopstar_engine.diamond.master.weights import Network
from hopstar_engine.diamond.state import DiamondState

NO_LIMIT = 1 << 62


class Study(threading.local):
    def __init__(self) -> None:
        self.desk = allocate(DESK)
        self.beam = allocate(BEAM)

    def set_up(self, state: DiamondState, network: Network) -> Desk:
        desk = self.desk
        tables.lay_out(desk, state.rules)
        network.put_on(desk)
        desk["cells"] = tables.encode(state.cells)
        desk["node_limit"], desk["whim"] = NO_LIMIT, 1
        take_stock(desk)
        return desk


STUDY = Study()


def is_stopped(desk: Desk) -> bool:
    return bool(desk["nodes"] > desk["node_limit"])


@contextmanager
def alarm(desk: Desk, deadline: float) -> Iterator[None]:
    """Stop the desk's search at this `perf_counter` time. Compiled code has no clock to read."""
    seconds = deadline - time.perf_counter()
    timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), _stop, (desk,))
    if seconds > 0:
        timer.start()
    else:
        _stop(desk)
    try:
        yield
    finally:
        if seconds > 0:
            timer.cancel()
            # A late alarm would stop the next search.
            timer.join()
        desk["node_limit"] = NO_LIMIT


def _stop(desk: Desk) -> None:
    desk["node_limit"] = -1
