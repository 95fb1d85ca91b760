"""The stored form of an event: `H`, the format, an 8-byte digest, then MessagePack.

The digest covers the entry and the digest before it. So it finds damage, and two logs that end
in the same digest have the same history.
"""

import hashlib
import re
import zlib
from collections.abc import Iterator, Sequence

import msgspec

from hopstar_server.room.events import Event
from hopstar_server.store.contract import HEAD_BYTES, Tip, Unreadable

FORMAT = 1
_PREFIX = bytes((ord("H"), FORMAT))

_pack = msgspec.msgpack.Encoder().encode
_unpack = msgspec.msgpack.Decoder(tuple[int, bytes | None, Event]).decode


class Entry(msgspec.Struct, frozen=True, gc=False):
    """`tip` is the log's with this entry last, and `key` that of the request that caused it."""

    tip: Tip
    at: int
    key: bytes | None
    event: Event
    stored: bytes


def encode(
    tip: Tip, events: Sequence[Event], at: int, key: bytes | None
) -> tuple[list[Entry], list[bytes]]:
    """The entries that follow `tip`, and their stored form. The first carries the request's key."""
    entries, stored = [], []
    for event in events:
        body = _pack((at, key, event))
        tip = Tip(tip.seq + 1, _PREFIX + _digest(tip, body))
        stored.append(tip.head + body)
        entries.append(Entry(tip, at, key, event, stored[-1]))
        key = None
    return entries, stored


def decode(tip: Tip, stored: Sequence[bytes]) -> Iterator[Entry]:
    """The entries that follow `tip`, or `Unreadable`. A log may have several formats in it."""
    for data in stored:
        head, body = data[:HEAD_BYTES], data[HEAD_BYTES:]
        if not body or head[0] != _PREFIX[0] or not head[1]:
            raise Unreadable.damaged()
        if head[1] > FORMAT:
            cause = f"it has format {head[1]}, and this server reads up to {FORMAT}"
            raise Unreadable("newer_format", cause)
        if head[len(_PREFIX) :] != _digest(tip, body):
            raise Unreadable.damaged()
        tip = Tip(tip.seq + 1, head)
        try:
            yield Entry(tip, *_unpack(body), data)
        except msgspec.DecodeError:
            # The digest is right, so the entry is not damaged: it has an unknown event.
            raise Unreadable("newer_format", "a newer server has written to it") from None


def pack(stored: Sequence[bytes]) -> bytes:
    """A whole log, as the archive keeps it: a MessagePack list of its entries, deflated."""
    return zlib.compress(_pack(stored), level=1)


def unpack(packed: bytes) -> list[bytes]:
    try:
        return msgspec.msgpack.decode(zlib.decompress(packed), type=list[bytes])
    except (zlib.error, msgspec.DecodeError):
        raise Unreadable.damaged() from None


def mark(tip: Tip) -> str:
    return tip.head[len(_PREFIX) :].hex()


def marked(seq: int, mark: str) -> Tip | None:
    """The tip that a client's `mark` stands for, if it has the form of one."""
    return Tip(seq, _PREFIX + bytes.fromhex(mark)) if re.fullmatch("[0-9a-f]{16}", mark) else None


def _digest(tip: Tip, body: bytes) -> bytes:
    return hashlib.blake2b(tip.head + body, digest_size=8).digest()
