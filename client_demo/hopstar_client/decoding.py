"""Reading what the server sends, including what a newer server may send."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec

from hopstar_protocol.encoding import JSON, MSGPACK, Encoding
from hopstar_protocol.errors import Error
from hopstar_protocol.events import AnyEvent
from hopstar_protocol.messages import AnyNotice
from hopstar_protocol.replies import LegalOk, Ok, PreviewOk

Hops = dict[str, dict[str, tuple[str, ...]]]


class Legal(LegalOk, frozen=True):
    """With the Diamond Game's `hops`: for each piece, the landings from each hole it reaches."""

    hops: Hops = msgspec.field(default_factory=dict)


class Preview(PreviewOk, frozen=True):
    hops: Hops = msgspec.field(default_factory=dict)


class Unknown(msgspec.Struct, frozen=True):
    """A message that this version cannot read. It is an event if it has a `seq`."""

    type: str = ""
    room: str | None = None
    seq: int | None = None
    mark: str = ""


Incoming = AnyEvent | AnyNotice | Ok | Error


@dataclass(frozen=True, slots=True)
class Codec:
    encoding: Encoding
    decode_as: Callable[..., Any]
    _decode_known: Callable[[bytes], Incoming]

    def decode(self, data: bytes) -> Incoming | Unknown:
        """An `ok` comes as the bare `Ok`, since only its request says what more it carries."""
        try:
            return self._decode_known(data)
        except (msgspec.MsgspecError, UnicodeError):
            pass
        try:
            unknown: Unknown = self.decode_as(data, type=Unknown)
        except (msgspec.MsgspecError, UnicodeError):
            return Unknown()
        return unknown


CODECS = {
    "msgpack": Codec(MSGPACK, msgspec.msgpack.decode, msgspec.msgpack.Decoder(Incoming).decode),
    "json": Codec(JSON, msgspec.json.decode, msgspec.json.Decoder(Incoming).decode),
}
