"""Keeping clients from taking the process's last file descriptors.

The system gives a new socket the lowest free descriptor, so its number says how many were in use,
whatever they were used for. Clients are kept out of the highest numbers, which leaves those to the
store's connections, to workers and to imports.
"""

import asyncio
import sys
from contextlib import suppress
from enum import IntEnum

from hopstar_server import incidents, metrics

if sys.platform != "win32":
    import resource

_CURE = (
    "Raise the hard limit on open files (ulimit -Hn, LimitNOFILE= in systemd, --ulimit nofile= in "
    "Docker), or add nodes."
)


class Pressure(IntEnum):
    NONE = 0
    NO_KEEP_ALIVE = 1
    NO_WEBSOCKETS = 2
    """Pages are still served, so that they can tell the player why they cannot connect."""
    NO_CONNECTIONS = 3


def raise_limit() -> None:
    if sys.platform != "win32":
        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS reports no hard limit, but may refuse more than 10,240.
        for wanted in (10_240, 2**16) if most == resource.RLIM_INFINITY else (most,):
            if 0 <= allowed < wanted:
                with suppress(ValueError, OSError):
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def pressure_on(transport: asyncio.BaseTransport) -> Pressure:
    """How short of descriptors the process was when it accepted this connection."""
    limit, accepted = _limit(), transport.get_extra_info("socket")
    if limit is None or accepted is None:
        return Pressure.NONE
    reserve = min(max(limit // 16, 32), 256)
    thresholds = (limit - 2 * reserve) * 3 // 4, limit - 2 * reserve, limit - reserve
    return Pressure(sum(accepted.fileno() >= threshold for threshold in thresholds))


def report_refusal() -> None:
    metrics.EVICTIONS.labels("server_full").inc()
    cause = f"the limit of {_limit()} open files is near, so new connections are refused"
    incidents.warn("out of file descriptors", cause, cure=_CURE)


def _limit() -> int | None:
    """It is read each time, as `prlimit` can change it while the node runs."""
    if sys.platform == "win32":
        return None
    allowed, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return None if allowed == resource.RLIM_INFINITY else allowed
