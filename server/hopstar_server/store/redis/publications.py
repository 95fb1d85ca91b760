"""What nodes publish on a room's channel: the sender, a letter for the kind, then the content."""

from collections.abc import Sequence
from contextlib import suppress

import msgspec

from hopstar_server.store.contract import Listener

SENDER_BYTES = 8

ERASED = bytes(SENDER_BYTES) + b"x"
"""It names no sender, so the node that erased hears it too."""

_encode = msgspec.msgpack.Encoder().encode
_decode_entries = msgspec.msgpack.Decoder(tuple[int, list[bytes]]).decode


def entries(sender: bytes, after: int, added: Sequence[bytes]) -> bytes:
    return sender + b"e" + _encode((after, added))


def chat(sender: bytes, line: bytes) -> bytes:
    return sender + b"c" + line


def presence(sender: bytes) -> bytes:
    return sender + b"p"


def deliver(publication: bytes, listener: Listener) -> None:
    """One that cannot be decoded is dropped, as any publication may be lost."""
    kind, content = publication[SENDER_BYTES : SENDER_BYTES + 1], publication[SENDER_BYTES + 1 :]
    if kind == b"e":
        with suppress(msgspec.DecodeError):
            listener.on_entries(*_decode_entries(content))
    elif kind == b"c":
        listener.on_chat(content)
    elif kind == b"p":
        listener.on_presence()
    elif kind == b"x":
        listener.on_erased()
