"""Writing to connections without ever waiting for one."""

import asyncio
from collections import deque

from hopstar_protocol.encoding import Encoding
from hopstar_server.node.watcher import Outgoing
from hopstar_server.ws.connection import Connection
from hopstar_server.ws.framing import encode_message

_BACKGROUND_WRITES_A_TURN = 32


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

    __slots__ = ("background", "scheduled", "urgent")

    def __init__(self) -> None:
        self.urgent: list[SendQueue] = []
        self.background: deque[SendQueue] = deque()
        self.scheduled = False

    def schedule(self) -> None:
        self.scheduled = True
        asyncio.get_running_loop().call_soon(self._flush_some)

    def _flush_some(self) -> None:
        background = self.background
        # The share grows with the queue, so that spectators keep up however busy the loop is.
        share = min(len(background), _BACKGROUND_WRITES_A_TURN + len(background) // 16)
        queues, self.urgent, self.scheduled = self.urgent, [], False
        queues += [background.popleft() for _ in range(share)]
        if background:
            self.schedule()
        for send_queue in queues:
            send_queue.flush()
