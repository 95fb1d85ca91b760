"""A process that chooses moves. Jobs come on its input and answers go to its output, pickled.

It ends when its input does, so it never outlives its node.
"""

import os
import pickle
import signal
import struct
import sys
from contextlib import suppress

from hopstar_engine.bots import choose_move

LENGTH = struct.Struct("!I")
_NICENESS = 10


def pack(value: object) -> bytes:
    data = pickle.dumps(value)
    return LENGTH.pack(len(data)) + data


def main() -> None:
    # Ctrl-C reaches the whole process group, and the node ends its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    jobs, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    answer = None
    with suppress(BrokenPipeError):
        while True:
            os.write(answers.fileno(), pack(answer))
            if not (header := jobs.read(LENGTH.size)):
                return
            answer = choose_move(*pickle.loads(jobs.read(*LENGTH.unpack(header))))


if __name__ == "__main__":
    main()
