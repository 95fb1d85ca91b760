"""Logs go to standard error: for people on a terminal, and as JSON lines anywhere else."""

import logging
import os
import sys
from contextlib import suppress

import structlog
from structlog.typing import Processor


class _Forgiving(structlog.WriteLogger):
    """A log on a full disk or a closed pipe must not stop the work that was being logged."""

    def msg(self, message: str) -> None:
        with suppress(OSError):
            super().msg(message)

    debug = info = warning = error = critical = exception = msg


def configure_logs() -> None:
    structlog.contextvars.bind_contextvars(pid=os.getpid())
    stamps: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        # Plain tracebacks: the richer ones print local variables, and a token may be among them.
        structlog.processors.format_exc_info,
    ]
    renderer: Processor = (
        structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
        if sys.stderr.isatty()
        else structlog.processors.JSONRenderer()
    )
    structlog.configure([*stamps, renderer], logger_factory=lambda *_: _Forgiving(sys.stderr))
    handler = logging.StreamHandler()
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(renderer, foreign_pre_chain=stamps))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    # It logs each stray or broken handshake as an error, and frames, with tokens, when debugging.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    # It warns of each request that is not HTTP, and anybody can send those.
    logging.getLogger("uvicorn.error").setLevel(logging.ERROR)
