"""Whether a store is up, and when it was not."""

import time

import structlog

log = structlog.get_logger()

PROBE_SECONDS = 0.25
_LEAP_MS = 1000
_REMEMBERED = 64


def monotonic_ms() -> int:
    return time.monotonic_ns() // 1_000_000


class Health:
    """While the store is down, writes are refused at once, and only a probe marks it up again.

    So an outage is always recorded before the next write, and players' clocks get that time back.
    """

    def __init__(self, down_since: int | None = None) -> None:
        """`down_since` is a monotonic time, as the store's clock may not have been read yet."""
        self.up = False
        self.outages: tuple[tuple[int, int], ...] = ()
        self.failure: str | None = None if down_since is None else "it does not answer"
        self._answered_at = monotonic_ms() if down_since is None else down_since
        self._store_time: int | None = None

    def answered(self, now: int) -> None:
        """A jump of the store's clock counts as an outage: it was set, or its machine slept."""
        before, answered_at = self._store_time, monotonic_ms()
        began = now - (answered_at - self._answered_at)
        leapt = False
        if before is not None and began - before > _LEAP_MS:
            began, leapt = before, True
        recovered = not self.up and self.failure is not None
        self.up, self._answered_at, self._store_time = True, answered_at, now
        if recovered or leapt:
            self.outages = (*self.outages, (began, now))[-_REMEMBERED:]
            log.info("store is back" if recovered else "store's clock leapt", down_ms=now - began)

    def failed(self, cause: object) -> None:
        was_up, self.up = self.up, False
        self.failure = str(cause) or "it does not answer"
        if was_up:
            log.error("store is down", cause=self.failure)
