"""Limits on rates, counts and floods. `docs/hosts/limits.md` explains each."""

import math
import time
from dataclasses import dataclass, fields, replace
from typing import Self

from hopstar_server.errors import StartupError

_KEPT_WHEN_LIFTED = (
    "hello_seconds",
    "heartbeat_seconds",
    "backlog_bytes",
    "cache_bytes",
    "memory_bytes",
    "repair_seconds",
    "repair_bytes",
)


@dataclass(frozen=True)
class Limits:
    hello_seconds: float = 10
    heartbeat_seconds: float = 10
    backlog_bytes: float = 4 * 1024 * 1024
    repair_seconds: float = 60
    repair_bytes: float = 64 * 1024 * 1024
    requests_per_second: float = 50
    request_burst: float = 400
    flood: float = 500
    address_requests_per_minute: float = 120_000
    connections_per_address: float = 2000
    new_rooms_per_hour: float = 3000
    uploads_per_hour: float = 100
    wrong_codes_per_hour: float = 4000
    account_changes_per_hour: float = 2000
    organising_per_hour: float = 5000
    puzzle_results_per_hour: float = 10_000
    reports_per_hour: float = 10
    chat_lines_per_minute: float = 12
    rooms_per_connection: float = 32
    spectators_per_room: float = 5000
    tournaments_at_once: float = 50
    events_per_room: float = 10_000
    cpu_seconds_per_minute: float = 45
    coach_seconds_per_hour: float = 120
    analyses_per_minute: float = 40
    coach_requests_at_once: float = 64
    work_seconds_per_minute: float = 10
    short_jobs_waiting: float = 512
    long_jobs_waiting: float = 64
    cache_bytes: float = 32 * 1024 * 1024
    memory_bytes: float = math.inf

    @classmethod
    def lifted(cls) -> Self:
        names = (field.name for field in fields(cls) if field.name not in _KEPT_WHEN_LIFTED)
        return cls(**dict.fromkeys(names, math.inf))

    def with_setting(self, setting: str) -> Self:
        """These limits with one changed, by `NAME=NUMBER`."""
        name, _, text = setting.strip().partition("=")
        name = name.lower().replace("-", "_")
        names = [field.name for field in fields(self)]
        if name not in names:
            raise StartupError(f"There is no limit {name!r}. The limits are: {', '.join(names)}.")
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not value > 0:
            raise StartupError(f"The limit {name} needs a number above 0, as in {name}=100.")
        return replace(self, **{name: value})


class TokenBucket:
    """`size` can be spent at once, and comes back at `rate` a second."""

    __slots__ = ("_endless", "_left", "_rate", "_seen_at", "_size")

    def __init__(self, rate: float, size: float) -> None:
        self._endless = math.inf in (rate, size)
        self._rate = rate
        self._size = self._left = size
        self._seen_at = time.monotonic()

    def wait(self, amount: float = 1) -> float:
        """The seconds until `amount` is there to spend."""
        if self._endless:
            return 0
        now = time.monotonic()
        self._left = min(self._size, self._left + (now - self._seen_at) * self._rate)
        self._seen_at = now
        return max(0, (min(amount, self._size) - self._left) / self._rate)

    def take(self, amount: float = 1) -> float:
        """Spend `amount` if it is there, or else give the seconds until it is."""
        if self._endless:
            return 0
        seconds = self.wait(amount)
        if not seconds:
            self._left -= amount
        return seconds

    def spend(self, amount: float = 1) -> None:
        """Spend it, into debt if need be."""
        self.wait()
        self._left -= amount

    @property
    def full(self) -> bool:
        return not self.wait(self._size)


class TokenBuckets(dict[str, TokenBucket]):
    """A bucket for each player or address: `amount` in each period of `seconds`."""

    def __init__(self, amount: float, seconds: float) -> None:
        self._amount = amount
        self._seconds = seconds
        self._prune_at = 0

    def __missing__(self, key: str) -> TokenBucket:
        # A full bucket equals a new one, so full ones are dropped to bound the memory.
        if len(self) >= self._prune_at:
            for full in [name for name, bucket in self.items() if bucket.full]:
                del self[full]
            self._prune_at = 2 * len(self) + 64
        self[key] = TokenBucket(self._amount / self._seconds, self._amount)
        return self[key]
