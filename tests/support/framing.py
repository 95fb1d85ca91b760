"""Splitting a TCP stream into the pieces that a proxy's faults fall between."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from websockets.utils import apply_mask


async def pieces(reader: asyncio.StreamReader) -> AsyncIterator[tuple[bytes, bytes]]:
    """Each piece as it was sent, and as it reads.

    On a WebSocket that is a frame and its unmasked payload; otherwise, whatever arrived together.
    """
    with contextlib.suppress(asyncio.IncompleteReadError):
        start = await reader.read(1)
        if start in (b"G", b"H"):
            start += await reader.readuntil(b"\r\n\r\n")
            if b"\r\nupgrade: websocket" in start.lower() and not start.startswith(b"HTTP/1.1 4"):
                yield start, start
                while True:
                    yield await _frame(reader)
        elif start:
            # One byte is never a whole message of Redis or of TLS.
            start += await reader.read(65536)
        data = start
        while data:
            yield data, data
            data = await reader.read(65536)


async def _frame(reader: asyncio.StreamReader) -> tuple[bytes, bytes]:
    head = await reader.readexactly(2)
    short_length = head[1] & 0x7F
    long_length = await reader.readexactly({126: 2, 127: 8}.get(short_length, 0))
    mask = await reader.readexactly(4 if head[1] & 0x80 else 0)
    payload = await reader.readexactly(int.from_bytes(long_length) or short_length)
    return head + long_length + mask + payload, apply_mask(payload, mask) if mask else payload
