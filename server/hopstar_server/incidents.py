"""Counting and logging the connections and requests that are refused."""

import math
import time
from collections import Counter

import structlog

from hopstar_server import metrics

log = structlog.get_logger()

_QUIET_SECONDS = 10
_logged_at: dict[tuple[str, str], float] = {}
_unlogged: Counter[tuple[str, str]] = Counter()


def evicted(cause: str, address: str) -> None:
    metrics.EVICTIONS.labels(cause).inc()
    warn("connection dropped", cause, address=address)


def warn(event: str, cause: str, **details: str) -> None:
    """Clients decide how often these happen, so each kind is logged at most every 10 s."""
    kind, now = (event, cause), time.monotonic()
    _unlogged[kind] += 1
    if now >= _logged_at.get(kind, -math.inf) + _QUIET_SECONDS:
        _logged_at[kind] = now
        log.warning(event, cause=cause, times=_unlogged.pop(kind), **details)
