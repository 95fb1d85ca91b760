"""Turning new work away before a node runs out of memory, so that its games go on.

Rooms and connections are counted, each at a fixed size. The process's own size would not do: it
does not fall when they go, and the node would stay full.
"""

from collections.abc import Sized

from hopstar_protocol.errors import Refusal
from hopstar_server import incidents
from hopstar_server.errors import FULL

ROOM_BYTES = 96 * 1024
"""With a whole game of usual length."""
CONNECTION_BYTES = 12 * 1024

_FOR_NEW_WORK = 0.8
"""The rest is kept for those who come back to a game, or were invited to one."""
_RETRY_MS = 10_000
_CURE = "Give the node more memory, raise its limit memory_bytes, or add nodes."


class Capacity:
    def __init__(self, memory_bytes: float, rooms: Sized) -> None:
        self.connections: Sized = ()
        self._memory_bytes = memory_bytes
        self._rooms = rooms

    @property
    def used(self) -> float:
        """The share of the memory that is taken."""
        taken = len(self._rooms) * ROOM_BYTES + len(self.connections) * CONNECTION_BYTES
        return taken / self._memory_bytes

    @property
    def is_full(self) -> bool:
        return self.used >= _FOR_NEW_WORK

    def admits_connection(self, names_a_room: bool) -> bool:
        if not self.is_full:
            return True
        _warn()
        return names_a_room and self.used < 1

    def require_space(self) -> None:
        """For a new room or a new spectator."""
        if self.is_full:
            _warn()
            raise Refusal("rate_limited", FULL, "server_full", retry_after_ms=_RETRY_MS)


def _warn() -> None:
    incidents.warn("out of memory for rooms", "new work is refused", cure=_CURE)
