"""One WebSocket connection, on the sans-I/O core of `websockets`.

The library's own asyncio layer keeps two tasks, several queues and the handshake for each
connection. That would be most of a room's memory, and nothing here ever waits for a write.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from hopstar_protocol.encoding import ENCODINGS, Encoding
from hopstar_protocol.limits import BEAT_SECONDS, MESSAGE_BYTES
from hopstar_server import descriptors, incidents
from hopstar_server.limits import Limits
from hopstar_server.ws import framing

_SUBPROTOCOLS = [Subprotocol(name) for name in ENCODINGS]
_DATA = frozenset((Opcode.TEXT, Opcode.BINARY, Opcode.CONT))
_CLOSE_SECONDS = 1
_MOST_UNREAD = 4

TICK_SECONDS = 0.1
"""How late a heartbeat's check may come."""
_BEAT_AFTER = BEAT_SECONDS - 3 * TICK_SECONDS


class Connection(asyncio.Protocol):
    """It begins with the handshake, which `on_request` answers by `refuse` or `upgrade`."""

    __slots__ = (
        "_closing",
        "_ended",
        "_fragments",
        "_limits",
        "_loop",
        "_on_request",
        "_open",
        "_pinged_at",
        "_protocol",
        "_received_at",
        "_sent_at",
        "_timer",
        "_transport",
        "_unparsed",
        "_unread",
        "_waiter",
        "address",
        "beat",
    )

    def __init__(self, limits: Limits, on_request: Callable[["Connection", Request], None]) -> None:
        self._limits = limits
        self._on_request = on_request
        self._loop = asyncio.get_running_loop()
        # No compression: it would cost 50 KiB a connection, and its work again for each watcher.
        self._protocol = ServerProtocol(subprotocols=_SUBPROTOCOLS, max_size=MESSAGE_BYTES)
        self._fragments: bytearray | None = None
        self._unread: list[bytes] = []
        self._waiter: asyncio.Future[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._received_at = self._sent_at = self._loop.time()
        self._pinged_at: float | None = None
        self.beat = b""
        """The frame to send when nothing else has been sent for a while, if any."""
        self._open = self._closing = self._ended = False
        self._unparsed = 0
        """The bytes that the library has been given and has not yet made frames of."""

    def refuse(self, status: HTTPStatus, text: str) -> None:
        self._protocol.send_response(self._protocol.reject(status, f"{text}\n"))

    def upgrade(self, request: Request) -> Encoding | None:
        """Become a WebSocket, or else tell the client why not."""
        self._protocol.send_response(self._protocol.accept(request))
        if self._protocol.state is not State.OPEN:
            return None
        # The parser holds on to the request for as long as the connection lasts.
        request.headers.clear()
        self._stop_timer()
        return ENCODINGS[str(self._protocol.subprotocol)]

    def turn_away(self, request: Request, reason: str) -> None:
        """Refuse with a close frame. A browser shows its page that, but never an HTTP status."""
        if self.upgrade(request):
            self._protocol.send_close(CloseCode.TRY_AGAIN_LATER, reason)

    @property
    def pressure(self) -> descriptors.Pressure:
        return descriptors.pressure_on(self._transport)

    async def receive(self) -> bytes | None:
        """The next message, or None when there will be no more."""
        while not self._unread:
            if self._ended:
                return None
            self._waiter = self._loop.create_future()
            await self._waiter
        if len(self._unread) == _MOST_UNREAD and not self._transport.is_closing():
            self._transport.resume_reading()
        return self._unread.pop(0)

    def send(self, frames: bytes) -> None:
        if self._open and not self._transport.is_closing():
            self._sent_at = self._loop.time()
            self._transport.write(frames)

    def check_heartbeat(self, now: float) -> float | None:
        """Beat, ping a client that has gone quiet, or drop it. Gives the time of the next check."""
        if self._protocol.state is not State.OPEN:
            return None
        period, frames = self._limits.heartbeat_seconds, b""
        # Both checks may be late, and a dead client must still be gone within two periods.
        patience = max(period - 2 * TICK_SECONDS, period / 2)
        if self.beat and now >= self._sent_at + _BEAT_AFTER:
            frames = self.beat
        if self._pinged_at is None:
            # A ping that is nearly due goes with the beat, in one write.
            if now >= self._received_at + (0.8 * period if frames else period):
                self._pinged_at = now
                frames += framing.PING
        elif now >= self._pinged_at + patience:
            incidents.evicted("no_heartbeat", self.address)
            self._protocol.fail(CloseCode.INTERNAL_ERROR, "No answer to a ping.")
            self._write_for_protocol()
            return None
        if frames and not self._transport.is_closing():
            self._transport.write(frames)
            # A page's script is not shown a ping.
            self._sent_at = self._sent_at if frames == framing.PING else now
        beat_at = (self._sent_at if self.beat else now) + _BEAT_AFTER
        if self._pinged_at is None:
            return min(beat_at, self._received_at + period)
        return min(beat_at, self._pinged_at + patience)

    def close(self, code: CloseCode, reason: str) -> None:
        if self._open:
            self._protocol.send_close(code, reason)
            self._write_for_protocol()

    def abort(self) -> None:
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(int(min(self._limits.backlog_bytes, 2**30)))
        self.address: str = (transport.get_extra_info("peername") or ("0.0.0.0",))[0]
        """The peer's address, until the gateway replaces it with the client's behind any proxy."""
        self._timer = self._loop.call_later(self._limits.hello_seconds, self.abort)

    def data_received(self, data: bytes) -> None:
        self._received_at, self._pinged_at = self._loop.time(), None
        between_messages = self._open and not self._unparsed and self._fragments is None
        if between_messages and (message := framing.short_message(data)):
            self._deliver(message)
        elif not (between_messages and framing.is_pong(data)):
            self._parse(data)

    def eof_received(self) -> bool:
        """Keep the transport open while it has output, but abort it if the peer never reads."""
        self._close_soon()
        return self._transport.get_write_buffer_size() > 0

    def connection_lost(self, error: Exception | None) -> None:
        self._open = False
        self._stop_timer()
        self._protocol.receive_eof()
        sent = self._protocol.close_sent
        if sent and sent.code == CloseCode.MESSAGE_TOO_BIG and not self._protocol.close_rcvd:
            incidents.evicted("too_big", self.address)
        # Break the reference cycles, as the node seldom collects garbage.
        self._protocol.parser.close()
        self._protocol.parser_exc = self._protocol.handshake_exc = None
        self._end()

    def pause_writing(self) -> None:
        """The backlog is at its limit. Abort, as a close frame would only queue behind it."""
        incidents.evicted("slow_reader", self.address)
        self.abort()

    def _parse(self, data: bytes) -> None:
        self._unparsed += len(data)
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Frame):
                self._unparsed -= framing.size_from_client(event)
                if event.opcode in _DATA:
                    self._assemble(event)
            elif isinstance(event, Request) and not self._protocol.eof_sent:
                # The HTTP server hands over the request by itself, ahead of any frames.
                self._unparsed = 0
                self._on_request(self, event)
        self._write_for_protocol()
        if self._protocol.close_rcvd:
            self._end()

    def _assemble(self, part: Frame) -> None:
        self._fragments = self._fragments or bytearray()
        self._fragments += part.data
        if part.fin:
            message, self._fragments = bytes(self._fragments), None
            self._deliver(message)

    def _deliver(self, message: bytes) -> None:
        self._unread.append(message)
        if len(self._unread) == _MOST_UNREAD:
            self._transport.pause_reading()
        self._wake_reader()

    def _end(self) -> None:
        self._ended = True
        self._wake_reader()

    def _wake_reader(self) -> None:
        waiter, self._waiter = self._waiter, None
        if waiter and not waiter.done():
            waiter.set_result(None)

    def _write_for_protocol(self) -> None:
        """Send the handshake and the control frames, and put a time limit on a close."""
        self._open = self._protocol.state is State.OPEN
        for data in self._protocol.data_to_send():
            if self._transport.is_closing():
                return
            if data:
                self._transport.write(data)
            else:
                with suppress(OSError):
                    self._transport.write_eof()
            if self._protocol.state is State.CLOSING:
                self._close_soon()

    def _close_soon(self) -> None:
        if not self._closing:
            self._closing = True
            self._stop_timer()
            self._timer = self._loop.call_later(_CLOSE_SECONDS, self.abort)

    def _stop_timer(self) -> None:
        """Only the handshake and the close have one."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
