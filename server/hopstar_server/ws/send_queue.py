"""Writing to connections without ever waiting for one."""

import asyncio
import time
from collections import deque

from hopstar_protocol.encoding import Encoding
from hopstar_server.node.watcher import Outgoing
from hopstar_server.ws.connection import Connection
from hopstar_server.ws.framing import encode_message

_BACKGROUND_WRITES_A_TURN = 4
_BACKGROUND_WRITES_A_BUSY_SECOND = 20_000


class SendQueue:
    """A connection's unsent messages. Those that are ready together leave in one write."""

    __slots__ = ("_connection", "_encoding", "_flusher", "_frames")

    def __init__(self, connection: Connection, encoding: Encoding, flusher: "Flusher") -> None:
        self._connection = connection
        self._encoding = encoding
        self._flusher = flusher
        self._frames: list[bytes] = []

    def post(self, outgoing: Outgoing, urgent: bool = True) -> None:
        encoding, flusher = self._encoding, self._flusher
        framed = outgoing.encoded.get(encoding)
        if framed is None:
            framed = outgoing.encoded[encoding] = encode_message(encoding, outgoing.message)
        if urgent:
            flusher.urgent.append(self)
        elif not self._frames:
            flusher.background.append(self)
        self._frames.append(framed)
        if not flusher.scheduled:
            flusher.schedule()

    def reply(self, message: object) -> None:
        self._frames.append(encode_message(self._encoding, message))
        self._flusher.urgent.append(self)
        if not self._flusher.scheduled:
            self._flusher.schedule()

    def flush(self) -> None:
        if frames := self._frames:
            self._connection.send(b"".join(frames))
            frames.clear()


class Flusher:
    """Flushes send queues once in each turn of the event loop: all the players', and a few of the
    spectators', so that a crowd holds up no game.

    Writes also cost less in a row than spread among other work. A queue appends itself to `urgent`
    or `background`, which saves four method calls for each move.
    """

    __slots__ = ("_flushed_at", "_loop", "background", "scheduled", "urgent")

    def __init__(self) -> None:
        self.urgent: list[SendQueue] = []
        self.background: deque[SendQueue] = deque()
        self.scheduled = False
        self._loop = asyncio.get_running_loop()
        self._flushed_at: float | None = None
        """When the last share was written, if more were left."""

    def schedule(self) -> None:
        self.scheduled = True
        self._loop.call_soon(self._flush_some)

    def _flush_some(self) -> None:
        queues, self.urgent, self.scheduled = self.urgent, [], False
        for send_queue in queues:
            send_queue.flush()
        background = self.background
        if len(background) > _BACKGROUND_WRITES_A_TURN:
            self._flush_background()
        else:
            self._flushed_at = None
            while background:
                background.popleft().flush()

    def _flush_background(self) -> None:
        # The share grows with the turn, so that spectators keep up however busy the loop is.
        waited = time.monotonic() - self._flushed_at if self._flushed_at else 0
        share = _BACKGROUND_WRITES_A_TURN + int(waited * _BACKGROUND_WRITES_A_BUSY_SECOND)
        for _ in range(min(share, len(self.background))):
            self.background.popleft().flush()
        self._flushed_at = None
        if self.background:
            self._flushed_at = time.monotonic()
            self.schedule()
