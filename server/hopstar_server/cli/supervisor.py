"""Several nodes behind one port. Each is a whole node; they share only the socket and Redis."""

import multiprocessing
import signal
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

import structlog

from hopstar_server.cli.logs import configure_logs
from hopstar_server.cli.running import Config, run_node
from hopstar_server.errors import StartupError

log = structlog.get_logger()

_READY = ""
_RESTART_SECONDS = 0.5
_DRAIN_SECONDS = 4.8


def supervise(
    config: Config, listener: socket.socket, count: int, on_ready: Callable[[], None]
) -> None:
    """Run until a signal, replacing any worker that dies."""
    configure_logs()
    spawner = multiprocessing.get_context("spawn")
    reports, reporter = spawner.Pipe(duplex=False)

    def start(number: int) -> BaseProcess:
        port = config.metrics_port and config.metrics_port + number
        arguments = replace(config, metrics_port=port), listener, reporter
        worker = spawner.Process(target=_work, args=arguments)
        worker.start()
        return worker

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    workers: list[BaseProcess] = []
    try:
        workers.extend(map(start, range(count)))
        ready = 0
        while True:
            wait([reports, *(worker.sentinel for worker in workers)])
            while reports.poll():
                if (report := reports.recv()) == _READY:
                    if (ready := ready + 1) == count:
                        on_ready()
                elif ready < count:
                    raise StartupError(report)
                else:
                    # The other workers are serving, and must not stop for this one's sake.
                    log.error("a worker cannot start", cause=report)
            for number, worker in enumerate(workers):
                if worker.exitcode is not None and not reports.poll():
                    log.error("replacing a worker", worker=worker.pid, exit_code=worker.exitcode)
                    time.sleep(_RESTART_SECONDS)
                    workers[number] = start(number)
    except KeyboardInterrupt:
        pass
    finally:
        listener.close()
        _stop(workers)


def _stop(workers: list[BaseProcess]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    for worker in workers:
        worker.terminate()
    deadline = time.monotonic() + _DRAIN_SECONDS
    for worker in workers:
        worker.join(max(0, deadline - time.monotonic()))
        worker.kill()


def _work(config: Config, listener: socket.socket, reporter: Connection) -> None:
    parent = multiprocessing.parent_process()
    assert parent
    with suppress(KeyboardInterrupt):
        try:
            run_node(config, listener, lambda: reporter.send(_READY), parent.sentinel)
        except StartupError as error:
            reporter.send(str(error))
