"""Writing to connections without ever waiting for one."""

import asyncio
from collections import deque

from hopstar_protocol.encoding import Encoding
from hopstar_server.gateway.connection import Connection
from hopstar_server.gateway.framing import frame
from hopstar_server.node.watcher import Parcel

_CROWD_WRITES_A_TURN = 32


class Outbox:
    """A connection's unsent messages. Those that are ready together leave in one write."""

    __slots__ = ("_connection", "_courier", "_encoding", "_frames")

    def __init__(self, connection: Connection, encoding: Encoding, courier: "Courier") -> None:
        self._connection = connection
        self._encoding = encoding
        self._courier = courier
        self._frames: list[bytes] = []

    def post(self, parcel: Parcel, urgent: bool = True) -> None:
        encoding, courier = self._encoding, self._courier
        framed = parcel.packed.get(encoding)
        if framed is None:
            framed = parcel.packed[encoding] = frame(encoding, parcel.message)
        if urgent:
            courier.urgent.append(self)
        elif not self._frames:
            courier.crowd.append(self)
        self._frames.append(framed)
        if not courier.called:
            courier.call()

    def reply(self, message: object) -> None:
        self._frames.append(frame(self._encoding, message))
        self._courier.urgent.append(self)
        if not self._courier.called:
            self._courier.call()

    def flush(self) -> None:
        if frames := self._frames:
            self._connection.send(b"".join(frames))
            frames.clear()


class Courier:
    """Empties outboxes: every player's at once, and spectators' a few in each turn of the event
    loop, so that a crowd holds up no game.

    System calls also cost less one after another than spread among the work of each move.
    Outboxes join the queues themselves, as a call for that would run four times for each move.
    """

    __slots__ = ("called", "crowd", "urgent")

    def __init__(self) -> None:
        self.urgent: list[Outbox] = []
        self.crowd: deque[Outbox] = deque()
        self.called = False

    def call(self) -> None:
        self.called = True
        asyncio.get_running_loop().call_soon(self._make_round)

    def _make_round(self) -> None:
        crowd = self.crowd
        # The share grows with the queue, so that spectators keep up however busy the loop is.
        share = min(len(crowd), _CROWD_WRITES_A_TURN + len(crowd) // 16)
        outboxes, self.urgent, self.called = self.urgent, [], False
        outboxes += [crowd.popleft() for _ in range(share)]
        if crowd:
            self.call()
        for outbox in outboxes:
            outbox.flush()
