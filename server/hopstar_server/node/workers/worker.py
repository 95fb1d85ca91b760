"""A worker process. Calls come on its input and results go to its output, pickled.

It ends when its input does, so it never outlives its node.
"""

import functools
import os
import pickle
import signal
import struct
import sys
import threading
from contextlib import suppress

from hopstar_engine.bots import warm_up

LENGTH = struct.Struct("!I")
_NICENESS = 10


def pack(value: object) -> bytes:
    data = pickle.dumps(value)
    return LENGTH.pack(len(data)) + data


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
            if not (header := calls.read(LENGTH.size)):
                break
            result = pickle.loads(calls.read(*LENGTH.unpack(header)))()
    # The interpreter's own shutdown could crash under a compiler that is still running.
    os._exit(0)


if __name__ == "__main__":
    main()
