"""Redis's time, read now and then and carried forward on this machine's monotonic clock."""

import time

from hopstar_server.store.health import monotonic_ms


class RedisClock:
    def __init__(self) -> None:
        self._offset = time.time_ns() // 1_000_000 - monotonic_ms()
        self.is_set = False

    def now(self) -> int:
        return monotonic_ms() + self._offset

    def set(self, redis_ms: int, asked_at: int) -> None:
        """Redis read its clock at some time since `asked_at`, which bounds the offset both ways.

        The offset moves only as far as it must, so a slow answer cannot make time jump.
        """
        least, most = redis_ms - monotonic_ms(), redis_ms - asked_at
        self._offset = min(max(self._offset, least), most) if self.is_set else (least + most) // 2
        self.is_set = True
