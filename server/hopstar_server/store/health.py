"""Whether a store is up, and when it was not."""

import structlog

log = structlog.get_logger()

PROBE_SECONDS = 0.25
_REMEMBERED = 16


class Health:
    """While it is down, writes are refused at once and only a probe can end the outage.

    So no write succeeds after an outage until that outage is on the list, where clocks see it.
    """

    def __init__(self, now: int) -> None:
        self.up = False
        self.outages: tuple[tuple[int, int], ...] = ()
        self._last_answer = now
        self.failure: str | None = None

    def answered(self, now: int) -> None:
        if not self.up and self.failure is not None:
            self.outages = (*self.outages, (self._last_answer, now))[-_REMEMBERED:]
            log.info("store is back", down_ms=now - self._last_answer)
        self.up = True
        self._last_answer = now

    def failed(self, cause: object) -> None:
        self.failure = str(cause) or type(cause).__name__
        if self.up:
            log.error("store is down", cause=self.failure)
        self.up = False
