"""The archive's process. Calls come on its input and results go to its output, pickled.

It ends when its input does, so it never outlives its node.
"""

import importlib
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, BinaryIO

from hopstar_protocol.errors import Refusal
from hopstar_server.archive.client import SCRUB, QueryCall
from hopstar_server.archive.database import CONNECTIONS, Database
from hopstar_server.archive.rows import ArchiveDown
from hopstar_server.pipes import pack, read

_OTHER_THREADS = 8


class _Server:
    def __init__(self, database: Database, results: BinaryIO) -> None:
        self._database = database
        self._results = results
        self._writing = threading.Lock()
        # Apart, so that deadlines are still worked out while the database hangs.
        self._queries = ThreadPoolExecutor(CONNECTIONS)
        self._others = ThreadPoolExecutor(_OTHER_THREADS)

    def submit(self, number: int, give_up_at: float, call: Any) -> None:
        if isinstance(call, QueryCall):
            self._queries.submit(self._answer, number, give_up_at, partial(self._query, call))
        else:
            work = self._database.scrub if call == SCRUB else call
            self._others.submit(self._answer, number, give_up_at, work)

    def send(self, value: object) -> None:
        with self._writing, suppress(BrokenPipeError):
            self._results.write(pack(value))
            self._results.flush()

    def _query(self, call: QueryCall) -> object:
        query = getattr(importlib.import_module(f"{__package__}.{call.module}"), call.name)
        with self._database.transaction(query.writing) as db:
            return query.run(db, *call.args, **call.kwargs)

    def _answer(self, number: int, give_up_at: float, work: Callable[[], object]) -> None:
        try:
            if time.monotonic() > give_up_at:
                raise ArchiveDown("it is too busy")
            self.send((number, work(), None))
        except Refusal as refusal:
            self.send((number, None, refusal))
        except Exception:
            self.send((number, None, RuntimeError(traceback.format_exc())))


def main() -> None:
    # Ctrl-C reaches the whole process group, and the node ends this process itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    calls, results = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    # The location may hold a password, which a command line would show to every user.
    if location := read(calls):
        server = _Server(Database(pickle.loads(location)), results)
        server.send(None)
        while call := read(calls):
            server.submit(*pickle.loads(call))
    # A thread may be waiting on a database that hangs.
    os._exit(0)


if __name__ == "__main__":
    main()
