"""WebSocket frames: what a `Connection` makes of a stream, against the library alone."""

import asyncio
import struct
from itertools import accumulate, pairwise
from random import Random

from websockets.frames import DATA_OPCODES, Frame
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol
from websockets.utils import apply_mask

from hopstar_protocol.limits import MESSAGE_BYTES
from hopstar_server.limits import Limits
from hopstar_server.ws.connection import Connection

_HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Protocol: hopstar.v1.msgpack\r\n\r\n"
)
_FINAL, _MASKED = 0x80, 0x80
_CONTINUATION, _TEXT, _BINARY, _CLOSE, _PING, _PONG = 0, 1, 2, 8, 9, 10


def check_stream(chance: Random) -> str:
    """However a stream is cut, the same messages arrive and the same control frames go back."""
    frames, landmarks = list[bytes](), list[int]()
    for _ in range(chance.randint(1, 6)):
        frames += _any_message(chance)
    stream = bytearray(b"".join(frames))
    # A cut around a payload that is itself a whole frame is the one that would fool the fast path.
    for (start, end), frame in zip(
        pairwise([0, *accumulate(map(len, frames))]), frames, strict=True
    ):
        landmarks += [start + {126: 8, 127: 14}.get(frame[1] & ~_MASKED, 6), end]
    if chance.random() < 0.3:
        at = chance.choice([0, *landmarks[1::2]]) + chance.randrange(2)
        stream[at % len(stream)] ^= 1 << chance.randrange(8)
    cuts = {at for at in landmarks[1::2] if chance.random() < 0.8}
    cuts |= {at for at in landmarks[::2] if chance.random() < 0.3}
    cuts |= set(chance.choices(range(len(stream)), k=chance.choice((0, 0, 1, 20))))
    reads = [bytes(stream[a:b]) for a, b in pairwise(sorted({0, *cuts, len(stream)}))]
    messages, answers = _by_the_library(bytes(stream))
    assert asyncio.run(_by_a_connection(reads)) == (messages, answers), reads
    return "closed" if any(answer[0] == _FINAL | _CLOSE for answer in answers) else "open"


def _any_message(chance: Random) -> list[bytes]:
    kind = chance.choice((_TEXT, _BINARY))
    if chance.random() < 0.6:
        return [_any_frame(chance, _FINAL | kind)]
    if chance.random() < 0.1:
        return [_frame(_FINAL | _CLOSE, chance.choice((b"", b"\x03\xe8bye", b"\0")), bytes(4))]
    between = chance.choices(
        (_CONTINUATION, _FINAL | _PING, _FINAL | _PONG, _FINAL | kind), (5, 2, 1, 1), k=2
    )
    heads = [kind, *between[: chance.randint(0, 2)], _FINAL | _CONTINUATION]
    return [_any_frame(chance, head) for head in heads]


def _any_frame(chance: Random, head: int) -> bytes:
    if chance.random() < 0.3:
        inner = _frame(_FINAL | _BINARY, b"inside", chance.randbytes(4))
        return _frame(head, inner, bytes(4))
    sizes = (0, 1, 7, 125, 126, 300, MESSAGE_BYTES, MESSAGE_BYTES + 1)
    size = chance.choices(sizes, (8, 8, 30, 8, 4, 4, 1, 1))[0]
    needless = chance.choices((0, 126, 2**16), (18, 1, 1))[0]
    return _frame(head, chance.randbytes(size), chance.randbytes(4), needless)


def _frame(head: int, payload: bytes, mask: bytes, spelled_as: int = 0) -> bytes:
    """A client's frame, whose length takes at least as many bytes as `spelled_as` would."""
    size = len(payload)
    if max(size, spelled_as) < 126:
        start = struct.pack("!BB", head, _MASKED | size)
    elif max(size, spelled_as) < 2**16:
        start = struct.pack("!BBH", head, _MASKED | 126, size)
    else:
        start = struct.pack("!BBQ", head, _MASKED | 127, size)
    return start + mask + apply_mask(payload, mask)


def _by_the_library(stream: bytes) -> tuple[list[bytes], list[bytes]]:
    protocol = ServerProtocol(state=State.OPEN, max_size=MESSAGE_BYTES)
    protocol.receive_data(stream)
    messages, parts = [], b""
    for frame in protocol.events_received():
        if isinstance(frame, Frame) and frame.opcode in DATA_OPCODES:
            parts += frame.data
            if frame.fin:
                messages.append(parts)
                parts = b""
    return messages, [data for data in protocol.data_to_send() if data]


class _Transport(asyncio.Transport):
    """Keeps what is written, in place of a socket."""

    def __init__(self) -> None:
        super().__init__({"peername": ("127.0.0.1", 0)})
        self.written: list[bytes] = []

    def write(self, data: bytes | bytearray | memoryview) -> None:
        self.written.append(bytes(data))

    def is_closing(self) -> bool:
        return False

    def _ignore(self, *_: object, **__: object) -> None:
        pass

    set_write_buffer_limits = pause_reading = resume_reading = write_eof = _ignore


async def _by_a_connection(reads: list[bytes]) -> tuple[list[bytes], list[bytes]]:
    def upgrade(connection: Connection, request: Request) -> None:
        connection.upgrade(request)

    connection, transport = Connection(Limits(), upgrade), _Transport()
    connection.connection_made(transport)
    connection.data_received(_HANDSHAKE)
    transport.written.clear()
    for data in reads:
        connection.data_received(data)
    connection.connection_lost(None)
    messages = []
    while (message := await connection.receive()) is not None:
        messages.append(message)
    return messages, transport.written
