"""Writing to connections without ever waiting for one."""

import asyncio
from collections import deque

from websockets.asyncio.server import ServerConnection
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from hopstar_protocol.encoding import Encoding
from hopstar_server.gateway import incidents
from hopstar_server.node.watcher import Parcel

_CROWD_WRITES_A_TURN = 32


class Socket(ServerConnection):
    client_address = ""
    """As the limits know it, once the connection is admitted."""

    def pause_writing(self) -> None:
        """The backlog is at `write_limit`. A polite close would wait on this very reader."""
        incidents.evicted("slow_reader", self.client_address)
        self.transport.abort()
        super().pause_writing()


class Outbox:
    """A connection's unsent messages. Those that are ready together leave in one write."""

    __slots__ = ("_courier", "_encoding", "_frames", "_socket")

    def __init__(self, socket: ServerConnection, encoding: Encoding, courier: "Courier") -> None:
        self._socket = socket
        self._encoding = encoding
        self._courier = courier
        self._frames: list[bytes] = []

    def post(self, parcel: Parcel, urgent: bool) -> None:
        frame = parcel.packed.get(self._encoding)
        if frame is None:
            frame = parcel.packed[self._encoding] = self._frame(parcel.message)
        if urgent or not self._frames:
            self._courier.call_at(self, urgent)
        self._frames.append(frame)

    def reply(self, message: object) -> None:
        self._frames.append(self._frame(message))
        self.flush()

    def flush(self) -> None:
        frames, socket = self._frames, self._socket
        if frames and socket.protocol.state is State.OPEN and not socket.transport.is_closing():
            socket.transport.write(b"".join(frames))
        frames.clear()

    def _frame(self, message: object) -> bytes:
        opcode = Opcode.BINARY if self._encoding.binary else Opcode.TEXT
        return Frame(opcode, self._encoding.encode(message)).serialize(mask=False)


class Courier:
    """Empties outboxes: every player's at once, and spectators' a few in each turn of the event
    loop, so that a crowd holds up no game.
    """

    def __init__(self) -> None:
        self._urgent: list[Outbox] = []
        self._crowd: deque[Outbox] = deque()

    def call_at(self, outbox: Outbox, urgent: bool) -> None:
        if not (self._urgent or self._crowd):
            asyncio.get_running_loop().call_soon(self._make_round)
        (self._urgent if urgent else self._crowd).append(outbox)

    def _make_round(self) -> None:
        # The share grows with the queue, so that spectators keep up however busy the loop is.
        share = min(len(self._crowd), _CROWD_WRITES_A_TURN + len(self._crowd) // 16)
        outboxes, self._urgent = self._urgent, []
        outboxes.extend(self._crowd.popleft() for _ in range(share))
        if self._crowd:
            asyncio.get_running_loop().call_soon(self._make_round)
        for outbox in outboxes:
            outbox.flush()
