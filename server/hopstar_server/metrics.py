"""What the server counts, for Prometheus."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from typing import get_args

from prometheus_client import REGISTRY, Counter, Gauge, disable_created_metrics
from prometheus_client.core import HistogramMetricFamily
from prometheus_client.registry import Collector

from hopstar_protocol.errors import ErrorCode

_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5)
_EVICTION_CAUSES = (
    "flood",
    "no_heartbeat",
    "no_hello",
    "server_full",
    "slow_reader",
    "too_big",
    "too_many_connections",
)


class Timings(Collector):
    """A histogram that only the event loop writes to. The library's takes two locks each time."""

    def __init__(self, name: str, description: str) -> None:
        self._name, self._description = name, description
        self._counts = [0] * (len(_SECONDS) + 1)
        self._sum = 0.0
        REGISTRY.register(self)

    def observe(self, seconds: float) -> None:
        self._counts[bisect_left(_SECONDS, seconds)] += 1
        self._sum += seconds

    def collect(self) -> Iterator[HistogramMetricFamily]:
        bounds = *(str(float(bound)) for bound in _SECONDS), "+Inf"
        buckets = list(zip(bounds, accumulate(self._counts), strict=True))
        yield HistogramMetricFamily(self._name, self._description, buckets, self._sum)


disable_created_metrics()  # type: ignore[no-untyped-call]

CONNECTIONS = Gauge("hopstar_connections", "Open WebSocket connections")
ROOMS = Gauge("hopstar_rooms", "Rooms open on this node")
STORE_UP = Gauge("hopstar_store_up", "1 while the store takes writes")
MOVE_SECONDS = Timings("hopstar_move_seconds", "From a move to its ok")
COMMIT_SECONDS = Timings("hopstar_commit_seconds", "An append to a log")
CONFLICTS = Counter("hopstar_conflicts", "Appends that lost a race and were decided again")
REWINDS = Counter("hopstar_rewinds", "Logs that came back without entries that they had had")
REPAIRS = Counter("hopstar_repairs", "Logs that lacked entries that this node had", ["outcome"])
REFUSALS = Counter("hopstar_refusals", "Requests answered with an error", ["code"])
EVICTIONS = Counter("hopstar_evictions", "Connections that the server dropped", ["cause"])
CPU_QUEUE = Gauge("hopstar_cpu_queue", "CPU turns waiting for a worker")
CPU_RESTARTS = Counter("hopstar_cpu_restarts", "CPU workers replaced after a crash or a hang")
JOB_QUEUE = Gauge("hopstar_job_queue", "Imports, exports and the like waiting for a worker")
JOB_SECONDS = Counter("hopstar_job_seconds", "Processor time that those jobs took")
JOB_RESTARTS = Counter("hopstar_job_restarts", "Job workers replaced after a crash or a hang")
ARCHIVE_UP = Gauge("hopstar_archive_up", "1 while this node reaches the store's archive")
ARCHIVED = Counter("hopstar_archived", "States of rooms that this node saved in the archive")
PUSHES = Counter("hopstar_pushes", "Notifications handed to push services", ["outcome"])

# Prometheus sees no rise in a series that first appears at 1.
for _code in get_args(ErrorCode):
    REFUSALS.labels(_code)
for _outcome in ("repaired", "failed"):
    REPAIRS.labels(_outcome)
for _outcome in ("sent", "dead", "failed"):
    PUSHES.labels(_outcome)
for _cause in _EVICTION_CAUSES:
    EVICTIONS.labels(_cause)
