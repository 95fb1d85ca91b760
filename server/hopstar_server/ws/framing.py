"""The few kinds of WebSocket frame that nearly all traffic is made of (RFC 6455, section 5.2).

Every other frame, and so every wrong one, is left to `websockets`.
"""

import struct

from websockets.frames import Frame

from hopstar_protocol.encoding import Encoding

_WHOLE_TEXT, _WHOLE_BINARY = 0x81, 0x82
_MASKED = 0x80
_SHORT = 125
"""The longest payload whose length fits in a frame's second byte."""

PING = b"\x89\x00"
_PONG_HEAD = b"\x8a\x80"

_short_head = struct.Struct("!BB").pack
_medium_head = struct.Struct("!BBH").pack
_long_head = struct.Struct("!BBQ").pack


def encode_message(encoding: Encoding, message: object) -> bytes:
    """A server's whole message."""
    payload = encoding.encode(message)
    kind, size = _WHOLE_BINARY if encoding.binary else _WHOLE_TEXT, len(payload)
    if size <= _SHORT:
        return _short_head(kind, size) + payload
    if size < 2**16:
        return _medium_head(kind, _SHORT + 1, size) + payload
    return _long_head(kind, _SHORT + 2, size) + payload


def short_message(data: bytes) -> bytes | None:
    """The payload, if `data` is exactly one whole short message from a client."""
    size = len(data) - 6
    if 0 < size <= _SHORT and data[1] == _MASKED | size and _WHOLE_TEXT <= data[0] <= _WHOLE_BINARY:
        mask = (data[2:6] * 32)[:size]
        return (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(size)
    return None


def is_pong(data: bytes) -> bool:
    """Whether `data` is exactly a client's answer to `PING`."""
    return len(data) == 6 and data.startswith(_PONG_HEAD)


def size_from_client(parsed: Frame) -> int:
    """How many bytes a frame took, at least: a client may spell its length longer than need be."""
    size = len(parsed.data)
    return size + (6 if size <= _SHORT else 8 if size < 2**16 else 14)
