"""A worker process. Calls come on its input and results go to its output, pickled.

It ends when its input does, so it never outlives its node.
"""

import functools
import os
import pickle
import signal
import sys
import threading
from contextlib import suppress

from hopstar_engine.bots import warm_up
from hopstar_server.pipes import pack, read

_NICENESS = 10


def is_warm() -> bool:
    """The first call starts the compiler, beside which the lower levels go on playing."""
    return not _compiler().is_alive()


@functools.cache
def _compiler() -> threading.Thread:
    thread = threading.Thread(target=warm_up, daemon=True)
    thread.start()
    return thread


def main() -> None:
    # Ctrl-C reaches the whole process group, and the node ends its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    calls, results = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    result = None
    with suppress(BrokenPipeError):
        while True:
            results.write(pack(result))
            results.flush()
            if not (call := read(calls)):
                break
            result = pickle.loads(call)()
    # The interpreter's own shutdown could crash under a compiler that is still running.
    os._exit(0)


if __name__ == "__main__":
    main()
